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
    """Neutrals and objects look on."""
    kind = not (who.aboard and AT_POST_ONLY in who.tags) if type(who) is Person else type(who) is Ship
    return kind and who.side != "neutral" and who.able


def yielded(state: State, who: Combatant) -> bool:
    """Those aboard their own side's ship give up when it is subdued."""
    ship = state.carrier_of(who) if type(who) is Person and who.aboard else None
    return ship is not None and ship.out and ship.side == who.side


def sides_standing(state: State) -> set[str]:
    sides: set[str] = set()
    for who in state.combatants.values():
        if who.side not in sides and fights(who) and not yielded(state, who):
            sides.add(who.side)
            if len(sides) == 2:
                break
    return sides


def harms(who: Combatant) -> int:
    if isinstance(who, Person):
        return who.body.harms + who.mind.harms + (who.followers.of - who.followers.count if who.followers else 0)
    return who.breaks_taken if isinstance(who, Thing) else 0


def _enemies(among: Iterable[Combatant], who: Combatant, kind: type[T]) -> list[T]:
    return [other for other in among if type(other) is kind and other.side != who.side and fights(other)]


def nearest(state: State, who: Combatant, kind: type[T]) -> list[tuple[T, Route]]:
    everyone = state.combatants
    if who.reach and (pressing := _enemies([everyone[id] for id in who.reach], who, kind)):
        return [(other, ()) for other in pressing]
    enemies = _enemies(everyone.values(), who, kind)
    if kind is Person and any(other.carrier for other in enemies):
        enemies = [other for other in enemies if not yielded(state, other)]
        near = [other for other in enemies if other.zone == who.zone and not decks.water_between(state, who, other)]
        enemies = [other for other in near if not other.hidden] or enemies
    enemies = [other for other in enemies if not other.hidden] or enemies
    close: list[tuple[T, Route]] = [(other, ()) for other in enemies if other.zone == who.zone]
    if close:
        return close
    ways = zones.ways_from(state, who.zone) if who.zone else {}
    found = [(other, ways[other.zone]) for other in enemies if other.zone in ways]
    least = min([len(route) for _, route in found], default=0)
    return [pair for pair in found if len(pair[1]) == least]


def choose(step: Step, who: Combatant, kind: type[T]) -> tuple[T, Route] | None:
    """The nearest enemy and the way there: of several one who has been Exploited, else the most Harmed, and then by
    lot, so that the order of the file favours nobody."""
    found = nearest(step.state, who, kind)
    if len(found) > 1 and (studied := _studied(step.state, who)):
        found = [pair for pair in found if pair[0].id in studied] or found
    if len(found) > 1 and (most := max(harmed := [harms(other) for other, _ in found])):
        found = [pair for pair, each in zip(found, harmed, strict=True) if each == most]
    if len(found) > 1:
        return found[step.roll(f"{who.id}:lot", 1, len(found))[0] - 1]
    return found[0] if found else None


def _studied(state: State, who: Combatant) -> list[str]:
    """Those against whom an Exploit waits for this one's attack."""
    marks = [each.exploited for each in state.combatants.values() if type(each) is Person and each.exploited]
    return [id for id in marks if type(who) is Person and exploit.edge_for(state, who, state.combatants[id])]


def shown(step: Step, who: Combatant, target: T) -> T:
    """Brings both out of hiding, since the table must see an attack. Returns the target as it then is."""
    if not (who.hidden or target.hidden):
        return target
    for each in (who, target):
        if step.fresh(each).hidden:
            reveal(step, each)
    return step.fresh(target)
