"""Pick lists of weapons and targets."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship


def weapons_of(who: Combatant | None) -> list[tuple[str, str]]:
    return [(weapon.name, weapon.describe()) for weapon in who.attacks] if isinstance(who, Person) else []


def marks(context: Context) -> list[Combatant]:
    """Enemies first, and the nearest of them before the rest."""
    state, attacker = context.state, context.state.acting
    if attacker is None:
        return []
    ways = zones.ways_from(state, attacker.zone) if attacker.zone else {}
    others = [who for who in state.able() if who.id != attacker.id and not isinstance(who, Ship)]
    return sorted(
        others,
        key=lambda who: (who.side == attacker.side, who.id not in attacker.reach, len(ways.get(who.zone or "", ""))),
    )


def foes_of(context: Context) -> list[Combatant]:
    """For a pick list: allies only where there is nobody else."""
    others, attacker = marks(context), context.state.acting
    return [who for who in others if attacker and who.side != attacker.side] or others


def menu(context: Context) -> Iterable[Choice]:
    """Each enemy, with the first weapon that can get at them, after a Minor move if need be."""
    state = context.state
    attacker = state.get(state.turn or "", Person)
    usual = (attacker.in_hand or attacker.attacks)[0]
    missile = next((weapon for weapon in attacker.in_hand if weapon.listed and weapon.kind == "ranged"), None)
    beside = state.zones[attacker.zone].adjacent if attacker.zone and not attacker.spent.minor else ()
    for who in foes_of(context):
        where = "in Reach" if who.id in attacker.reach else who.zone or ""
        far = usual.kind == "melee" and who.zone != attacker.zone
        if far and who.zone in beside:
            yield Choice(label=who.name, line=f"close-in {who.ref}", detail=f"move to {where}, then {usual.name}")
        if far and missile:
            yield Choice(
                label=who.name, line=f"attack {who.ref} with {quoted(missile.name)}", detail=f"{where}, {missile.name}"
            )
        elif not (far and who.zone in beside):
            yield Choice(label=who.name, line=f"attack {who.ref}", detail=", ".join(filter(None, (where, usual.name))))


WEAPON = Pick("weapon", after="with", optional=True, offers=lambda context: weapons_of(context.state.acting))
