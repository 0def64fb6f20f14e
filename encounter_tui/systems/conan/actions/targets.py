"""Pick lists of weapons and targets."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Marks, Pick
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.weapons import Weapon


def weapons_of(who: Combatant | None) -> list[tuple[str, str]]:
    return [(weapon.name, weapon.describe()) for weapon in who.attacks] if isinstance(who, Person) else []


def usual_of(weapons: Iterable[Weapon]) -> Weapon | None:
    """The first, except that one with an `if`, a cost or few uses is never spent unasked while another would do."""
    return min(weapons, key=lambda weapon: weapon.has_terms, default=None)


def _usable(who: Person) -> list[Weapon]:
    return [weapon for weapon in who.in_hand if not budget.barred(who, weapon)] if who.extra else who.in_hand


def weapon_of(who: Person) -> Weapon:
    held = _usable(who)
    first = held[0] if held else who.attacks[0]
    return usual_of([first, *(weapon for weapon in held if weapon.listed)]) or first


def missile_of(who: Person) -> Weapon | None:
    return usual_of(weapon for weapon in _usable(who) if weapon.listed and weapon.kind == "ranged")


def _would_shoot(state: State, who: Person) -> bool:
    """A better shot than a fighter, who has Loads and nobody in Reach."""
    shot, blow = who.rating("ranged-weapons"), who.rating("melee")
    return bool(shot and blow and shot.tn > blow.tn and who.loads != 0 and not reacting.enemies_in_reach(state, who))


def marks(context: Context) -> list[Combatant]:
    """Enemies first, and the nearest of them before the rest."""
    state, attacker = context.state, context.state.acting
    if attacker is None:
        return []
    ways = zones.ways_from(state, attacker.zone) if attacker.zone else {}
    others = [who for who in state.able() if who.id != attacker.id and not isinstance(who, Ship)]
    ranked = sorted(
        others,
        key=lambda who: (
            who.side == attacker.side,
            who.id not in attacker.reach,
            len(ways.get(who.zone or "", "")),
            who.carrier != attacker.carrier,
        ),
    )
    return Marks(ranked, attacker)


def foes_of(context: Context) -> list[Combatant]:
    """For a pick list: allies only where there is nobody else."""
    others, attacker = marks(context), context.state.acting
    return Marks((who for who in others if attacker and who.side != attacker.side), attacker) or others


def menu(context: Context) -> Iterable[Choice]:
    """Each enemy, with the first weapon that can get at them, after a Minor move if need be. An archer shoots."""
    state = context.state
    attacker = state.get(state.turn or "", Person)
    usual, missile = weapon_of(attacker), missile_of(attacker)
    beside = state.zones[attacker.zone].adjacent if attacker.zone and not attacker.spent.minor else ()
    ship = decks.ship_of(state, attacker)
    shoots = usual.kind == "melee" and missile is not None and _would_shoot(state, attacker)
    for who in foes_of(context):
        other = decks.ship_of(state, who) if decks.water_between(state, attacker, who) else None
        where = "in Reach" if who.id in attacker.reach else other.name if other else who.zone or ""
        far = usual.kind == "melee" and bool(other or who.zone != attacker.zone)
        # Nobody is led to jump overboard.
        near = bool(other and other.id in ship.reach and not attacker.spent.minor) if ship else who.zone in beside
        lines = {f"close-in {who.ref}": f"move to {where}, then {usual.name}"} if far and near else {}
        if missile and (far or shoots):
            lines[f"attack {who.ref} with {quoted(missile.name)}"] = ", ".join(filter(None, (where, missile.name)))
        elif not lines:
            lines[f"attack {who.ref}"] = ", ".join(filter(None, (where, usual.name)))
        for line in reversed(lines) if shoots else lines:
            yield Choice(label=who.name, line=line, detail=lines[line])


WEAPON = Pick("weapon", after="with", optional=True, offers=lambda context: weapons_of(context.state.acting))
