"""Zones, the steps between them, and who is in whose Reach."""

from collections.abc import Container

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Entered, Parted
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, State, Zone
from encounter_tui.engine.step import Step


def added(state: State, zone: Zone) -> State:
    """The first zone of a scene takes in everyone who is already there."""
    if any(fold(name) == fold(zone.name) for name in state.zones):
        raise Refusal("name-taken", f'There is already a zone "{zone.name}". Choose another name.')
    if len(state.zones) >= limits.ZONES:
        raise Refusal("too-many", f"A scene may have up to {limits.ZONES} zones.")
    combatants = {id: who if who.zone else who.but(zone=zone.name) for id, who in state.combatants.items()}
    return state.but(zones={**state.zones, zone.name: zone}, combatants=combatants)


def linked(state: State, one: str, other: str) -> State:
    if one == other:
        raise Refusal("same-zone", f"{one} cannot be adjacent to itself.")
    zones = dict(state.zones)
    for here, there in ((one, other), (other, one)):
        if there not in zones[here].adjacent:
            zones[here] = zones[here].but(adjacent=(*zones[here].adjacent, there))
    return state.but(zones=zones)


def ways_from(state: State, start: str) -> dict[str, tuple[str, ...]]:
    """For each zone that can be reached, the zones entered on a shortest way there."""
    ways: dict[str, tuple[str, ...]] = {start: ()}
    queue = [start]
    for here in queue:
        for there in state.zones[here].adjacent:
            if there not in ways:
                ways[there] = (*ways[here], there)
                queue.append(there)
    return ways


def way(state: State, start: str | None, goal: str | None) -> tuple[str, ...] | None:
    """The zones entered between two, or None if nothing joins them."""
    if start == goal or start is None or goal is None:
        return ()
    return (goal,) if goal in state.zones[start].adjacent else ways_from(state, start).get(goal)


def distance(state: State, one: Combatant, other: Combatant) -> int | None:
    found = way(state, one.zone, other.zone)
    return None if found is None else len(found)


def in_reach(state: State, who: Combatant) -> list[Combatant]:
    """Those still in the fight who are in Reach of this one."""
    found = []
    for id in who.reach:
        if (other := state.combatants[id]).able:
            found.append(other)
    return found


def engage(step: Step, one: Combatant, other: Combatant) -> None:
    for id, near in ((one.id, other.id), (other.id, one.id)):
        if near not in (who := step.state.combatants[id]).reach and near != id:
            step.update(who, reach=(*who.reach, near))


def disengage(step: Step, who: Combatant, keeping: Container[str] = ()) -> None:
    if (who := step.fresh(who)).reach:
        _part(step, who, keeping)


def _part(step: Step, who: Combatant, keeping: Container[str]) -> None:
    near_by = [id for id in who.reach if id not in keeping]
    for id in near_by:
        other = step.state.combatants[id]
        step.update(other, reach=tuple([near for near in other.reach if near != who.id]))
    step.update(who, reach=tuple(id for id in who.reach if id in keeping) if keeping else ())
    for id in (who.id, *near_by) if near_by else ():
        step.emit(Parted(who=step.state.combatants[id]))


def enter(step: Step, who: Combatant, zone: str | None) -> None:
    """Puts someone in a zone, out of everyone's Reach."""
    disengage(step, who)
    if step.fresh(who).zone != zone:
        step.emit(Entered(who=step.update(who, zone=zone)))
