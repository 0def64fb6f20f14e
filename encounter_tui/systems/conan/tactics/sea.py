"""A ship's turn: bank Momentum, lay alongside, and board or shoot."""

from collections.abc import Callable

from encounter_tui.engine.core.rulings import reveal
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan import attacks, rolls
from encounter_tui.systems.conan.people import Person
from encounter_tui.systems.conan.ships import marines, sailing, stations
from encounter_tui.systems.conan.skills import Skill
from encounter_tui.systems.conan.tactics import targets, worth
from encounter_tui.systems.conan.tactics.targets import Route
from encounter_tui.systems.conan.things import Ship, Station

_BANKING: dict[str, Callable[[Step, str], None]] = {
    "commander": stations.coordinate,
    "lookout": stations.heading,
    "piper": stations.pace,
}
_USUAL_SKILL = Skill(tn=10)


def act(step: Step, ship: Ship) -> bool:
    """Takes the next station's action, and says whether there was one."""
    state = step.state
    found: tuple[Ship | Person, Route] | None = targets.choose(step, ship, Ship)
    if not found:
        found = targets.choose(step, ship, Person)
    if not found or ship.condition("fleeing"):
        return False
    for role, bank in _BANKING.items():
        if idle := _idle(state, ship, role):
            bank(step, idle[0].name)
            return True
    target, route = found
    if isinstance(target, Ship) and _idle(state, ship, "helmsman") and _steer(step, ship, target, route):
        return True
    if not (parties := _idle(state, ship, "marines")):
        return False
    _show(step, ship, target)
    _loose(step, step.fresh(ship), step.fresh(target), len(route), parties)
    return True


def _idle(state: State, ship: Ship, role: str) -> list[Station]:
    return [station for station in stations.manned(state, ship, role) if station.name not in ship.spent]


def _show(step: Step, *both: Ship | Person) -> None:
    for each in both:
        if each.hidden:
            reveal(step, each)


def _steer(step: Step, ship: Ship, target: Ship, route: Route) -> bool:
    if ship.condition("grappled"):
        return False
    most = 2 + ship.has("Agile")
    if len(route) > most:
        sailing.full_sail(step, route[most - 1])
        return True
    if not (route or ship.has("Ram")) and target.id in ship.reach:
        return False
    _show(step, ship, target)
    deed = marines.ram if not route and ship.has("Ram") else sailing.full_sail if len(route) == most else sailing.sail
    deed(step, step.fresh(target))
    return True


def _strength(state: State, ship: Ship, party: Station) -> int:
    """Its mean successes at Command, in twentieths."""
    hands = stations.side_at(state, ship, party, "command").hands
    return sum([hand.dice * (skill.tn + skill.focus) for hand in hands if (skill := hand.skill_in(state))])


def _loose(step: Step, ship: Ship, target: Ship | Person, distance: int, parties: list[Station]) -> None:
    state = step.state
    if isinstance(target, Ship) and not distance:
        boarders = max(parties, key=lambda party: _strength(state, ship, party))
        defence = [_strength(state, target, party) for party in stations.manned(state, target, "marines")]
        if _strength(state, ship, boarders) > max(defence, default=0):
            others = [party for party in parties if party is not boarders]
            lashed = ship.condition("grappled") and target.condition("grappled") and target.id in ship.reach
            # A ship with a Ram would lose the use of it.
            if target.id not in ship.reach or (others and not lashed and not ship.has("Ram")):
                marines.grapple(step, target, (others or parties)[0].name)
            else:
                marines.board(step, target, boarders.name)
            return
    party, soak = parties[0], target.soak if isinstance(target, Ship) else target.armor_on(None)
    skill = ship.rating("ranged-weapons", party.name) or _USUAL_SKILL
    weapon = max(
        (marines.FLAMING_ARROWS, *(engine for engine in ship.engines if engine.damage)),
        key=lambda each: worth.of(
            each, skill, 2 + party.support, 1 + rolls.total(attacks.off_range(each.range, distance)), soak
        ),
    )
    if weapon is marines.FLAMING_ARROWS:
        marines.flaming_arrows(step, target, party.name)
    else:
        marines.siege(step, target, weapon.name, party.name)
