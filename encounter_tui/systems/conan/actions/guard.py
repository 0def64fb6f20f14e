"""Going Prone and getting up, and the Guard that is lost and comes back."""

from encounter_tui.engine import conditions
from encounter_tui.engine.edges.events import Afflicted, Fell, Left, Parted, Personal, TurnStarted
from encounter_tui.engine.state import Combatant, Condition
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.condition_names import GUARD_BROKEN, PRONE

RULES = Chapter()


def duck(step: Step, who: Person) -> None:
    conditions.give(step, who, Condition(name=PRONE, until="shed"))
    step.update(who, ducked=True)


def rise(step: Step, who: Person) -> None:
    """One who was knocked down gets up without Guard."""
    conditions.lift(step, who, PRONE)
    who = step.fresh(who)
    if not (who.ducked or who.condition(GUARD_BROKEN)) and reacting.enemies_in_reach(step.state, who):
        conditions.give(step, who, Condition(name=GUARD_BROKEN, until="shed"))


def _relax(step: Step, who: Combatant) -> None:
    """With no enemy in Reach, Guard comes back unasked (house)."""
    if who.conditions and who.condition(GUARD_BROKEN) and not reacting.enemies_in_reach(step.state, who):
        conditions.lift(step, who, GUARD_BROKEN)


@RULES.on(Afflicted)
def _knocked_down(step: Step, event: Afflicted) -> None:
    if event.condition == PRONE and isinstance(event.who, Person):
        step.update(event.who, ducked=False)


@RULES.on(Parted)
@RULES.on(TurnStarted)
def _left_alone(step: Step, event: Personal) -> None:
    if event.who.conditions:
        _relax(step, step.fresh(event.who))


@RULES.on(Fell)
@RULES.on(Left)
def _one_enemy_fewer(step: Step, event: Personal) -> None:
    for id in event.who.reach:
        if reacting.enemies(event.who, other := step.state.combatants[id]):
            _relax(step, other)
