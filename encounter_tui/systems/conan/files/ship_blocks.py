"""Ships and objects as an encounter file gives them."""

from typing import Annotated, Any, TypeVar

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers, among
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.specs import Count, DiceCount, Label, Positive, StatBlock, mirrored
from encounter_tui.engine.state import Side, as_kind
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Role, Ship, Thing
from encounter_tui.systems.conan.sheet.skills import Rating, Skill, SkillName, read_skill
from encounter_tui.systems.conan.sheet.weapons import AttackBlock

RULES = Chapter()
T = TypeVar("T", bound=Thing)
QUALITIES = (
    *("Agile", "Deep Draft", "Ram", "Shallow Draft", "Ship"),
    *("Galley", "Light Craft", "Ponderous", "Portage", "Rugged"),
)


class ThingNow(Record):
    structure: Count | None = None
    breaks: Count = 0
    non_lethal_breaks: Count = 0


class ObjectBlock(StatBlock):
    side: Side = "neutral"
    structure: Positive
    breaks: Positive = 1
    soak: Count = 0
    now: ThingNow = ThingNow()

    def build(self, shelf: Shelf) -> Thing:
        return self._fitted(Thing)

    def _fitted(self, kind: type[T], **worked: Any) -> T:
        now = self.now
        if (now.structure or 0) > self.structure:
            raise Refusal("bad-value", f"now.structure is above {self.name}'s maximum of {self.structure}. Lower it.")
        return mirrored(
            self,
            kind,
            structure=self.structure if now.structure is None else now.structure,
            max_structure=self.structure,
            lethal=now.breaks,
            non_lethal=now.non_lethal_breaks,
            out=now.breaks + now.non_lethal_breaks >= self.breaks,
            **worked,
        )


class StationBlock(Record):
    role: Role
    name: Label | None = None
    leader: Annotated[str, Refers("combatant")] | None = None
    support: DiceCount = 0
    skills: dict[SkillName, Rating] = {}


class ShipNow(ThingNow):
    crew: Count | None = None


class ShipBlock(ObjectBlock):
    side: Side = "foes"
    breaks: Positive
    maneuver: Count = 0
    crew: Count
    qualities: tuple[Annotated[str, among(QUALITIES, "ship quality")], ...] = ()
    skills: dict[SkillName, Rating] = {}
    stations: tuple[StationBlock, ...] = ()
    engines: tuple[AttackBlock, ...] = ()
    ship_class: str = field(default="", name="class")
    range: str = ""
    stowage: str = ""
    now: ShipNow = ShipNow()

    def build(self, shelf: Shelf) -> Ship:
        """A hero who leads a station is seated later, once the whole cast is known."""
        if lacking := [engine.name for engine in self.engines if engine.damage is None]:
            raise Refusal("bad-value", f"The engine {lacking[0]} needs its damage. Add damage = ...")
        ship = self._fitted(
            Ship,
            crew=self.crew if self.now.crew is None else self.now.crew,
            max_crew=self.crew,
            skills=_skills(self.skills),
            engines=tuple(engine.but(kind="ranged").build() for engine in self.engines),
            stations=(),
            particulars={"Class": self.ship_class, "Range": self.range, "Stowage": self.stowage},
        )
        for block in self.stations:
            if (block.role != "marines" and ship.at(block.role)) or ship.station(block.name or ""):
                raise Refusal(
                    "bad-value", f"{self.name} has two of {block.name or block.role}. Only Marines may be several."
                )
            station = ship.new_station(block.role)
            station = station.but(name=block.name or station.name, support=block.support, skills=_skills(block.skills))
            ship = ship.but(stations=(*ship.stations, station))
        needed = sum(block.support + (block.leader is None) for block in self.stations)
        if needed > ship.crew:
            raise Refusal(
                "bad-value",
                f"{self.name}'s stations take {needed} hands, and its crew is {ship.crew}. Lower a support.",
            )
        return ship


def _skills(given: dict[str, str]) -> dict[str, Skill]:
    return {name: read_skill(text) for name, text in given.items()}


@RULES.reads(Record)
def _seat_leaders(layout: Layout, _: Record) -> None:
    for path, block, ships in layout.blocks:
        if not isinstance(block, ShipBlock) or not ships:
            continue
        for at, given in enumerate(block.stations):
            with layout.at(*path, "stations", at, "leader"):
                if given.leader:
                    _seat(layout, layout.state.get(ships[0].id, Ship), at, as_kind(layout.who(given.leader), Person))


def _seat(layout: Layout, ship: Ship, at: int, leader: Person) -> None:
    if leader.aboard:
        raise Refusal("bad-value", f"{leader} already leads a station. Give this one to someone else.")
    ship = ship.but(stations=ship.with_station(ship.stations[at].but(leader=leader.id)))
    seated = {ship.id: ship, leader.id: leader.but(aboard=ship.id, zone=ship.zone)}
    layout.state = layout.state.but(combatants={**layout.state.combatants, **seated})
