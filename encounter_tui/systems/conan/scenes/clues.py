"""An investigation as a file gives it: places, clues, and what follows from each."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeVar

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Path, Refers
from encounter_tui.engine.core.no_gm.chair import Trove
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.specs import Label, Positive
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.naming import Named, by_name
from encounter_tui.procedures.timers import Timers
from encounter_tui.procedures.triggers import check_lines, stocked
from encounter_tui.systems.conan.scenes.working import read_difficulty
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()
Kind = Literal["key", "costly", "informative", "red-herring"]
Status = Literal["unfound", "missed", "found", "puzzling", "understood"]


def read_rated(text: str, usual: int) -> tuple[str, int]:
    """`Well D2` as a name and a difficulty."""
    found = re.fullmatch(r"(.+?)\s+(D[0-9]+)", text.strip(), re.IGNORECASE)
    return (found[1], read_difficulty(found[2])) if found else (text.strip(), usual)


def read_way(text: str) -> tuple[str, int]:
    skill, difficulty = read_rated(text, 1)
    return exactly(skill, SKILLS, "skill"), difficulty


class Sequel(Record):
    """What follows from a clue."""

    text: str = ""
    """What everyone is told. After a miss, only the GM is."""
    secret: str = ""
    """What the GM alone is told."""
    reveals: tuple[str, ...] = ()
    """The other clues and the hidden combatants that it reveals."""
    timers: dict[str, int] = {}
    """For each timer named, the rounds to add, or with a minus to take off."""
    strips_fear: tuple[Annotated[str, Refers("combatant")], ...] = ()
    """The foes who lose their Fear, including copies that have yet to arrive."""
    do: tuple[str, ...] = ()
    """Commands to run."""


S = TypeVar("S", bound=Sequel)


class More(Sequel):
    cost: Positive = 1
    """Its price in Momentum."""


Way = Annotated[str, Check(lambda text: "{} D{}".format(*read_way(text)))]


class ClueBlock(Named):
    name: Label
    """The clue's name."""
    kind: Kind = "informative"
    """How much it matters, which only the GM sees. A costly clue is one that the heroes pay for missing."""
    text: str = ""
    """What the finder sees."""
    places: tuple[str, ...] = ()
    """The zones or places where it lies, each with its Observation difficulty, such as "Well D2". With no difficulty,
    or D0, it is in plain sight. With no places, only another clue can reveal it."""
    understand: tuple[Way, ...] = ()
    """The best skill for understanding it, and then harder ones, such as "Survival D1" and "Observation D3". With none,
    it is understood as soon as it is found."""
    understand_at: dict[str, tuple[Way, ...]] = {}
    """For each place named, the tests that replace `understand` if the clue is found there."""
    one_try: bool = False
    """Only one test to understand it is allowed in all, as when a dying witness speaks."""
    missed: Sequel | str = ""
    """What follows if it is missed. Only the GM is told the text."""
    puzzling: Sequel | str = ""
    """What follows if it is found but not understood."""
    penalty: Sequel | str = ""
    """What follows if it is either missed or not understood. It is paid only once."""
    understood: Sequel | str = ""
    """What follows when it is understood."""
    more: tuple[More | str, ...] = ()
    """What Momentum buys once it is found, in order."""


class PlaceBlock(Named):
    name: Label
    """The place's name."""
    text: str = ""
    """What everyone is told at the first visit."""


class InvestigationKeys(Record):
    account: tuple[str, ...] = ()
    """What really happened. It is for the GM alone."""
    places: tuple[PlaceBlock | Label, ...] = ()
    """The places, other than zones, where clues may lie."""
    clues: tuple[ClueBlock, ...] = ()
    """The clues of an investigation."""


class Clue(Record):
    name: str
    kind: Kind | None = None
    """None in what players see."""
    text: str = ""
    places: dict[str, int] = {}
    ways: dict[str, int] = {}
    ways_at: dict[str, dict[str, int]] = {}
    """What `ways` becomes if it is found in one of these places."""
    one_try: bool = False
    missed: Sequel = Sequel()
    puzzling: Sequel = Sequel()
    penalty: Sequel = Sequel()
    """Empty once it has been paid."""
    understood: Sequel = Sequel()
    more: tuple[More, ...] = ()
    """What is still to be bought."""
    status: Status = "unfound"
    overlooked: tuple[str, ...] = ()
    """The places where a search for it has failed."""
    searchers: dict[str, tuple[str, ...]] = {}
    """For each of those places, the ids of those who failed."""
    baffled: tuple[str, ...] = ()
    """The ids of those who have failed to understand it."""
    learnt: tuple[str, ...] = ()
    """What the players have been told beyond its text."""

    @property
    def found(self) -> bool:
        return self.status not in ("unfound", "missed")

    @property
    def lost(self) -> bool:
        """Its one try has been had, and failed."""
        return self.one_try and bool(self.baffled)

    def veiled(self) -> "Clue":
        return Clue(
            name=self.name,
            text=self.text,
            ways=self.ways,
            one_try=self.one_try,
            status=self.status,
            learnt=self.learnt,
            baffled=self.baffled,
            more=tuple(More(cost=each.cost) for each in self.more[:1]),
        )


class Investigation(Trove, tag="conan.investigation"):
    account: tuple[str, ...] = ()
    places: dict[str, str] = {}
    clues: dict[str, Clue] = {}
    visited: tuple[str, ...] = ()
    """The latest last."""
    closed: bool = False

    def veiled(self) -> Self:
        clues = {name: clue.veiled() for name, clue in self.clues.items() if clue.found}
        return self.but(account=(), places=dict.fromkeys(self.places, ""), clues=clues)

    def unturned(self) -> int:
        return sum((not clue.found) + (clue.status != "understood") + len(clue.more) for clue in self.clues.values())

    def sought(self, place: str) -> list[Clue]:
        """What a search there may still turn up, the easiest first."""
        left = (clue for clue in self.clues.values() if clue.status == "unfound" and place not in clue.overlooked)
        return sorted((clue for clue in left if place in clue.places), key=lambda clue: clue.places[place])

    def open_to(self, who: str, place: str) -> list[Clue]:
        """As `sought`, and then what only others have overlooked there."""
        left = (clue for clue in self.clues.values() if not clue.found and place in clue.overlooked)
        untried = (clue for clue in left if who not in clue.searchers.get(place, ()))
        return [*self.sought(place), *sorted(untried, key=lambda clue: clue.places[place])]


def places_in(state: State) -> list[str]:
    return list(dict.fromkeys((*state.zones, *state.part(Investigation).places)))


def keep(step: Step, clue: Clue) -> Clue:
    part = step.state.part(Investigation)
    step.put(part.but(clues={**part.clues, clue.name: clue}))
    return clue


def _names(state: State) -> Iterable[str]:
    return (name for who in state.present() for name in (who.name, who.stock))


def _sequel(layout: Layout, given: S, clues: Iterable[str], path: Path) -> S:
    """With every name spelled as it is where it is declared."""
    state, reveals, timers, foes = layout.state, [], {}, []
    for at, name in enumerate(given.reveals):
        with layout.at(*path, "reveals", at):
            reveals.append(exactly(name, (*clues, *_names(state)), "clue or combatant"))
    for name, rounds in given.timers.items():
        with layout.at(*path, "timers", name):
            timers[exactly(name, state.part(Timers).timers, "timer")] = rounds
    for at, name in enumerate(given.strips_fear):
        with layout.at(*path, "strips_fear", at):
            here = next((each for each in _names(state) if fold(each) == fold(name)), None)
            foes.append(here or stocked(layout, name))
    check_lines(layout, given.do, *path, "do")
    return given.but(reveals=tuple(reveals), timers=timers, strips_fear=tuple(foes))


def _clue(layout: Layout, block: ClueBlock, names: list[str], path: Path) -> Clue:
    places = {}
    for at, text in enumerate(block.places):
        with layout.at(*path, "places", at):
            name, difficulty = read_rated(text, 0)
            try:
                places[exactly(name, places_in(layout.state), "place")] = difficulty
            except Refusal as refusal:
                raise Refusal(refusal.code, f"{refusal.message} A place is a zone, or one of `places`.") from None

    ways_at = {}
    for name, ways in block.understand_at.items():
        with layout.at(*path, "understand_at", name):
            ways_at[exactly(name, places, "place of this clue")] = dict(map(read_way, ways))

    def sequel(key: str) -> Sequel:
        given = getattr(block, key)
        return _sequel(layout, Sequel(text=given) if isinstance(given, str) else given, names, (*path, key))

    more = (More(text=each) if isinstance(each, str) else each for each in block.more)
    return Clue(
        name=block.name,
        kind=block.kind,
        text=block.text,
        places=places,
        ways=dict(map(read_way, block.understand)),
        ways_at=ways_at,
        one_try=block.one_try,
        penalty=sequel("penalty"),
        more=tuple(_sequel(layout, each, names, (*path, "more", at)) for at, each in enumerate(more)),
        missed=sequel("missed"),
        puzzling=sequel("puzzling"),
        understood=sequel("understood"),
    )


@RULES.reads(InvestigationKeys)
def _read(layout: Layout, keys: InvestigationKeys) -> None:
    if not (keys.account or keys.places or keys.clues):
        return
    zones = {fold(name): name for name in layout.state.zones}
    blocks = by_name(
        layout, "places", (PlaceBlock(name=each) if isinstance(each, str) else each for each in keys.places)
    )
    part = Investigation(
        account=keys.account, places={zones.get(fold(name), name): each.text for name, each in blocks.items()}
    )
    layout.put(part)
    names = list(by_name(layout, "clues", keys.clues))
    clues = {block.name: _clue(layout, block, names, ("clues", at)) for at, block in enumerate(keys.clues)}
    layout.put(part.but(clues=clues))
