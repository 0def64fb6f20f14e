"""Conditions and their ends."""

from collections.abc import Callable
from functools import partial

from encounter_tui.engine.edges.events import Afflicted, Relieved, RoundEnded, SceneEnded, TurnEnded, TurnStarted
from encounter_tui.engine.state import Combatant, Condition, Part, State
from encounter_tui.engine.step import Kind, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, possessive

RULES = Chapter()


class MadeUp(Part, tag="made-up-conditions"):
    """Those that the GM has given beyond the game's own, which the pick list offers from then on."""

    names: tuple[str, ...] = ()


def lasting(state: State, condition: Condition) -> str:
    """When a condition ends, in words."""
    if condition.whose:
        edge = "start" if condition.until == "turn-start" else "end"
        whose = possessive(state.combatants[condition.whose])
        return f"until the {edge} of {whose} {'' if condition.begun else 'next '}turn"
    if condition.until == "rounds":
        return f"for {count(condition.rounds, 'round')}"
    return "for the scene" if condition.until == "scene" else ""


def told_as(condition: Condition | None, kind: Kind = "result") -> Kind:
    return "secret" if condition and condition.secret else kind


def give(step: Step, who: Combatant, condition: Condition) -> None:
    """A condition replaces any of the same name."""
    had = step.fresh(who).conditions
    others = had and tuple([old for old in had if old.name != condition.name])
    now = step.update(who, conditions=(*others, condition))
    step.tell(lambda: f"{who} is {condition} {lasting(step.state, condition)}".strip() + ".", told_as(condition))
    if others == had:
        step.emit(Afflicted(who=now, condition=condition.name))


def use_up(step: Step, who: Combatant, name: str) -> None:
    """Takes a condition off without a word."""
    step.update(who, conditions=tuple(each for each in step.fresh(who).conditions if each.name != name))


def lift(step: Step, who: Combatant, name: str) -> None:
    who = step.fresh(who)
    if condition := who.condition(name):
        now = step.update(who, conditions=tuple([old for old in who.conditions if old is not condition]))
        if who.able:
            step.tell(lambda: f"{who} is no longer {condition.but(rating=None)}.", told_as(condition))
        step.emit(Relieved(who=now, condition=name))


def _tick(step: Step, age: Callable[[Condition], Condition | None]) -> None:
    for who in step.state.combatants.values():
        if who.conditions and (aged := tuple(map(age, who.conditions))) != who.conditions:
            pairs = list(zip(who.conditions, aged, strict=True))
            if (kept := tuple([new or old for old, new in pairs])) != step.fresh(who).conditions:
                step.update(who, conditions=kept)
            for old, new in pairs:
                if new is None:
                    lift(step, who, old.name)


def _as_turn_starts(id: str, condition: Condition) -> Condition | None:
    if condition.whose != id:
        return condition
    return None if condition.until == "turn-start" else condition.but(begun=True)


def _as_turn_ends(id: str, condition: Condition) -> Condition | None:
    return None if condition.whose == id and condition.begun else condition


@RULES.on(TurnStarted)
@RULES.on(TurnEnded)
def _at_a_turn(step: Step, event: TurnStarted | TurnEnded) -> None:
    for who in step.state.combatants.values():
        if who.conditions:
            for condition in who.conditions:
                if condition.whose == event.who.id:
                    _tick(step, partial(_as_turn_starts if type(event) is TurnStarted else _as_turn_ends, event.who.id))
                    return


@RULES.on(RoundEnded)
def _at_round_end(step: Step, _: RoundEnded) -> None:
    def age(condition: Condition) -> Condition | None:
        if condition.deferred:
            return condition.but(deferred=False)
        if condition.until == "rounds":
            return condition.but(rounds=condition.rounds - 1) if condition.rounds > 1 else None
        # The turn that it waited for would have come this round.
        missed = condition.whose and condition.whose not in step.state.acted
        return None if missed else condition

    _tick(step, age)


@RULES.on(SceneEnded)
def _at_scene_end(step: Step, _: SceneEnded) -> None:
    for who in step.state.present():
        step.update(who, conditions=tuple(kept for kept in who.conditions if kept.until == "cleared"))
