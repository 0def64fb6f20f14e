"""Clear, Stand, Regain Guard, and handling weapons."""

from collections.abc import Iterable

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Pick, one_of
from encounter_tui.engine.state import Combatant, Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import attacks, guard
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.condition_names import GUARD_BROKEN, PRONE
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()


class Shedding(Contest, tag="conan.shedding"):
    """A test to be rid of a condition."""

    condition: str

    def check(self, step: Step) -> None:
        who = self.actor(step.state)
        if self.condition == GUARD_BROKEN:
            _check_standing(step, who)
        _held(who, self.condition)

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            conditions.lift(step, self.actor(step.state), self.condition)


def _held(who: Combatant, condition: str) -> Condition:
    if (held := who.condition(condition)) is None:
        raise Refusal("no-change", f"{who} is not {titled(condition)}.")
    return held


def _check_standing(step: Step, who: Combatant) -> None:
    if who.condition(PRONE):
        step.refuse("prone", f"{who} is Prone, and has no Guard before standing.")


def _ailments(who: Combatant | None) -> list[str]:
    return [each.name for each in who.conditions if rule_of(each.name).cleared_with] if who else []


@RULES.command(
    "clear",
    Pick("condition", offers=lambda context: _ailments(context.state.acting)),
    Pick("skill", after="with", optional=True, offers=one_of(*SKILLS)),
    like=ON_TURN,
)
def clear(step: Step, condition: str, skill: str | None = None) -> None:
    """A Minor action: test at a condition's rating, or D1, to end it."""
    who = budget.actor(step)
    held = _held(who, condition)
    usual = rule_of(condition).cleared_with
    if skill and rule_of(condition).holds and skill not in usual:
        step.refuse("wrong-skill", f"Breaking free takes {listed(map(titled, usual), 'or')}.")
    best = max(usual, key=lambda name: rating.tn + rating.focus if (rating := who.rating(name)) else 0)
    effort = rolls.effort_of(who, skill or best, 1 if held.rating is None else held.rating, *budget.minor(step, who))
    contest.declare(
        step,
        Shedding(
            title=f"{who} tries to clear {held}", efforts=(effort,), action=True, provoker=who.id, condition=condition
        ),
    )


@RULES.command("regain-guard", like=ON_TURN)
def regain_guard(step: Step) -> None:
    """A Minor action: Parry at the Reach of the opponent's weapon. With no enemy in Reach, Guard comes back unasked."""
    who = budget.actor(step)
    _check_standing(step, who)
    if not who.condition(GUARD_BROKEN):
        raise Refusal("no-change", f"{who}'s Guard is not broken.")
    reach = max((enemy.longest_reach for enemy in reacting.enemies_in_reach(step.state, who)), default=0)
    effort = rolls.effort_of(who, "parry", reach, *budget.minor(step, who))
    contest.declare(
        step, Shedding(title=f"{who} tries to regain Guard", efforts=(effort,), action=True, condition=GUARD_BROKEN)
    )


@RULES.command("stand", like=ON_TURN)
def stand(step: Step) -> None:
    """A Minor action: get up from Prone. After a knockdown, Guard is still to be regained."""
    who = budget.actor(step)
    if not who.condition(PRONE):
        raise Refusal("no-change", f"{who} is not Prone.")
    budget.minor(step, who)
    guard.rise(step, who)


@RULES.command("drop-prone", like=ON_TURN)
def drop_prone(step: Step) -> None:
    """A Free action: drop Prone."""
    who = budget.actor(step)
    if who.condition(PRONE):
        raise Refusal("no-change", f"{who} is Prone already.")
    budget.free(step, who, "drop Prone")
    guard.duck(step, who)


def _weapons(who: Combatant | None, *, dropped: bool) -> list[str]:
    return (
        [each.name for each in who.attacks if each.listed and each.dropped == dropped]
        if isinstance(who, Person)
        else []
    )


@RULES.command(
    "drop", Pick("weapon", offers=lambda context: _weapons(context.state.acting, dropped=False)), like=ON_TURN
)
def drop(step: Step, weapon: str) -> None:
    """A Free action: drop a weapon."""
    who = budget.actor(step)
    budget.free(step, who, "drop an item")
    step.update(who, attacks=who.with_weapon(attacks.weapon_named(who, weapon).but(dropped=True)))
    step.say(f"{who} drops {weapon}.", "action")


@RULES.command(
    "pick-up", Pick("weapon", offers=lambda context: _weapons(context.state.acting, dropped=True)), like=ON_TURN
)
def pick_up(step: Step, weapon: str) -> None:
    """A Minor action (house): take a dropped or thrown weapon in hand again."""
    who = budget.actor(step)
    budget.minor(step, who)
    step.update(who, attacks=who.with_weapon(attacks.weapon_named(who, weapon).but(dropped=False)))
    step.say(f"{who} picks up {weapon}.", "action")


@RULES.offer
def _at_hand(state: State) -> Iterable[Choice]:
    """What the one acting most likely needs, under one key: each shows once the one before is dealt with."""
    who = state.acting
    if isinstance(who, Person):
        needs = [
            *([("Stand", "stand")] if who.condition(PRONE) else []),
            *([("Regain Guard", "regain-guard")] if who.condition(GUARD_BROKEN) else []),
            *((f"Pick up {name}", f'pick-up "{name}"') for name in _weapons(who, dropped=True)),
        ]
        for label, line in needs[:1]:
            yield Choice(label=label, line=line, key="g", detail="Minor")
        if _ailments(who):
            yield Choice(label="Clear", line="clear", key="c", detail="Minor", asks=True)
        if reacting.enemies_in_reach(state, who):
            yield Choice(label="Withdraw", line="withdraw", key="d")
