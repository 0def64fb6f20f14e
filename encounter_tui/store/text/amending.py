"""Changes values in a TOML file, and leaves its comments and its layout as they are."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from encounter_tui.engine.conform import Path
from encounter_tui.engine.files.typed import Sheet, Typed
from encounter_tui.store.text import tidy, toml

_GONE = "#\0"
"""Marks a heading to be cut from the text. No file can hold it."""


class Amendment:
    """Places are those of the file as it was read, so whatever is taken out goes only at the end."""

    def __init__(self, document: toml.Document) -> None:
        try:
            self._file = tomlkit.parse(document.text if document.text.endswith("\n") else f"{document.text}\n")
        except TOMLKitError as error:
            line = getattr(error, "line", 1)
            raise toml.BadFile(
                f"{document.name}:{line}: This cannot be updated in place. Write it more plainly."
            ) from None
        self._dropped: list[Path] = []
        self._added: list[tuple[str, Mapping[str, Any]]] = []

    def _at(self, place: Path) -> Any:
        found: Any = self._file
        for part in place:
            found = found[part]
        return found

    def is_table(self, typed: Typed) -> bool:
        return typed.is_table and isinstance(self._at(typed.place), dict)

    def change(self, typed: Typed, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        """Touches only what differs between `old`, which this table was read as, and `new`."""
        for key in dict.fromkeys((*new, *old)):
            was, now, found = old.get(key), new.get(key), Sheet(typed).get(key)
            if was == now:
                continue
            if found is None or len(found.place) <= len(typed.place):
                if isinstance(was, dict) and isinstance(now, dict):
                    now = {name: value for name, value in now.items() if was.get(name) != value}
                if now is not None:
                    self._set((*typed.place, key), now)
            elif now is None:
                self.drop(found.place)
            elif not self._change_within(found, was, now):
                self._set(found.place, now)

    def _change_within(self, typed: Typed, old: Any, new: Any) -> bool:
        if isinstance(old, dict) and isinstance(new, dict) and self.is_table(typed):
            self.change(typed, old, new)
            return True
        there = self._at(typed.place)
        if not (isinstance(old, list) and isinstance(new, list) and isinstance(there, list) and len(there) == len(old)):
            return False
        if len(old) == len(new):
            for at, (item, was, now) in enumerate(zip(typed.items, old, new, strict=False)):
                if was != now and not (_alike(was, now) and self._change_within(item, was, now)):
                    there[at] = _item(now, there)
            return True
        more = list(new)
        for at, was in enumerate(old):
            if more and more[0] == was:
                del more[0]
            else:
                self.drop((*typed.place, at))
        for now in more:
            there.append(_item(now, there))
        return True

    def rewrite(self, typed: Typed, new: Mapping[str, Any]) -> None:
        """Gives a table these keys and no others."""
        there = self._at(typed.place)
        self._dropped += [(*typed.place, key) for key in there if key not in new]
        for key, value in new.items():
            if there.get(key) != value:
                self._set((*typed.place, key), value)

    def _set(self, place: Path, value: Any) -> None:
        table, key = self._at(place[:-1]), str(place[-1])
        if isinstance(table, InlineTable):
            table[key] = tomlkit.value(tidy.inline(value))
            return
        # Remarks at the end of a table are about the next one, so a new key goes above them.
        body = table.value.body if isinstance(table, Table) and key not in table else []
        tail: list[Any] = []
        while body and isinstance(body[-1][1], Comment | Whitespace):
            tail.insert(0, body.pop())
        table[key] = tomlkit.value(tidy.pair("k", value).removeprefix("k = "))
        body += tail

    def drop(self, place: Path) -> None:
        self._dropped.append(place)

    def add(self, key: str, table: Mapping[str, Any]) -> None:
        """One more under a key at the top of the file."""
        self._added.append((key, table))

    def text(self) -> str:
        for *within, last in sorted(set(self._dropped), key=lambda place: (len(place), _index(place)), reverse=True):
            _take_out(self._at(tuple(within)), last)
        headed: dict[str, list[Mapping[str, Any]]] = {}
        for key, table in self._added:
            if isinstance(there := self._file.get(key), Array):
                there.append(_item(table, there))
            else:
                headed.setdefault(key, []).append(table)
        text = re.sub(f".*{_GONE}\n", "", tomlkit.dumps(self._file))
        return f"{text.rstrip()}\n\n{tidy.dumps(headed)}".lstrip() if headed else text


def _take_out(parent: Any, key: str | int) -> None:
    """A table with a heading is only emptied, since the remarks at its end are about the next one."""
    item = parent[key]
    if isinstance(item, AoT):
        for at in range(len(item)):
            _take_out(item, at)
    elif isinstance(item, Table) and (isinstance(parent, AoT) or not item.is_super_table()):
        for inner in list(item):
            _take_out(item, inner)
        item.trivia.comment = _GONE
    else:
        del parent[key]


def _index(place: Path) -> int:
    return place[-1] if isinstance(place[-1], int) else 0


def _alike(old: object, new: object) -> bool:
    return isinstance(old, dict) and isinstance(new, dict) and old.get("name") == new.get("name")


def _item(value: Any, there: object) -> Any:
    return value if isinstance(there, AoT) else tomlkit.value(tidy.inline(value))
