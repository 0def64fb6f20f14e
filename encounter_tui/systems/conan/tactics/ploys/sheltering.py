"""Cover and Morale: one who fights from afar seeks them, and keeps them, where they save more than the range costs."""

from encounter_tui.engine import zones
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import movement
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.terrain import ground, holding, in_the_way
from encounter_tui.systems.conan.tactics import arms, gifts, targets


def used(zone: str) -> str:
    return f"the shelter of {zone}"


def _better(state: State, zone: str, than: str) -> bool:
    one, other = ground(state, zone), ground(state, than)
    return one.cover > other.cover or one.morale > other.morale


def seek(step: Step, who: Person, target: Person, usable: arms.Arms, attack: float, enough: float) -> bool:
    """Takes a Minor move into shelter, if a shot from there is worth `enough`, and beats the `attack` on offer once
    the harm that it saves is counted."""
    state, here = step.state, who.zone
    if not (here and target.zone) or who.hidden or who.aboard or all(arm[0].kind == "melee" for arm in usable):
        return False
    nooks = [zone for zone in state.zones[here].adjacent if _better(state, zone, here)]
    if not nooks or reacting.enemies_in_reach(state, who) or holding(state, who):
        return False
    taken = {other.zone for other in state.able() if other.side != who.side and not other.hidden}
    best, most = None, attack
    for zone in nooks:
        if zone in taken or in_the_way(state, here, zone) or not (way := zones.way(state, zone, target.zone)):
            continue
        shot, name = arms.weigh(state, who, target, usable, len(way))[-1]
        if name and shot >= enough and (value := shot + _saved(step, who, zone, here)) > most:
            best, most = zone, value
    if best:
        movement.start_move(step, who, best)
        gifts.note(step, who, used(best))
    return best is not None


def given_up(step: Step, who: Person, zone: str) -> float:
    """What it would cost in shelter to leave for that zone."""
    return max(0, _saved(step, who, who.zone, zone)) if who.zone and _better(step.state, who.zone, zone) else 0


def _saved(step: Step, who: Person, zone: str, than: str) -> float:
    """How much less is to be feared in a round, from the enemies in sight to whom this one is among the nearest."""
    state, saved = step.state, 0.0
    for enemy in state.able():
        if type(enemy) is not Person or enemy.side == who.side or enemy.hidden or not targets.fights(enemy):
            continue
        marks = targets.nearest(state, enemy, Person)
        for mark, route in marks:
            if mark.id == who.id:
                usable = arms.against(step, enemy, who)
                bare, sheltered = (_threat(state, enemy, who.but(zone=at), usable, len(route)) for at in (than, zone))
                saved += (bare - sheltered) / len(marks)
    return saved


def _threat(state: State, enemy: Person, who: Person, usable: arms.Arms, distance: int) -> float:
    """The enemy's best attack from that distance, or after a Minor move."""
    there = state.but(combatants={**state.combatants, who.id: who})
    return max(arms.weigh(there, enemy, who, usable, distance)[-2:])[0]
