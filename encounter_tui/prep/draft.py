"""An encounter being built: a file's tables, changed a step at a time and laid out by the real loader."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Party, collections_of, top_keys
from encounter_tui.engine.files.stock import Raw, as_list, given, name_in
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.state import State
from encounter_tui.engine.system import System
from encounter_tui.prep.references import retargeted
from encounter_tui.store import campaigns, encounters, parties
from encounter_tui.store.text import tidy, toml

_FIRST = ("title", "system", "summary", "party", "absent", "options", "zones")


@dataclass(frozen=True)
class Entry:
    """A stat block: the file's own at place `at`, or the party's, or the party's as the file amends it."""

    cast: str
    at: int | None
    own: Raw
    under: Raw
    """What the party or the library gives."""
    in_party: bool = False

    @cached_property
    def whole(self) -> dict[str, Any]:
        return stock.overlaid(self.under, self.own)

    @property
    def name(self) -> str:
        return name_in(self.whole)

    @property
    def count(self) -> int:
        return int(number) if re.fullmatch("[0-9]{1,4}", number := str(given(self.whole, "count"))) else 1


@dataclass(frozen=True)
class Draft:
    system: System
    tables: dict[str, Any]
    library: Shelf
    path: Path | None = None

    @classmethod
    def new(cls, system: System) -> Self:
        return cls(system, {"system": system.name}, encounters.FileShelf(system.name))

    @classmethod
    def of(cls, path: Path) -> Self:
        """A file that loads, with its keys as the builder spells them."""
        document = encounters.understood(toml.read(path))
        encounters.laid_out(document, path)
        if campaigns.is_campaign(document.tables):
            raise Refusal("is-a-campaign", f"{path} is a campaign. Build its scenes one by one, and edit it as a file.")
        system = parties.system_of(document)
        tables = {top_keys(system)[fold_key(key)]: value for key, value in document.tables.items()}
        for key in tables.keys() & {"zones", *system.casts}:
            tables[key] = [{"name": item} if isinstance(item, str) else item for item in as_list(tables[key])]
        draft = cls(system, stock.without(tables, "heroes"), encounters.FileShelf(system.name), path)
        return draft.with_heroes(map(str, as_list(tables.get("heroes"))))

    # As it stands

    @property
    def title(self) -> str:
        return str(self.tables.get("title") or self.place.stem)

    @property
    def place(self) -> Path:
        return self.path or Path("untitled.toml")

    @cached_property
    def text(self) -> str:
        keys = sorted(self.tables, key=lambda key: _FIRST.index(key) if key in _FIRST else len(_FIRST))
        return tidy.dumps({key: self.tables[key] for key in keys if self.tables[key] not in ([], {})})

    @cached_property
    def outcome(self) -> State | list[str]:
        """The scene, or every problem."""
        try:
            return encounters.laid_out(toml.parse(self.text, ""), self.place)
        except Refusal as refusal:
            return [re.sub(r"^:[0-9]+: ", "", line) for line in refusal.message.split("\n")]

    @property
    def problems(self) -> list[str]:
        return self.outcome if isinstance(self.outcome, list) else []

    def scene(self) -> State:
        if isinstance(self.outcome, list):
            raise Refusal("bad-file", "\n".join(self.outcome))
        return self.outcome

    @cached_property
    def party(self) -> Party:
        with suppress(Refusal):  # it is among the problems
            return parties.named_by(toml.Document("", "", self.tables), self.place, self.system, self.library)
        return {}

    @cached_property
    def shelf(self) -> Shelf:
        keys = collections_of(self.system)
        return stock.Stacked(self.library, {key: [*self.party.get(key, ()), *self.listed(key)] for key in keys})

    def listed(self, key: str) -> list[Any]:
        return as_list(self.tables.get(key))

    @property
    def zones(self) -> list[str]:
        return [name_in(zone) for zone in self.listed("zones")]

    @cached_property
    def entries(self) -> list[Entry]:
        """In the order in which they are laid out."""
        absent = {fold(str(name)) for name in self.listed("absent")}
        members = {
            (cast, fold(name_in(table))): Entry(cast, None, {}, self._drawn(table, cast), in_party=True)
            for cast in self.system.casts
            for table in self.party.get(cast, ())
        }
        own = []
        for cast in (key for key in self.tables if key in self.system.casts):
            for at, table in enumerate(self.listed(cast)):
                if member := members.get(key := (cast, fold(name_in(table)))):
                    members[key] = replace(member, at=at, own=table)
                else:
                    own.append(Entry(cast, at, table, self._under(table, cast)))
        return [*(member for key, member in members.items() if key[1] not in absent), *own]

    def _under(self, table: Raw, cast: str) -> Raw:
        if source := given(table, "from"):
            return stock.without(self._drawn({"from": source}, cast), "from")
        return stock.without(stock.prepared(table, cast, self.library), *table)

    def _drawn(self, table: Raw, cast: str) -> Raw:
        with suppress(Refusal):
            return stock.drawn_on(table, cast, self.library)
        return table

    # Changes

    def but(self, **tables: Any) -> Self:
        return replace(self, tables={**self.tables, **tables})

    def moved(self, path: Path) -> Self:
        """To be kept in another place, from where the party must still be found."""
        draft = replace(self, path=path)
        return draft.but(party=_lone([draft.party_name(each) for each in self.party_paths()]))

    def party_paths(self) -> list[Path]:
        return [parties.find(str(name), self.place.parent) for name in self.listed("party")]

    def party_name(self, path: Path) -> str:
        with suppress(Refusal):
            if parties.find(path.stem, self.place.parent).resolve() == path.resolve():
                return path.stem
        with suppress(ValueError):  # on Windows, no way leads from one drive to another
            return Path(os.path.relpath(path.resolve(), self.place.parent.resolve())).as_posix()
        return path.resolve().as_posix()

    def with_party(self, path: Path) -> Self:
        """In place of any other party. The file's amendments go with the members that they amended."""
        coming = parties.read(path, self.system, self.library)
        names = {fold(name_in(table)) for cast in self.system.casts for table in coming[cast]}
        gone = {fold(name_in(table)) for cast in self.system.casts for table in self.party.get(cast, ())} - names
        casts = {
            cast: [table for table in self.listed(cast) if fold(name_in(table)) not in gone]
            for cast in self.system.casts
        }
        return self.but(party=self.party_name(path), absent=[], **casts)

    def with_heroes(self, names: Iterable[str]) -> Self:
        cast = next(iter(self.system.casts))
        return self.but(**{cast: [*map(stock.hero_named, names), *self.listed(cast)]})

    def with_blocks(self, blocks: Iterable[tuple[str, Raw]]) -> Self:
        tables = dict(self.tables)
        for cast, table in blocks:
            tables[cast] = [*as_list(tables.get(cast)), table]
        return replace(self, tables=tables)

    def drawing(self, cast: str, name: str, count: int, zone: str | None) -> Self:
        """With more of a library's creature. Those that are just like some already here join them."""
        table = {"from": name, **({"zone": zone} if zone else {})}
        for entry in self.entries:
            if entry.cast == cast and stock.without(entry.own, "count") == table:
                return self.amended(entry, {**entry.whole, "count": entry.count + count})
        return self.with_blocks([(cast, {"from": name, **({"count": count} if count != 1 else {}), **table})])

    def amended(self, entry: Entry, whole: Raw) -> Self:
        """Keeps only what differs from the party's or the library's."""
        own = _difference(whole, entry.under if entry.in_party or given(entry.own, "from") else {})
        if entry.in_party and fold(name_in(whole)) != fold(entry.name):
            raise Refusal("in-party", f"{entry.name} is named in the party file. Change the name there.")
        own = {"name": entry.name, **own} if entry.in_party else own
        tables = self.listed(entry.cast)
        at = len(tables) if entry.at is None else entry.at
        kept = [] if entry.in_party and len(own) == 1 else [own]
        draft = self.but(**{entry.cast: [*tables[:at], *kept, *tables[at + 1 :]]})
        return draft._renamed("combatant", entry.name, name_in(whole) or entry.name)

    def without(self, entry: Entry) -> Self:
        draft = self.but(**{entry.cast: [table for at, table in enumerate(self.listed(entry.cast)) if at != entry.at]})
        draft = draft.but(absent=[*self.listed("absent"), entry.name]) if entry.in_party else draft
        return draft._renamed("combatant", entry.name, None)

    def with_zones(self, names: Iterable[str], beside: str | None) -> Self:
        """A line of zones, the first of them next to `beside`."""
        zones = self.listed("zones")[:]
        for name in names:
            if fold(name) in (fold(name_in(zone)) for zone in zones):
                raise Refusal("name-taken", f'There is already a zone "{name}". Choose another name.')
            zones.append({"name": name, **({"adjacent": [beside]} if beside else {})})
            beside = name
        return self.but(zones=zones)

    def with_zone(self, at: int, table: Raw | None) -> Self:
        """None takes the zone away. Whatever names it follows."""
        zones = self.listed("zones")
        draft = self.but(zones=[*zones[:at], *([] if table is None else [table]), *zones[at + 1 :]])
        return draft._renamed("zone", self.zones[at], None if table is None else name_in(table))

    def neighbours(self, name: str) -> list[str]:
        links = {(fold(name_in(zone)), fold(str(near))) for zone in self.listed("zones") for near in _adjacent(zone)}
        return [other for other in self.zones if {(fold(name), fold(other)), (fold(other), fold(name))} & links]

    def toggled(self, one: str, other: str) -> Self:
        """With two zones joined, or parted if they were."""
        joined, pair = other in self.neighbours(one), {fold(one), fold(other)}

        def relinked(zone: Raw) -> Raw:
            kept = [near for near in _adjacent(zone) if {fold(name_in(zone)), fold(str(near))} != pair]
            kept += [other] if name_in(zone) == one and not joined else []
            return with_key(zone, "adjacent", kept or None)

        return self.but(zones=[relinked(zone) for zone in self.listed("zones")])

    def _renamed(self, what: str, old: str, new: str | None) -> Self:
        if old == new or (what == "combatant" and any(fold(entry.name) == fold(old) for entry in self.entries)):
            return self
        return replace(self, tables=retargeted(self.system, self.tables, what, old, new))


def with_key(table: Raw, key: str, value: Any) -> dict[str, Any]:
    """The table with a value set where it stood, however its key was spelled. None takes it out."""
    typed = next((each for each in table if fold_key(each) == fold_key(key)), key)
    return stock.without(table, key) if value is None else {**table, typed: value}


def _difference(whole: Raw, under: Raw) -> dict[str, Any]:
    own = {}
    for key, value in whole.items():
        if value != (base := given(under, key)) and not (fold_key(key) == "count" and value == 1 and base is None):
            own[key] = _difference(value, base) if isinstance(value, dict) and isinstance(base, dict) else value
    first = [key for key in own if fold_key(key) in ("name", "from")]
    return {key: own[key] for key in (*first, *own)}


def _adjacent(zone: Raw) -> list[Any]:
    return as_list(given(zone, "adjacent"))


def _lone(names: list[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else names
