"""Who is in the fight, and whom to go for."""

from collections.abc import Iterable
from typing import TypeVar

from encounter_tui.engine import zones
from encounter_tui.engine.core.rulings import reveal
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import exploit
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship, Thing

AT_POST_ONLY = "at their post only"
"""A simulation's tag for a station's leader whose figures are too few for a fight on deck."""
Route = tuple[str, ...]
T = TypeVar("T", bound=Person | Ship)


def fights(who: Combatant) -> bool:
    """Of those who are able, neutrals and objects look on."""
    if who.out or who.away or who.removed or who.side == "neutral":
        return False
    return not (who.aboard and AT_POST_ONLY in who.tags) if type(who) is Person else type(who) is Ship


def yielded(state: State, who: Combatant) -> bool:
    """Those aboard their own side's ship give up when it is subdued."""
    if type(who) is not Person or not who.aboard:
        return False
    ship = state.carrier_of(who)
    return ship is not None and ship.out and ship.side == who.side


def sides_standing(state: State) -> list[str]:
    """Of the two that fight."""
    sides: list[str] = []
    for who in state.combatants.values():
        if not who.out and who.side not in sides and fights(who) and not yielded(state, who):
            if sides:
                return [sides[0], who.side]
            sides = [who.side]
    return sides


def harms(who: Combatant) -> int:
    if isinstance(who, Person):
        return who.body.harms + who.mind.harms + (who.followers.of - who.followers.count if who.followers else 0)
    return who.breaks_taken if isinstance(who, Thing) else 0


def _enemies(state: State, among: Iterable[str], who: Combatant, kind: type[T]) -> list[T]:
    found, everyone = [], state.combatants
    for id in among:
        if (other := everyone[id]).side != who.side and type(other) is kind and fights(other):
            found.append(other)
    return found


def _in_the_open(state: State, who: Combatant, enemies: list[T]) -> list[T]:
    """Without those who have yielded. Those on the same deck come before the rest, and the seen before the hidden."""
    if any(other.carrier for other in enemies):
        enemies = [other for other in enemies if not yielded(state, other)]
        near = [other for other in enemies if other.zone == who.zone and not decks.water_between(state, who, other)]
        enemies = [other for other in near if not other.hidden] or enemies
    return [other for other in enemies if not other.hidden] or enemies


def nearest(state: State, who: Combatant, kind: type[T]) -> list[tuple[T, Route]]:
    if who.reach and (pressing := _enemies(state, who.reach, who, kind)):
        return [(other, ()) for other in pressing]
    enemies = _enemies(state, state.combatants, who, kind)
    for other in enemies:
        if other.hidden or getattr(other, "aboard", None):
            enemies = _in_the_open(state, who, enemies)
            break
    return _closest(state, who, enemies)


def _closest(state: State, who: Combatant, enemies: list[T]) -> list[tuple[T, Route]]:
    """The map is searched only if none is in this zone or the next."""
    close: list[tuple[T, Route]] = []
    beside: list[tuple[T, Route]] = []
    for other in enemies:
        if other.zone == who.zone:
            close.append((other, ()))
        elif who.zone and other.zone and other.zone in state.zones[who.zone].adjacent:
            beside.append((other, (other.zone,)))
    if close or beside or not who.zone:
        return close or beside
    ways = zones.ways_from(state, who.zone)
    found = [(other, ways[other.zone]) for other in enemies if other.zone in ways]
    least = min([len(route) for _, route in found], default=0)
    return [pair for pair in found if len(pair[1]) == least]


def choose(step: Step, who: Combatant, kind: type[T]) -> tuple[T, Route] | None:
    """The nearest enemy and the way there."""
    found = nearest(step.state, who, kind)
    return _of_several(step, who, found) if len(found) > 1 else found[0] if found else None


def _of_several(step: Step, who: Combatant, found: list[tuple[T, Route]]) -> tuple[T, Route]:
    """One who has been Exploited, else the most Harmed, and then by lot, so that the file's order favours nobody."""
    studied, best, most = _studied(step.state, who), [], (False, 0)
    for pair in found:
        if (draw := (pair[0].id in studied, harms(pair[0]))) > most:
            best, most = [pair], draw
        elif draw == most:
            best.append(pair)
    return best[step.roll(f"{who.id}:lot", 1, len(best))[0] - 1] if len(best) > 1 else best[0]


def _studied(state: State, who: Combatant) -> list[str]:
    """Those against whom an Exploit waits for this one's attack."""
    found = []
    for each in state.combatants.values():
        mark = each.conditions and type(each) is Person and each.exploited
        if mark and type(who) is Person and exploit.edge_for(state, who, state.combatants[mark]):
            found.append(mark)
    return found


def shown(step: Step, who: Combatant, target: T) -> T:
    """Brings both out of hiding, since the table must see an attack. Returns the target as it then is."""
    if not (who.hidden or target.hidden):
        return target
    for each in (who, target):
        if step.fresh(each).hidden:
            reveal(step, each)
    return step.fresh(target)
