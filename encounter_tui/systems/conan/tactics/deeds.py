"""One action of a turn, whoever's it is."""

from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.tactics import land, sea, targets


def act(step: Step) -> bool:
    """Takes the next action of the one whose turn it is, and says whether there was one."""
    who = step.state.acting
    if who is None or not targets.fights(who) or targets.yielded(step.state, who):
        return False
    return land.act(step, who) if type(who) is Person else type(who) is Ship and sea.act(step, who)
