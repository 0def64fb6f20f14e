"""Cover and Morale: one who fights from afar seeks them, and keeps them, where they save more than the range costs."""

from encounter_tui.engine import zones
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import movement
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.terrain import Ground, ground, holding, in_the_way
from encounter_tui.systems.conan.tactics import arms, gifts, targets, worth


def used(zone: str) -> str:
    return f"the shelter of {zone}"


def _better(one: Ground, than: Ground) -> bool:
    return one.cover > than.cover or one.morale > than.morale


def seek(step: Step, who: Person, target: Person, usable: arms.Arms, attack: float, enough: float) -> bool:
    """Takes a Minor move into shelter, if a shot from there is worth `enough`, and beats the `attack` on offer once
    the harm that it saves is counted."""
    if not (who.zone and target.zone) or who.hidden or who.aboard:
        return False
    for weapon, _ in usable:
        if weapon.kind != "melee":
            break
    else:
        return False
    state, here, nooks = step.state, who.zone, []
    underfoot = ground(state, here)
    for zone in state.zones[here].adjacent:
        if _better(ground(state, zone), underfoot):
            nooks.append(zone)
    if not nooks or reacting.enemies_in_reach(state, who) or holding(state, who):
        return False
    best, most = None, attack
    for zone in nooks:
        way = zones.way(state, zone, target.zone)
        if not way or _taken(state, zone, who) or in_the_way(state, here, zone):
            continue
        shot, name = worth.weigh(state, who, target, usable, len(way))[-1]
        if name and shot >= enough and (value := shot + _saved(step, who, zone, here)) > most:
            best, most = zone, value
    if best:
        movement.start_move(step, who, best)
        gifts.note(step, who, used(best))
    return best is not None


def _taken(state: State, zone: str, who: Person) -> bool:
    for other in state.combatants.values():
        if other.zone == zone and other.side != who.side and other.able and not other.hidden:
            return True
    return False


def given_up(step: Step, who: Person, zone: str) -> float:
    """What it would cost in shelter to leave for that zone."""
    if who.zone and _better(ground(step.state, who.zone), ground(step.state, zone)):
        return max(0, _saved(step, who, who.zone, zone))
    return 0


def _saved(step: Step, who: Person, zone: str, than: str) -> float:
    """How much less is to be feared in a round, from the enemies in sight to whom this one is among the nearest."""
    state, saved = step.state, 0.0
    for enemy in state.combatants.values():
        if enemy.side == who.side or type(enemy) is not Person or enemy.hidden or not targets.fights(enemy):
            continue
        marks = targets.nearest(state, enemy, Person)
        for mark, route in marks:
            if mark.id == who.id:
                usable = arms.against(step, enemy, who)
                bare = _threat(state, enemy, who, than, usable, len(route))
                saved += (bare - _threat(state, enemy, who, zone, usable, len(route))) / len(marks)
    return saved


def _threat(state: State, enemy: Person, who: Person, zone: str, usable: arms.Arms, distance: int) -> float:
    """The enemy's best attack on this one in that zone, from that distance or after a Minor move."""
    if zone != who.zone:
        who = who.but(zone=zone)
        state = state.but(combatants={**state.combatants, who.id: who})
    return max(worth.weigh(state, enemy, who, usable, distance)[-2:])[0]
