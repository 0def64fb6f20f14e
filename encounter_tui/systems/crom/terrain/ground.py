"""Zones with distances in inches, cover, walls and doors."""

from heapq import heappop, heappush
from typing import Annotated, Literal, get_args

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly
from encounter_tui.engine.specs import Label, Positive, ZoneBlock
from encounter_tui.engine.state import Combatant, State, Zone
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.triggers import group_names
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.figures.blocks import FighterBlock
from encounter_tui.systems.crom.figures.fighters import IN_COVER, Fighter, Source

RULES = Chapter()
Door = Literal["open", "locked", "barred", "one-way"]


class Ground(Zone, tag="crom.ground"):
    inches: dict[str, int] = {}
    climb: dict[str, int] = {}
    cover: bool = False
    enclosed: bool = False
    door: Door = "open"
    needs: str | None = None

    def marks(self) -> tuple[str, ...]:
        words = (
            "cover" if self.cover else "",
            "" if self.door == "open" else self.door,
            f'climb {min(self.climb.values())}"' if self.climb else "",
            f"needs {self.needs}" if self.needs else "",
        )
        return tuple(filter(None, words))


class GroundBlock(ZoneBlock):
    """The places of the scene, and the distances between them."""

    inches: dict[Label, Positive] = {}
    """The distance to each of these zones, which makes them adjacent, as in `{ Bridge = 8 }`."""
    climb: dict[Label, Positive] = {}
    """From each of these zones, getting here takes so many inches in one move. Whoever falls short stays below."""
    cover: bool = False
    """It gives hard cover against shots from other zones."""
    enclosed: bool = False
    """No line of sight leads in or out."""
    door: Door = "open"
    """A locked door opens to `unlock`, and a barred one only to the `door` command. A one-way door lets nobody out."""
    needs: Annotated[Label, Refers("items")] | None = None
    """The item without which nobody enters."""

    def build(self) -> Ground:
        return Ground(
            name=self.name,
            inches=self.inches,
            climb=self.climb,
            cover=self.cover,
            enclosed=self.enclosed,
            door=self.door,
            needs=self.needs,
        )


class NoKeys(Record):
    pass


@RULES.reads(NoKeys)
def _survey(layout: Layout, _: NoKeys) -> None:
    """Checks the names in zones and stat blocks, now that all are known."""
    for at, name in enumerate(layout.state.zones):
        exact: dict[str, dict[str, int]] = {"inches": {}, "climb": {}}
        for key, found in exact.items():
            for other, inches in getattr(ground(layout.state, name), key).items():
                with layout.at("zones", at, key, other):
                    layout.state = zones.linked(layout.state, name, layout.zone(other))
                    found[layout.zone(other)] = inches
        zone = ground(layout.state, name).but(**exact)
        layout.state = layout.state.but(zones={**layout.state.zones, name: zone})
        with layout.at("zones", at, "needs"):
            if zone.needs:
                exactly(zone.needs, item_names(layout), "item")
    for path, block, _made in layout.blocks:
        if isinstance(block, FighterBlock):
            _check_names(layout, block, path)


def item_names(layout: Layout) -> list[str]:
    people = (who for who in layout.state.roster.values() if isinstance(who, Fighter))
    return [*layout.shelf.entries("items"), *(held.name for who in people for held in who.items)]


def _check_names(layout: Layout, block: FighterBlock, path: tuple[str, int]) -> None:
    for name in block.harmed_by:
        with layout.at(*path, "harmed_by"):
            exactly(name, (*get_args(Source), *item_names(layout)), "item or kind of harm")
    for name in block.strikes:
        with layout.at(*path, "strikes"):
            layout.zone(name)
    with layout.at(*path, "summoner"):
        if block.summoner:
            exactly(block.summoner, group_names(layout), "combatant")


def ground(state: State, name: str | None) -> Ground:
    zone = state.zones.get(name or "")
    return zone if isinstance(zone, Ground) else Ground(name=name or "")


def on_table(state: State) -> bool:
    """Whether reach, sight and distance are for the GM to rule on."""
    return not state.zones or bool(house.MINIATURES.of(state))


def is_at(state: State, who: Combatant, zone: str | None) -> bool:
    return who.zone == zone or on_table(state)


def set_door(step: Step, name: str, door: str) -> None:
    step.change(zones={**step.state.zones, name: ground(step.state, name).but(door=door)})


def inches_between(state: State, here: str, there: str) -> int:
    start, goal = ground(state, here), ground(state, there)
    given = goal.climb.get(here) or start.inches.get(there) or goal.inches.get(here)
    return given or house.ZONE_INCHES.number(state)


def obstacle(state: State, who: Fighter, here: str, there: str) -> str | None:
    """Why this one cannot go from one zone to the next, if so."""
    start, goal = ground(state, here), ground(state, there)
    for zone in (goal, start):
        if zone.door == "locked":
            return f"{zone.name} is locked, and `unlock` breaks the lock."
        if zone.door == "barred":
            return f"{zone.name} is barred."
    if start.door == "one-way":
        return f"Nobody can leave {here}."
    return (
        f"Only whoever has the {goal.needs} can enter {there}." if goal.needs and not who.holding(goal.needs) else None
    )


def routes(state: State, who: Fighter, *, heedless: bool = False) -> dict[str, tuple[int, tuple[str, ...]]]:
    """For each zone that can be reached, the inches still to go and the zones entered on the shortest way."""
    found: dict[str, tuple[int, tuple[str, ...]]] = {}
    queue: list[tuple[int, str, tuple[str, ...]]] = [(0, who.zone, ())] if who.zone and not on_table(state) else []
    while queue:
        inches, here, way = heappop(queue)
        if here in found:
            continue
        found[here] = inches, way
        for there in state.zones[here].adjacent:
            if there not in found and (heedless or not obstacle(state, who, here, there)):
                heappush(queue, (inches + leg(state, who, here, there), there, (*way, there)))
    return found


def leg(state: State, who: Fighter, here: str, there: str) -> int:
    gone = who.inches if (here, there) == (who.zone, who.heading) else 0
    return max(1, inches_between(state, here, there) - gone)


def beside(state: State, who: Combatant, zone: str | None) -> bool:
    """Whether a zone is this one's own or the next."""
    return is_at(state, who, zone) or zone in ground(state, who.zone).adjacent


def in_sight(state: State, who: Combatant, other: Combatant) -> bool:
    return is_at(state, who, other.zone) or not any(ground(state, each.zone).enclosed for each in (who, other))


def covered(state: State, target: Combatant, shooter: Combatant) -> bool:
    return bool(target.condition(IN_COVER)) or (
        not is_at(state, shooter, target.zone) and ground(state, target.zone).cover
    )
