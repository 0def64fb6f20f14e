"""Tactics for a game whose turn is a step and one deed, and whose fighters have Hit Points."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold, quoted
from encounter_tui.engine.preparing.tactics import Attacks, Measure, Sides, Used
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import listed
from encounter_tui.procedures import facts
from encounter_tui.procedures.attitude.morale import FLEEING
from encounter_tui.procedures.campaigns import called_for
from encounter_tui.procedures.tactics.playing import LineTactics
from encounter_tui.procedures.triggers import Trigger, Triggers

HARM = Measure(key="harm", title="Heroes' HP lost", unit="HP lost")
USUAL_HP = 12
"""Stands in for Hit Points that a player keeps, when targets are compared."""
_BLOW = 6
_ROUNDS_AHEAD = 3
_EACH_ZONE = 0.7
"""What is left of a deed's worth for each zone that must be crossed."""
_QUARRY = 3


def standing(threat: float, hp: float) -> float:
    """What a fighter is worth to their side, who deals so much a round. The last Hit Points count for the most."""
    return threat * _ROUNDS_AHEAD * hp / (hp + _BLOW) if hp > 0 else 0


class Plan(NamedTuple):
    worth: float
    """What it takes from the enemies' `standing`, or adds to its own side's."""
    line: str
    target: Combatant | None = None
    close: bool = False
    """It needs the target's zone, and steps there by itself from the next."""


class Skirmishing(LineTactics):
    measures = (HARM,)

    @abstractmethod
    def plans(self, step: Step, who: Combatant, enemies: list[Combatant]) -> Iterable[Plan]:
        """What this one could spend the turn on."""

    @abstractmethod
    def left(self, state: State, who: Combatant) -> tuple[bool, bool]:
        """Whether this one, whose turn it is, may still step, and still act."""

    @abstractmethod
    def lacks(self, who: Combatant) -> list[str]:
        """The figures that a simulation needs of this one, and nobody has given."""

    def opposes(self, who: Combatant, other: Combatant) -> bool:
        return other.side not in (who.side, "neutral")

    def deeds(self, step: Step, who: Combatant) -> Iterator[str]:
        state = step.state
        steps, acts = self.left(state, who)
        if not acts or who.side == "neutral" or who.condition(FLEEING):
            return
        enemies = [other for other in state.able() if self.opposes(who, other)]
        if who.hidden:
            covered = any(other.side == who.side and not other.hidden for other in state.able())
            if not covered or any(other.zone == who.zone for other in enemies):
                yield f"reveal {who.ref}"
            return
        goals = list(_goals(state, who.side))
        if (place := self._place(state, who, goals)) is not None:
            if steps:
                yield from _towards(state, who, place)
            steps = False
        for plan in _ranked(state, who, self.plans(step, who, [each for each in enemies if not each.hidden]), goals):
            apart = zones.distance(state, who, plan.target) if plan.close and plan.target else 0
            if apart is not None and apart <= steps:
                yield plan.line
            elif steps and plan.target:
                yield from _towards(state, who, plan.target.zone)

    def _place(self, state: State, who: Combatant, goals: list[Trigger]) -> str | None:
        """The zone in which this one would win the scene, if nothing else is wanting."""
        for goal in goals:
            places = {text: fact for text in goal.facts if (fact := facts.read_fact(text)).zone and not fact.denied}
            wanted = [(fact.group, fact.zone) for fact in places.values()]
            wanted += [(goal.who or "everyone", goal.zone)] if goal.when == "enters" and goal.zone else []
            mine = [fold(zone) for group, zone in wanted if facts.goes_by(who, group)]
            if mine and facts.all_hold(self.system, state, [text for text in goal.facts if text not in places]):
                return next((name for name in state.zones if fold(name) == mine[0]), None)
        return None

    def answers(self, step: Step, sides: Sides) -> Iterator[str]:
        """Standing orders come first, a hero's too."""
        ordered = any(who.orders for who in step.state.combatants.values())
        if ordered and (default := step.state.question().default) and default.ordered:
            yield default.line

    def advice(self, state: State, heroes: Collection[str]) -> Iterator[str]:
        if not state.stack and (who := state.acting) and who.id in heroes and not self.left(state, who)[1]:
            yield "end"

    def staged(self, scene: State) -> State:
        scene = super().staged(scene)
        fighting = (who for who in scene.present() if who.side != "neutral" and not who.out)
        if lacking := [f"{who.name} has no {listed(lacks, 'or')}" for who in fighting if (lacks := self.lacks(who))]:
            rest = f"; and {len(lacking) - 4} more" if len(lacking) > 4 else ""
            mend = "A simulation rolls for everyone, so give these in the file"
            raise Refusal("unknown-stat", f"{'; '.join(lacking[:4])}{rest}. {mend}.")
        return scene

    def measured(self, scene: State, end: State) -> dict[str, int]:
        lost = (_hp(who) - _hp(end.combatants[who.id]) for who in scene.present() if who.hero)
        return {HARM.key: sum(max(0, each) for each in lost)}

    def unused(self, scene: State, attacks: Attacks, used: Used) -> list[str]:
        neutrals = [who.name for who in scene.present() if who.side == "neutral"]
        return [f"the neutrals: {listed(neutrals)}"] if neutrals else []


def _hp(who: Combatant) -> int:
    return max(0, who.gauges()[0].value or 0)


def _goals(state: State, side: str) -> Iterator[Trigger]:
    """The triggers that would win the scene for a side."""
    part = state.part(Triggers)
    for at, trigger in enumerate(part.triggers):
        if at not in part.fired and any(called_for([line]) == side for line in trigger.do):
            yield trigger


def _quarry(goals: list[Trigger]) -> Iterator[str]:
    """The words for those whose fall would win the scene."""
    for goal in goals:
        if goal.when == "falls" and goal.who:
            yield goal.who
        for fact in map(facts.read_fact, goal.facts):
            if fact.standing.casefold() == ("standing" if fact.denied else "out"):
                yield fact.group


def _ranked(state: State, who: Combatant, plans: Iterable[Plan], goals: list[Trigger]) -> list[Plan]:
    quarry = list(_quarry(goals))

    def worth(plan: Plan) -> float:
        if not (target := plan.target):
            return plan.worth
        wanted = target.side != who.side and any(facts.goes_by(target, group) for group in quarry)
        apart = (zones.distance(state, who, target) or 0) if plan.close else 0
        return plan.worth * _EACH_ZONE**apart * (_QUARRY if wanted else 1)

    return sorted((plan for plan in plans if plan.worth > 0), key=worth, reverse=True)


def _towards(state: State, who: Combatant, zone: str | None) -> Iterator[str]:
    if way := zones.way(state, who.zone, zone):
        yield f"move {quoted(way[0])}"
