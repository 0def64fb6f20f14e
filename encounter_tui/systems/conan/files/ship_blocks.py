"""Ships and objects as an encounter file gives them."""

from typing import Annotated, Any, TypeVar

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers, among
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.specs import Count, DiceCount, Label, Positive, StatBlock, mirrored
from encounter_tui.engine.state import Combatant, Part, Side, as_kind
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
    """The Structure that is left. If left out, it is full."""
    breaks: Count = 0
    """The lethal Breaks suffered."""
    non_lethal_breaks: Count = 0
    """The non-lethal Breaks suffered."""


class ObjectBlock(StatBlock):
    """Doors and other things that can be broken. They take no turn, and `treat-harm` mends them."""

    side: Side = "neutral"
    """The side that it belongs to."""
    structure: Positive
    """Its maximum Structure."""
    breaks: Positive = 1
    """How many Breaks put it out of action."""
    soak: Count = 0
    """Its fixed soak."""
    now: ThingNow = ThingNow()
    """Present values, if it is already damaged."""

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
    """The station's job. Only Marines may have several stations."""
    name: Label | None = None
    """The station's name, which tells one party of Marines from another."""
    leader: Annotated[str, Refers("combatant")] | None = None
    """The combatant who leads it. If left out, one of the crew does."""
    support: DiceCount = 0
    """How many of the crew support it. Each rolls one d20."""
    skills: dict[SkillName, Rating] = {}
    """The skills of its hands, in place of the crew's."""


class ShipNow(ThingNow):
    crew: Count | None = None
    """The crew that is left."""


class ShipBlock(ObjectBlock):
    """The stat blocks of ships."""

    side: Side = "foes"
    breaks: Positive
    maneuver: Count = 0
    """The free d20s that it adds to Sailing tests."""
    crew: Count
    """The hands from whom its supporters and nameless leaders come."""
    qualities: tuple[Annotated[str, among(QUALITIES, "ship quality")], ...] = ()
    """Its qualities. Agile, Deep Draft and Ram have rules, and the rest are only shown."""
    skills: dict[SkillName, Rating] = {}
    """The crew's skills, such as "9/1", for any station that gives none of its own."""
    stations: tuple[StationBlock, ...] = ()
    """Its crewed stations, each of which acts once in the ship's turn."""
    engines: tuple[AttackBlock, ...] = ()
    """Its siege engines, each written as a ranged attack with its `damage`."""
    ship_class: str = field(default="", name="class")
    """The ship's class, which is only shown."""
    range: str = ""
    """How far it can voyage, which is only shown."""
    stowage: str = ""
    """What it can carry, which is only shown."""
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


class SeaKeys(Record):
    at_sea: bool | None = None
    """Whether the heroes' own ship is in this scene. By default it is if the file has a ship of its own."""


class Waters(Part, tag="conan.waters"):
    at_sea: bool | None = None


@RULES.reads(SeaKeys)
def _man_the_ships(layout: Layout, keys: SeaKeys) -> None:
    if keys.at_sea is not None:
        layout.put(Waters(at_sea=keys.at_sea))
    own = (block for path, block, _ in layout.blocks if path[0] != "party")
    # A hero's `aboard` may be the party file's, and so says nothing of this scene.
    at_sea = any(isinstance(it, ShipBlock) or (it.side != "heroes" and getattr(it, "aboard", None)) for it in own)
    for path, block, ships in layout.blocks:
        if path[0] == "party" and isinstance(block, ShipBlock) and not (at_sea if keys.at_sea is None else keys.at_sea):
            _moor(layout, block, ships)
    for path, block, people in layout.blocks:
        for who in people:
            if isinstance(who, Person) and who.aboard:
                with layout.at(*path, "aboard"):
                    _berth(layout, who, placed=bool(block.zone), of_party=path[0] == "party")
    _seat_leaders(layout)


def _change(layout: Layout, *changed: Combatant) -> None:
    layout.state = layout.state.but(combatants={**layout.state.combatants, **{who.id: who for who in changed}})


def _moor(layout: Layout, block: ShipBlock, ships: list[Combatant]) -> None:
    _change(layout, *(ship.but(away=True, moored=True) for ship in ships))
    roster = layout.state.roster
    layout.state = layout.state.but(roster={name: who for name, who in roster.items() if name != block.name})


def _berth(layout: Layout, who: Person, *, placed: bool, of_party: bool) -> None:
    _change(layout, who.but(aboard=None))
    ships = {ship.name: ship for ship in layout.state.present() if isinstance(ship, Ship)}
    if of_party and fold(who.aboard or "") not in map(fold, ships):
        return  # the ship is absent
    ship = ships[exactly(who.aboard or "", ships, "ship")]
    if not ship.afloat:
        return
    if placed and who.zone != ship.zone:
        if who.hero:
            return  # an encounter puts a member of the party ashore so
        raise Refusal("bad-value", f"{who} is in {who.zone}, but aboard {ship} in {ship.zone}. Leave out the zone.")
    _change(layout, who.but(aboard=ship.id, zone=ship.zone))


def _seat_leaders(layout: Layout) -> None:
    for path, block, ships in layout.blocks:
        if not isinstance(block, ShipBlock) or not ships:
            continue
        for at, given in enumerate(block.stations):
            with layout.at(*path, "stations", at, "leader"):
                if given.leader:
                    _seat(layout, layout.state.get(ships[0].id, Ship), at, as_kind(layout.who(given.leader), Person))


def _seat(layout: Layout, ship: Ship, at: int, leader: Person) -> None:
    if any(leader.id in each.voices() for each in layout.state.present() if isinstance(each, Ship)):
        raise Refusal("bad-value", f"{leader} already leads a station. Give this one to someone else.")
    _change(layout, ship.but(stations=ship.with_station(ship.stations[at].but(leader=leader.id))))
    if ship.afloat:
        _change(layout, leader.but(aboard=ship.id, zone=ship.zone))
