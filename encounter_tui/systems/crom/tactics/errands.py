"""Where a figure wants to be, and what it would do there."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from encounter_tui.engine.names import enquoted, fold, quoted
from encounter_tui.engine.state import State
from encounter_tui.procedures.facts import goes_by
from encounter_tui.procedures.triggers import Triggers
from encounter_tui.systems.crom.actions import contests
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import (
    ASLEEP,
    BURNING,
    CAPTIVE,
    WAITING,
    Fighter,
    Source,
    fighters,
    standing,
)
from encounter_tui.systems.crom.rounds.hazards import Hazards
from encounter_tui.systems.crom.scenario.aims import Aim, Aims
from encounter_tui.systems.crom.scenario.markers import Markers
from encounter_tui.systems.crom.tactics import fighting, magic
from encounter_tui.systems.crom.terrain import ground

Routes = dict[str, tuple[int, tuple[str, ...]]]


class Errand(NamedTuple):
    zone: str | None
    task: str = ""
    """A Simple action to take there, as a line without its dice."""
    way: tuple[str, ...] = ()
    inches: int = 0
    hunt: bool = False
    """It is only to come to blows."""


def aims_of(state: State, who: Fighter) -> list[Aim]:
    return [aim for aim in state.part(Aims).aims if goes_by(who, aim.by)]


def refuges(state: State, who: Fighter) -> list[Errand]:
    held = {foe.zone for foe in fighting.enemies(state, who)}
    return [Errand(zone) for zone in state.zones if zone not in held]


def quarry(state: State, who: Fighter) -> list[Fighter]:
    """Those whom this one's first aim to slay names."""
    return next((left for aim in aims_of(state, who) if aim.to == "slay" and (left := aim.people(state))), [])


def hunting(state: State, who: Fighter, others: Iterable[Fighter]) -> list[Errand]:
    """One who can strike or shoot from where they stand stays there."""
    source: Source = "shots" if fighting.shoots(who) else "blows"
    near = ground.in_sight if source == "shots" else contests.within_reach
    prey = (other for other in others if not hits.proof_against(other, source, who))
    return [Errand(who.zone if near(state, who, each) and not each.hidden else each.zone, hunt=True) for each in prey]


def _freeing(captives: Iterable[Fighter]) -> list[Errand]:
    return [Errand(each.zone, f"free {enquoted(each.name)}") for each in captives]


def _pursuing(state: State, who: Fighter, aim: Aim) -> list[Errand]:
    if aim.to == "slay":
        return hunting(state, who, (each for each in aim.people(state) if not each.condition(WAITING)))
    if aim.to == "free":
        return _freeing(aim.people(state))
    if aim.to in ("reach", "hold"):
        return [Errand(aim.zone)]
    if aim.met(state):
        return []
    bodies = (each for each in fighters(state) if aim.item and each.dead and not each.away)
    looting = [_looting(body, held.name) for body in bodies if (held := body.holding(aim.item or ""))]
    return looting or [Errand(marker.zone, f"take {quoted(marker.label)}") for marker in aim.markers(state)]


def _wishes(state: State, who: Fighter) -> Iterator[list[Errand]]:
    """In order of need. Of each kind, the nearest is taken."""
    foes = fighting.enemies(state, who)
    if (rite := magic.rite_of(state, who)) and rite.zone:
        yield [Errand(rite.zone)]
    if who.strikes:
        yield [Errand(who.zone)]
    if who.harmless:
        # One who cannot fight keeps out of the way, and leaves with the rest.
        yield [Errand(aim.zone) for aim in aims_of(state, who) if aim.to == "reach"][-1:]
        yield refuges(state, who)
        return
    for aim in aims_of(state, who):
        yield _pursuing(state, who, aim)
    yield hunting(state, who, (foe for foe in foes if not (foe.hidden or foe.condition(WAITING))))
    friends = [each for each in fighters(state) if each.side == who.side and not each.away]
    yield _freeing(each for each in friends if each.condition(CAPTIVE))
    yield [Errand(each.zone, f"wake {enquoted(each.name)}") for each in friends if each.condition(ASLEEP)]
    yield hunting(state, who, foes)


def _looting(body: Fighter, item: str) -> Errand:
    return Errand(body.zone, f"loot {body.ref} {quoted(item)}")


def first_wish(state: State, who: Fighter) -> Errand:
    return next(filter(None, (choice(state, who, each) for each in _wishes(state, who) if each)), Errand(who.zone))


def bound_for(state: State, who: Fighter) -> str | None:
    """The place that this one wants most, if they are not in it and it is for more than blows. No way is looked for."""
    wishes = next(filter(None, _wishes(state, who)), [])
    return None if any(each.hunt or each.zone == who.zone for each in wishes) or not wishes else wishes[0].zone


def choice(state: State, who: Fighter, wishes: list[Errand]) -> Errand | None:
    if here := next((wish for wish in wishes if wish.zone == who.zone), None):
        return here
    routes = ground.routes(state, who)
    return _nearest(wishes, routes) or _way_in(state, who, wishes, routes)


def _nearest(wishes: Iterable[Errand], routes: Routes) -> Errand | None:
    open_to = (each._replace(inches=way[0], way=way[1]) for each in wishes if (way := routes.get(each.zone or "")))
    return min(open_to, key=lambda each: each.inches, default=None)


def _way_in(state: State, who: Fighter, wishes: list[Errand], routes: Routes) -> Errand | None:
    """With no open way: breaks a lock, waits for a key, or tries a place where something has yet to happen."""
    if shut := _nearest(wishes, ground.routes(state, who, heedless=True)):
        here, there = next(leg for leg in zip((who.zone, *shut.way), shut.way, strict=False) if leg[1] not in routes)
        locked = next((zone for zone in (there, here) if ground.ground(state, zone).door == "locked"), None)
        if locked and (who.style != "fixed" or who.split.special):
            return _nearest([Errand(here, f"unlock {enquoted(locked)}")], routes)
        return _nearest([Errand(here)], routes) if ground.ground(state, there).needs else None
    part = state.part(Triggers)
    due = (each for at, each in enumerate(part.triggers) if each.when == "enters" and at not in part.fired)
    untried = {fold(each.zone) for each in due if each.zone and each.once}
    return _nearest((Errand(zone) for zone in routes if fold(zone) in untried and zone != who.zone), routes)


def tasks(state: State, who: Fighter, going: Errand) -> Iterator[str]:
    """The Simple actions worth taking where this one stands, as lines without their dice."""
    here = [each for each in fighters(state) if each.zone == who.zone and not each.away]
    friends = [each for each in here if each.side == who.side]
    yield from (f"douse {enquoted(each.name)}" for each in friends if each.able and each.condition(BURNING))
    if going.task and not going.way:
        yield going.task
    yield from (f"wake {enquoted(each.name)}" for each in friends if each.condition(ASLEEP))
    yield from (each.task for each in _freeing(each for each in friends if each.condition(CAPTIVE)))
    if not going.way:
        blazes = (each for each in state.part(Hazards).scenery if each.fire and each.active)
        yield from (f"douse {quoted(each.name)}" for each in blazes if who.zone in each.zones)
    if who.hero and not any(each.able and each.side != who.side for each in here):
        bodies = (each for each in here if each.items and each.dead)
        yield from (_looting(body, held.name).task for body in bodies for held in body.items if not held.item.bound)
        if not aims_of(state, who):
            yield from (f"take {quoted(each.label)}" for each in state.part(Markers).lying if each.zone == who.zone)


def climb(state: State, who: Fighter, going: Errand) -> int:
    """The inches that the next leg takes in one move, if it is a climb."""
    return ground.ground(state, going.way[0]).climb.get(who.zone or "", 0) if going.way else 0


def dice_for(inches: int) -> int:
    """Enough to go so far more often than not."""
    return ceil(inches / 3)


def items(state: State, who: Fighter) -> Iterator[str]:
    """Drinks when none is wasted or in dire need, and passes on what would serve a friend better."""
    for held in who.items:
        item, friends = held.item, [each for each in standing(state) if each.side == who.side and not each.helpless]
        if item.heals and who.missing and (who.missing >= item.heals or 3 * who.pool <= who.most):
            yield f"use {quoted(item.name)}"
        if fold(ground.ground(state, who.zone).needs or "") == fold(item.name):
            takers = [each for each in friends if each.zone != who.zone and ground.beside(state, who, each.zone)]
        else:
            takers = [each for each in friends if each.zone == who.zone and item.combat and each.pool > who.most]
        yield from (f"give {quoted(item.name)} to {each.ref} by {who.ref}" for each in takers if not item.bound)
