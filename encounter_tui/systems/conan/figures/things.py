"""Objects and ships: what has Structure and takes Breaks."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.systems.conan.figures.people import Fighter, skills_line
from encounter_tui.systems.conan.figures.spent import Spent, read
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon

Role = Literal["commander", "helmsman", "lookout", "piper", "marines"]
ROLE_SKILLS: dict[Role, tuple[str, ...]] = {
    "commander": ("command",),
    "helmsman": ("sailing",),
    "lookout": ("observation",),
    "piper": ("command",),
    "marines": ("ranged-weapons", "command"),
}


class Thing(Fighter, tag="conan.object"):
    public: ClassVar[tuple[str, ...]] = ("spent_words", "structure", "max_structure", "breaks", "lethal", "non_lethal")
    structure: int
    max_structure: int
    breaks: int
    """How many put it out."""
    soak: int = 0
    lethal: int = 0
    non_lethal: int = 0
    treated: int = 0
    tended: bool = False

    @property
    def breaks_taken(self) -> int:
        return self.lethal + self.non_lethal

    @property
    def beaten(self) -> bool:
        return self.breaks_taken >= self.breaks

    def gauges(self) -> tuple[Gauge, ...]:
        return (Gauge(label="Structure", value=self.structure, maximum=self.max_structure),)

    def badges(self) -> tuple[str, ...]:
        taken = self.breaks_taken
        return (self.private(f"{taken} of {self.breaks} Breaks", count(taken, "Break")),) if taken else ()

    def fate(self) -> str:
        return "broken"

    def numbers(self) -> dict[str, Any]:
        return {"structure": self.structure, "max_structure": self.max_structure, "breaks_taken": self.breaks_taken}

    def sheet(self, state: State) -> tuple[Section, ...]:
        lines = (
            ("Structure", f"{self.structure} of {self.max_structure}"),
            ("Breaks", f"{self.lethal} lethal and {self.non_lethal} non-lethal; out at {self.breaks}"),
            ("Soak", str(self.soak)),
        )
        return (Section(title="Stats", lines=lines),)


class Station(Record):
    """An assignment: a leader and supporting crew."""

    name: str
    role: Role
    leader: str | None = None
    """A hero's id, or None for a nameless hand."""
    support: int = 0
    skills: dict[str, Skill] = {}

    @property
    def hands(self) -> int:
        """How many of the Crew it takes. Heroes are extra."""
        return self.support + (self.leader is None)


class Ship(Thing, tag="conan.ship"):
    public = (*Thing.public, "stations", "grapples")
    maneuver: int = 0
    crew: int = 0
    max_crew: int = 0
    qualities: tuple[str, ...] = ()
    skills: dict[str, Skill] = {}
    """The crew's, where a station gives none."""
    stations: tuple[Station, ...] = ()
    engines: tuple[Weapon, ...] = ()
    grapples: tuple[str, ...] = ()
    particulars: dict[str, str] = {}
    moored: bool = False
    """It is away only because the scene is not at sea."""

    @property
    def sunk(self) -> bool:
        return self.lethal >= self.breaks

    @property
    def afloat(self) -> bool:
        return not (self.sunk or self.away or self.removed)

    def placing(self, who: Combatant) -> str:
        return "in Reach of" if isinstance(who, Thing) else "aboard"

    @property
    def spent(self) -> Spent:
        return read(self.spent_words, True)

    def has(self, quality: str) -> bool:
        return fold(quality) in map(fold, self.qualities)

    @property
    def spare(self) -> int:
        return self.crew - sum(station.hands for station in self.stations)

    def at(self, role: str) -> list[Station]:
        return [station for station in self.stations if station.role == role]

    def station(self, name: str) -> Station | None:
        for station in self.stations:
            if station.name == name:
                return station
        return None

    def with_station(self, station: Station) -> tuple[Station, ...]:
        if self.station(station.name) is None:
            return (*self.stations, station)
        return tuple(station if old.name == station.name else old for old in self.stations)

    def new_station(self, role: Role) -> Station:
        """An unused name for this role, with the skills of any who already serve in it."""
        names = (role.title(), *(f"{role.title()} {number}" for number in range(2, len(self.stations) + 3)))
        skills = next((station.skills for station in self.at(role)), {})
        return Station(name=next(name for name in names if not self.station(name)), role=role, skills=skills)

    def rating(self, skill: str, part: str = "") -> Skill | None:
        station = self.station(part)
        return (station and station.skills.get(skill)) or self.skills.get(skill)

    def voices(self) -> tuple[str, ...]:
        return (self.id, *(station.leader for station in self.stations if station.leader))

    def captains(self) -> set[str]:
        """The ids of those whose players have the stations with no hero: the ship itself, and its Commander."""
        return {self.id, *(station.leader for station in self.at("commander") if station.leader)}

    def carried(self, ids: Mapping[str, str]) -> Self:
        stations = tuple(station.but(leader=ids.get(station.leader or "")) for station in self.stations)
        return self.but(stations=stations, grapples=(), spent_words=())

    def fate(self) -> str:
        return "sunk" if self.sunk else "subdued"

    def numbers(self) -> dict[str, Any]:
        stations = {station.name: {"role": station.role, "support": station.support} for station in self.stations}
        return {**super().numbers(), "crew": self.crew, "stations": stations}

    def sheet(self, state: State) -> tuple[Section, ...]:
        lines = (
            ("Maneuver", str(self.maneuver)),
            ("Crew", f"{self.crew} of {self.max_crew}, {self.spare} in reserve"),
            ("Aboard", listed(who for who in state.present() if who.carrier == self.id)),
            ("Qualities", ", ".join(self.qualities)),
            *self.particulars.items(),
        )
        stations = (
            (
                station.name,
                f"{state.combatants[station.leader] if station.leader else 'a hand'} + {station.support}; "
                + skills_line({**self.skills, **station.skills}),
            )
            for station in self.stations
        )
        return (
            *super().sheet(state),
            Section(title="Ship", lines=tuple(line for line in lines if line[1])),
            Section(title="Stations", lines=tuple(stations)),
            Section(title="Siege engines", lines=tuple((engine.name, engine.describe()) for engine in self.engines)),
        )
