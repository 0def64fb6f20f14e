"""A ship's turn: bank Momentum, lay alongside, and board or shoot.

The Commander, Lookout and Piper go first. The Helmsman then closes, and rams with a Ram. Marines board a weaker crew,
and otherwise shoot flaming arrows, or an engine if that promises more.
"""

from collections.abc import Callable

from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship, Station
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.ships import marines, sailing, stations
from encounter_tui.systems.conan.tactics import deck, targets, worth
from encounter_tui.systems.conan.tactics.targets import Route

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
    acted = ship.spent.stations
    idle = [post for post in ship.stations if post.name not in acted]
    idle = [post for post in idle if not post.leader or post in stations.manned(state, ship, post.role)]
    for post in idle:
        if bank := _BANKING.get(post.role):
            bank(step, post.name)
            return True
    target, route = found
    if isinstance(target, Ship) and "helmsman" in [post.role for post in idle] and _steer(step, ship, target, route):
        return True
    if not (parties := [post for post in idle if post.role == "marines"]):
        return deck.lead_over(step, ship)
    target = targets.shown(step, ship, target)
    if not route and isinstance(target, Ship) and not decks.lashed(ship, target) and deck.eager(step, ship, target):
        marines.grapple(step, target, parties[0].name)
    elif route or not isinstance(target, Ship) or not _board(step, ship, target, parties):
        _shoot(step, ship, target, len(route), parties[0])
    return True


def _steer(step: Step, ship: Ship, target: Ship, route: Route) -> bool:
    if ship.held:
        return False
    most = 2 + ship.has("Agile")
    if len(route) > most:
        sailing.full_sail(step, route[most - 1])
        return True
    if not (route or ship.has("Ram")) and target.id in ship.reach:
        return False
    deed = marines.ram if not route and ship.has("Ram") else sailing.full_sail if len(route) == most else sailing.sail
    deed(step, targets.shown(step, ship, target))
    return True


def _strength(state: State, ship: Ship, party: Station) -> int:
    """Its mean successes at Command, in twentieths."""
    crew = party.skills.get("command") or ship.skills.get("command")
    hero = stations.leader_of(state, party)
    leader = hero.rating("command") if isinstance(hero, Person) else crew
    return 2 * (leader.tn + leader.focus) + party.support * (crew.tn + crew.focus if crew else 0) if leader else 0


def _board(step: Step, ship: Ship, target: Ship, parties: list[Station]) -> bool:
    """Only Marines who are stronger than the defenders try it."""
    state = step.state
    strengths = [_strength(state, ship, party) for party in parties]
    best = max(strengths)
    if not best or any(_strength(state, target, party) >= best for party in target.at("marines")):
        return False
    boarders = parties[strengths.index(best)]
    others = [party for party in parties if party is not boarders]
    # A grappled ship would lose the use of its Ram.
    if target.id not in ship.reach or (others and not target.held and not ship.has("Ram")):
        marines.grapple(step, target, (others or parties)[0].name)
    else:
        marines.board(step, target, boarders.name)
    return True


def _shoot(step: Step, ship: Ship, target: Ship | Person, distance: int, party: Station) -> None:
    def promise(weapon: Weapon) -> float:
        skill = ship.rating("ranged-weapons", party.name) or _USUAL_SKILL
        difficulty = 1 + total(aiming.off_range(weapon.range, distance))
        return worth.of(step.state, Blow(target=target.id, weapon=weapon), skill, 2 + party.support, difficulty)

    if ship.engines and promise(engine := max(ship.engines, key=promise)) > promise(marines.FLAMING_ARROWS):
        marines.siege(step, target, engine.name, party.name)
    else:
        marines.flaming_arrows(step, target, party.name)
