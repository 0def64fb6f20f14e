"""A party file, changed one member at a time. Its comments, and everyone else in it, stay as they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Party, collections_of
from encounter_tui.engine.files.stock import Raw
from encounter_tui.engine.files.typed import Sheet, Typed
from encounter_tui.engine.names import fold
from encounter_tui.engine.system import System
from encounter_tui.store import parties
from encounter_tui.store.text import guessing, tidy, toml
from encounter_tui.store.writing import write_text

if TYPE_CHECKING:
    from encounter_tui.store.text.amending import Amendment


@dataclass(frozen=True)
class Members:
    """The file is read afresh for each change, and exists only while it has someone in it."""

    path: Path
    system: System
    library: Shelf

    @property
    def cast(self) -> str:
        return next(iter(self.system.casts))

    def party(self) -> Party:
        return parties.read(self.path, self.system, self.library) if self.path.exists() else {}

    def shelf(self) -> Shelf:
        party = self.party()
        return stock.Stacked(self.library, {key: party.get(key, ()) for key in collections_of(self.system)})

    def tables(self) -> list[dict[str, Any]]:
        """Each member's whole stat block."""
        drawn = (stock.drawn_on(table, self.cast, self.library) for table in self.party().get(self.cast, ()))
        return [{"name": stock.name_in(table), **stock.without(table, "name", "from")} for table in drawn]

    def add(self, tables: Iterable[Raw]) -> None:
        new = list(map(_plain, tables))
        self._check_names(new)
        if not self.path.exists():
            self._write(tidy.dumps({"system": self.system.name, self.cast: new}), overwrite=False)
            return
        file = _amendment(self._document())
        for table in new:
            file.add(self.cast, table)
        self._write(file.text())

    def change(self, old: Raw, new: Raw) -> None:
        name = stock.name_in(old)
        self._check_names([new], but=name)
        file, typed = _amendment(document := self._document()), self._place(document, name)
        if not file.is_table(typed):
            file.drop(typed.place)
            file.add(self.cast, _plain(new))
        elif Sheet(typed).get("from"):
            file.rewrite(typed, _plain(new))
        else:
            # Where the file's own words cannot be changed one by one, the member is written out afresh.
            file.change(typed, old, new)
            if self._reads_back(text := file.text(), new):
                self._write(text)
                return
            file = _amendment(document)
            file.rewrite(typed, _plain(new))
        self._write(file.text())

    def remove(self, name: str) -> None:
        file = _amendment(document := self._document())
        file.drop(self._place(document, name).place)
        self._write(file.text())

    def _document(self) -> toml.Document:
        return guessing.read(self.path, self.system.name, self.library, scene=False)

    def _place(self, document: toml.Document, name: str) -> Typed:
        top = Sheet(document.typed or Typed.of(document.tables))
        for item in (item for key in (self.cast, "heroes") if (found := top.get(key)) for item in found.items):
            if fold(stock.name_in(item.plain()) if item.is_table else item.text) == fold(name):
                return item
        raise Refusal("in-party", f"{name} comes from another party that {self.path.name} names. Open that one.")

    def _check_names(self, new: Iterable[Raw], but: str = "") -> None:
        taken = {fold(table["name"]) for table in self.tables()} - {fold(but)}
        for name in map(stock.name_in, new):
            if fold(name) in taken:
                raise Refusal("name-taken", f'"{name}" is already in the party. Choose another name.')
            taken.add(fold(name))

    def _checked(self, text: str) -> Party:
        document = guessing.understood(toml.parse(text, str(self.path)), self.system.name, self.library, scene=False)
        return parties.checked(document, self.path, self.system, self.library)

    def _reads_back(self, text: str, new: Raw) -> bool:
        try:
            return _plain(new) in map(_plain, self._checked(text)[self.cast])
        except Refusal:
            return False

    def _write(self, text: str, *, overwrite: bool = True) -> None:
        self._checked(text)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal("cannot-write", f"{self.path} cannot be written: {error.strerror}.") from None
        write_text(self.path, text, overwrite=overwrite)


def _plain(table: Raw) -> dict[str, Any]:
    """Whoever names no side in a party file is a hero."""
    return {key: value for key, value in table.items() if (key, value) != ("side", "heroes")}


def _amendment(document: toml.Document) -> "Amendment":
    from encounter_tui.store.text.amending import Amendment  # slow to import

    return Amendment(document)
