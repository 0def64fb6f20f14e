"""People at sea: whom they can get at, when they cross, and how they fare when their ship is lost."""

from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import movement
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import ROLE_SKILLS, Ship
from encounter_tui.systems.conan.ships import aboard
from encounter_tui.systems.conan.tactics import arms, targets, worth


def cut_off(state: State, who: Person, target: Person) -> bool:
    """Whether it would take leaving the ship to get at the target. Nobody jumps into the sea."""
    return decks.water_between(state, who, target) or bool(decks.ship_of(state, who) and who.zone != target.zone)


def would_cross(step: Step, who: Person, target: Person) -> bool:
    """The ships are in Reach, and a melee weapon promises more than any missile from here."""
    state = step.state
    here, there = decks.ship_of(state, who), decks.ship_of(state, target)
    if not (here and there and there.id in here.reach) or who.spent.minor or who.slowed or who.held:
        return False
    if not (decks.lashed(here, there) or who.rating(movement.GAP.skill)):
        return False
    usable = arms.against(step, who, target)
    best = worth.weigh(state, who, target, usable, 0)[0][1]
    return any(weapon.name == best and weapon.kind == "melee" for weapon, _ in usable)


def eager(step: Step, ship: Ship, other: Ship) -> bool:
    """Whether each has someone aboard who would fight the other's, and this one's with a melee weapon."""
    if not any(who.side == other.side and targets.fights(who) for who in decks.company(step.state, other)):
        return False
    own = (who for who in decks.company(step.state, ship) if who.side == ship.side and targets.fights(who))
    stays = [post.leader for post in ship.stations if post.role != "marines"]
    return any(who.id not in stays and who.attacks[0].kind == "melee" for who in own)


def lead_over(step: Step, ship: Ship) -> bool:
    """Once the stations have acted, the Marines' leaders cross, unless their own deck needs them."""
    for post in ship.at("marines") if ship.reach else ():
        who = step.state.get(post.leader, Person) if post.leader else None
        if not (who and targets.fights(who) and decks.at_their_post(step.state, who)):
            continue
        if not all(ship.rating(skill, post.name) for skill in ROLE_SKILLS[post.role]):
            continue
        if (found := targets.choose(step, who, Person)) and would_cross(step, who, found[0]):
            aboard.cross(step, who, decks.ship_of(step.state, found[0]))
            return True
    return False


def pick_up(step: Step, frame: aboard.Castaways) -> None:
    """With no GM to ask, a ship of the same side in the zone takes them aboard, and otherwise they are lost."""
    wreck = step.state.combatants[frame.ship]
    friends = [ship for ship in frame.rescuers(step.state) if ship.able and ship.zone == wreck.zone]
    for who in frame.adrift(step.state):
        if ship := next((ship for ship in friends if ship.side == who.side), None):
            decks.embark(step, who, ship)
    aboard.castaways(step, aboard.LOST)
