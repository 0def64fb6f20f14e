"""A stat block as it is filled in. The real block builds it after each change, and so gives every derived figure."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import akin, begins, fold, fold_key, name_of
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.system import System
from encounter_tui.engine.text import printable
from encounter_tui.engine.views.paper import Box, Listing, Table, note_on
from encounter_tui.engine.views.queries import Listed
from encounter_tui.prep.draft import with_key

_NUMBERED = re.compile(r"(.*?[^\s0-9])\s*([0-9]{1,4})%?")
_UNNAMED = "This hero"


@dataclass(frozen=True)
class Entry:
    """One thing on a list."""

    key: str
    at: int | str | None
    """Its place in a list, its name in a table, or None if the key holds nothing else."""
    text: str


def split_number(text: str) -> tuple[str, int | None]:
    """`No Mercy 2` as a name and a rank."""
    found = _NUMBERED.fullmatch(text.strip())
    return (found[1], int(found[2])) if found else (text.strip(), None)


class Filling:
    def __init__(self, system: System, shelf: Shelf, table: Mapping[str, Any]) -> None:
        """`table` is of the game's first cast. A new one has no name yet."""
        self._kind = next(iter(system.casts.values()))
        self._shelf = shelf
        self.original = dict(table)
        if (paper := system.paper(self._named(table), shelf)) is None:
            raise Refusal("not-now", f"{system.title} has no sheet to fill in.")
        self.paper = paper
        self._opened = with_key(paper.table, "name", stock.name_in(table))
        self._earlier: list[Table] = []
        self.figures: Mapping[str, str] = {}
        """As of the last table that could be built."""
        self._show(self._opened)

    # Building

    def _named(self, table: Mapping[str, Any]) -> Table:
        return with_key(table, "name", stock.name_in(table) or _UNNAMED)

    def built(self, table: Mapping[str, Any]) -> Combatant:
        return stock.built(conformed(self._named(table), self._kind), self._shelf)

    def _filed(self, table: Table) -> Table:
        """A present value that no longer fits, as under a lower maximum, goes."""
        filed = self.paper.filed(table)
        now, kept = stock.given(filed, "now"), dict[str, Any]()
        for key, value in now.items() if isinstance(now, dict) else ():
            with suppress(Refusal):
                self.built(with_key(filed, "now", {**kept, key: value}))
                kept[key] = value
        return with_key(filed, "now", kept or None)

    def _show(self, table: Table) -> None:
        self.table, self.problem = table, ""
        try:
            self.figures = self.paper.figures(self.built(self._filed(table)))
        except Refusal as refusal:
            self.problem = refusal.message

    def _change(self, table: Table) -> None:
        if table != self.table:
            self._earlier.append(self.table)
            self._show(table)

    def undo(self) -> bool:
        if undone := bool(self._earlier):
            self._show(self._earlier.pop())
        return undone

    @property
    def changed(self) -> bool:
        return self.table != self._opened

    def result(self) -> Table:
        """The stat block. Every key that can stay as it was written does."""
        if not self.name:
            raise Refusal("bad-name", "This sheet needs a name.")
        table = self._filed(self.table)
        who = self.built(table)
        untouched = self._filed(self._opened)
        for key in dict.fromkeys((*self.original, *table)):
            if key != "name" and stock.given(table, key) == stock.given(untouched, key):
                with suppress(Refusal):
                    if self.built(plainer := with_key(table, key, stock.given(self.original, key))) == who:
                        table = plainer
        first = [key for key in table if fold_key(key) == "name"]
        order = [*first, *self.original, *(box.path[0] for box in self._boxes()), *table]
        return {key: table[key] for key in order if key in table and table[key] not in ([], {})}

    def lacks(self) -> str:
        return self.paper.lacks(self.built(self._filed(self.table)))

    def _boxes(self) -> list[Box]:
        return [box for rows in (*self.paper.columns, *self.paper.lines) for row in rows for box in row.boxes]

    # The name and the boxes

    @property
    def name(self) -> str:
        return printable(str(stock.given(self.table, "name") or ""))

    def rename(self, text: str) -> None:
        self._change(with_key(self.table, "name", name_of(text) if text.strip() else ""))

    def value(self, box: Box) -> Any:
        return _at(self.table, box.path)

    def put(self, box: Box, number: float | None) -> None:
        if number is not None and not box.low <= number <= box.high:
            raise Refusal("out-of-range", f"This must be from {box.low} to {box.high}, not {number}.")
        self._change(_with(self.table, box.path, number))

    # The lists

    def entries(self, listing: Listing) -> list[Entry]:
        found = []
        for key in dict.fromkeys(filter(None, (listing.key, listing.own))):
            value = stock.given(self.table, key)
            if listing.rated:
                found += [Entry(key, name, printable(f"{name} {number}")) for name, number in (value or {}).items()]
            elif listing.single:
                found += [Entry(key, None, _worded(value))] if value else []
            else:
                found += [Entry(key, at, _worded(item)) for at, item in enumerate(stock.as_list(value))]
        return found

    def note(self, entry: Entry) -> str:
        return self.figures.get(note_on(entry.key, entry.text), "")

    def matches(self, listing: Listing, typed: str) -> list[Listed]:
        """The choices that a few letters may mean, the likeliest first."""
        name, number = split_number(typed)
        if not (wanted := fold(name)):
            return []
        usable = (each for each in listing.choices if number is None or each.ranks or listing.rated)
        found = [each for each in usable if fold(each.name).startswith(wanted) or begins(each.name, name)]
        return sorted(found, key=lambda each: (fold(each.name) != wanted, not fold(each.name).startswith(wanted)))

    def nearest(self, listing: Listing, typed: str) -> Listed | None:
        """For a bare name that matches nothing."""
        name, number = split_number(typed)
        if "," in name or not fold(name) or self.matches(listing, typed):
            return None
        usable = {each.name: each for each in listing.choices if number is None or each.ranks or listing.rated}
        return usable.get(akin(name, usable) or "")

    def enter(self, listing: Listing, typed: str, choice: Listed | None) -> None:
        """Adds a choice, with any number that was typed; or with none, the text itself. It replaces its namesake."""
        name, number = split_number(typed)
        if not (choice or listing.own):
            mend = f"The nearest is {near.name}." if (near := self.nearest(listing, typed)) else "Try fewer letters."
            raise Refusal("unknown-name", f'The library has no "{typed.strip()}". {mend}')
        key = listing.key if choice else listing.own
        if listing.rated:
            name = choice.name if choice else name
            if number is None:
                raise Refusal("bad-value", f"Put its number after it, like {name} 12.")
            table = _with(self.table, (key, name), number)
        else:
            item: Any = (f"{choice.name} {number or 1}" if choice.ranks else choice.name) if choice else None
            item = item or listing.read(typed.strip())
            items = stock.as_list(stock.given(self.table, key))
            names = [fold(split_number(_worded(each))[0]) for each in (*items, item)]
            at = names.index(names[-1])
            if choice and choice.ranks and at < len(items) and isinstance(items[at], dict):
                item = with_key(items[at], "rank", number or 1)
            table = with_key(self.table, key, item if listing.single else [*items[:at], item, *items[at + 1 :]])
        if not self.problem:
            self.built(self._filed(table))  # refused while it can still be mended
        self._change(table)

    def remove(self, entry: Entry) -> None:
        if isinstance(entry.at, int):
            items = stock.as_list(stock.given(self.table, entry.key))
            self._change(with_key(self.table, entry.key, [*items[: entry.at], *items[entry.at + 1 :]]))
        else:
            self._change(_with(self.table, (entry.key,) if entry.at is None else (entry.key, entry.at), None))


def _worded(item: Any) -> str:
    if not isinstance(item, dict):
        return printable(str(item))
    rank = stock.given(item, "rank")
    return (stock.name_in(item) or "own") + (printable(f" {rank}") if rank else "")


def _at(table: Any, path: Sequence[str]) -> Any:
    for key in path:
        table = stock.given(table, key) if isinstance(table, dict) else None
    return table


def _with(table: Mapping[str, Any], path: Sequence[str], value: Any) -> Table:
    """None takes the value out, and with it any table that it leaves empty."""
    if len(path) > 1:
        value = _with(stock.given(table, path[0]) or {}, path[1:], value) or None
    return with_key(table, path[0], value)
