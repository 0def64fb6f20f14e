"""When a foe has nothing left to do with its turn."""

from collections.abc import Iterable

from encounter_tui.engine.core.rounds import spent
from encounter_tui.engine.state import State
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import lulls, reacting
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship

RULES = Chapter()


def _use_for_a_minor(state: State, who: Person) -> bool:
    """One who stands whole and armed in a melee has none: to move off would draw a Retaliate."""
    mendable = who.conditions or any(weapon.dropped for weapon in who.attacks)
    return not who.spent.minor and bool(mendable or not reacting.enemies_in_reach(state, who))


@RULES.offer
def _end(state: State) -> Iterable[Choice]:
    who = state.acting
    if isinstance(who, Ship) and who.side == "foes":
        if who.stations and all(station.name in who.spent.stations for station in who.stations):
            yield from spent(lulls.barring_abilities(state))
    elif isinstance(who, Person) and who.side == "foes":
        if who.able and (budget.has_standard(who) or _use_for_a_minor(state, who)):
            return
        # Lesser foes seldom buy one, and can while their test is open.
        swift = who.tier == "nemesis" and who.spent.passed and not who.spent.swift
        more = [*["Swift Action"] * swift, *["a power"] * bool(who.powers)] if who.able else []
        yield from spent(lulls.barring_abilities(state, (f"{who.name}: {each}" for each in more)))
