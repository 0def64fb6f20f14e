"""Who is aboard what, and what lies between them. All of it is house ruling."""

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship, Station
from encounter_tui.systems.conan.sheet.condition_names import GRAPPLED


def afloat(state: State) -> list[Ship]:
    """The ships that can be stood on, which a subdued one can."""
    return [ship for ship in state.combatants.values() if isinstance(ship, Ship) and ship.afloat]


def ship_of(state: State, who: Combatant) -> Ship | None:
    ship = state.carrier_of(who)
    return ship if isinstance(ship, Ship) and ship.afloat else None


def post_of(state: State, who: Combatant) -> Station | None:
    ship = ship_of(state, who)
    return next((post for post in ship.stations if post.leader == who.id), None) if ship else None


def company(state: State, ship: Combatant) -> list[Person]:
    """Everyone aboard, the fallen included."""
    return [who for who in state.present() if type(who) is Person and who.aboard == ship.id]


def boarders(state: State, who: Person) -> list[Person]:
    """The enemies who stand on this one's deck. One who is hidden has yet to start a fight."""
    return [
        other
        for other in state.combatants.values()
        if isinstance(other, Person) and other.aboard == who.aboard and other.side not in (who.side, "neutral")
        if other.able and not other.hidden
    ]


def at_their_post(state: State, who: Person) -> bool:
    """Whether the ship's turn is this one's only turn, as it is for a station's leader with no boarders to fight."""
    ship = ship_of(state, who) if who.aboard else None
    return bool(ship and ship.able and who.id in ship.voices() and not boarders(state, who))


def water_between(state: State, one: Combatant, other: Combatant) -> bool:
    """They are aboard different ships. Someone aboard none, on a quay or in the sea, can get at any deck there."""
    if not (one.carrier and other.carrier) or one.carrier == other.carrier:
        return False
    return bool(ship_of(state, one) and ship_of(state, other))


def lashed(ship: Combatant, other: Combatant) -> bool:
    """Grappled to each other, by the action or by the GM's ruling."""
    return other.id in ship.reach and bool(ship.condition(GRAPPLED) and other.condition(GRAPPLED))


def alongside(state: State, ship: Ship) -> list[Ship]:
    return [other for id in ship.reach if isinstance(other := state.combatants[id], Ship) and other.afloat]


def check_touch(step: Step, who: Combatant, target: Combatant, what: str) -> bool:
    """Refuses a blow or a touch from one ship to another, and says whether they have a footing in common."""
    state = step.state
    if not water_between(state, who, target):
        return True
    here, there = state.combatants[who.carrier or ""], state.combatants[target.carrier or ""]
    mend = f"`move {target.ref}` crosses over." if there.id in here.reach else "The ships must come into Reach first."
    step.refuse("out-of-reach", f"{target} is aboard {there}, and {what} needs the same deck. {mend}")
    return False


def check_afloat(ship: Ship) -> None:
    if not ship.afloat:
        raise Refusal("bad-target", f"{ship} is {'sunk' if ship.sunk else 'away'}, so nobody can go aboard.")


def unseat(step: Step, who: Person) -> None:
    """A hand takes over this one's station, if there is one to spare."""
    for ship in step.state.combatants.values():
        if isinstance(ship, Ship) and any(post.leader == who.id for post in ship.stations):
            kept = []
            for post in ship.stations:
                if post.leader != who.id:
                    kept.append(post)
                elif ship.spare > 0 or post.support:
                    kept.append(post.but(leader=None, support=post.support - (ship.spare <= 0)))
            step.update(ship, stations=tuple(kept))


def disembark(step: Step, who: Person, *, tell: bool = True) -> None:
    """Whoever leaves a ship leaves their station."""
    who = step.fresh(who)
    if not (ship := step.state.combatants.get(who.aboard or "")):
        return
    post = next((post for post in step.state.get(ship.id, Ship).stations if post.leader == who.id), None)
    unseat(step, who)
    step.update(who, aboard=None)
    if tell:
        step.say(f"{who} leaves {ship}{f', and the station of {post.name}' if post else ''}.")


def embark(step: Step, who: Person, ship: Ship, *, tell: bool = True) -> None:
    if step.fresh(who).aboard != ship.id:
        disembark(step, who, tell=bool(post_of(step.state, step.fresh(who))))
        step.update(who, aboard=ship.id)
        zones.enter(step, who, ship.zone)
        if tell:
            step.say(f"{who} is aboard {ship}.")
    elif step.fresh(who).zone != ship.zone:
        zones.enter(step, who, ship.zone)
