"""A file's tables as they were typed, each value knowing its place, so that a renamed key keeps its line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Path, fields_of
from encounter_tui.engine.names import fold_key


@dataclass
class Typed:
    value: Any
    """A plain value, a list of Typed, or a table of them."""
    place: Path
    advice: str = ""
    """What to say if the reader refuses it."""

    @classmethod
    def of(cls, raw: Any, place: Path = ()) -> "Typed":
        if isinstance(raw, dict):
            return cls({key: cls.of(item, (*place, key)) for key, item in raw.items()}, place)
        if isinstance(raw, list):
            return cls([cls.of(item, (*place, at)) for at, item in enumerate(raw)], place)
        return cls(raw, place)

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def text(self) -> str:
        """Its words, if it is a string that is short enough to search."""
        return self.value.strip() if isinstance(self.value, str) and len(self.value) <= 400 else ""

    @property
    def items(self) -> "list[Typed]":
        return self.value if isinstance(self.value, list) else [self]

    def become(self, raw: Any) -> None:
        self.value = Typed.of(raw, self.place).value

    def plain(self) -> Any:
        if self.is_table:
            return {key: item.plain() for key, item in self.value.items()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value

    def walk(self, path: Path = ()) -> "Iterator[tuple[Path, Typed]]":
        """Every value, by the path that it now has, with the keys folded."""
        yield path, self
        if self.is_table:
            for key, item in self.value.items():
                yield from item.walk((*path, fold_key(key)))
        elif isinstance(self.value, list):
            for at, item in enumerate(self.value):
                yield from item.walk((*path, at))

    def worded(self) -> str:
        if self.is_table:
            return ", ".join(f"{key} {item.worded()}" for key, item in self.value.items())
        return ", ".join(item.worded() for item in self.value) if isinstance(self.value, list) else str(self.value)


class Sheet:
    """One table, being put into our words. A key that is already ours is never renamed.

    `words` are other people's, with spaces between. One that cannot be taken stays, for the reader to refuse.
    """

    def __init__(self, table: Typed, ours: type[Record] | Iterable[str] = ()) -> None:
        self.table = table
        self.values: dict[str, Typed] = table.value
        self.ours = set(fields_of(ours) if isinstance(ours, type) else map(fold_key, ours))

    def key(self, name: str) -> str | None:
        return next((key for key in self.values if fold_key(key) == fold_key(name)), None)

    def get(self, name: str) -> Typed | None:
        return None if (key := self.key(name)) is None else self.values[key]

    def pop(self, name: str) -> Typed | None:
        return None if (key := self.key(name)) is None else self.values.pop(key)

    def strange(self, words: str | None = None) -> list[str]:
        """The keys that are not ours: all, or those among the words."""
        keys = [key for key in self.values if fold_key(key) not in self.ours]
        return keys if words is None else [key for key in keys if fold_key(key) in _folded(words)]

    def default(self, key: str, raw: Any) -> None:
        if self.get(key) is None:
            self.values[key] = Typed.of(raw, self.table.place)

    def inner(self, key: str, ours: type[Record] | Iterable[str] = ()) -> "Sheet | None":
        found = self.get(key)
        return Sheet(found, ours) if found and found.is_table else None

    def each(self, key: str, ours: type[Record] | Iterable[str] = ()) -> "list[Sheet]":
        found = self.get(key)
        return [Sheet(item, ours) for item in (found.items if found else ()) if item.is_table]

    def move(self, key: str, to: "Sheet", name: str) -> None:
        if (there := to.key(name)) is None:
            to.values[name] = self.values.pop(key)
        else:
            other = to.values[there].place[-1:] or (name,)
            self.values[key].advice = f'"{key}" and "{other[0]}" are the same thing here. Keep one.'

    def rename(self, words: Mapping[str, str]) -> None:
        for name, others in words.items():
            for key in self.strange(others) if fold_key(name) in self.ours else ():
                self.move(key, self, name)

    def gather(self, into: str, words: Mapping[str, str]) -> None:
        """Loose keys go into the table that they belong in, such as `brawn` into `attributes`."""
        for name, others in words.items():
            for key in self.strange(f"{name} {others}"):
                if self.get(into) is None:
                    self.values[into] = Typed({}, self.values[key].place)
                if inner := self.inner(into):
                    self.move(key, inner, name)

    def spill(self, words: str) -> None:
        """The keys of a table that only groups them, such as `stats`, come out of it."""
        for key in self.strange(words):
            if self.values[key].is_table:
                self.open(key)

    def open(self, key: str) -> None:
        inner = self.values[key]
        if clash := next((name for name in inner.value if name != key and self.get(name)), None):
            inner.advice = f'"{clash}" is given both inside "{key}" and beside it. Keep one.'
        else:
            self.values.update(self.values.pop(key).value)

    def add(self, into: str, items: Iterable[Typed]) -> None:
        if items := list(items):
            old = self.get(into)
            self.values[self.key(into) or into] = Typed([*(old.items if old else ()), *items], (old or items[0]).place)

    def extend(self, into: str, words: str) -> None:
        """Lists of one meaning are joined."""
        for key in self.strange(words):
            self.add(into, listed(self.values.pop(key)))

    def note(self, words: str, into: str = "notes", *, labelled: bool = True) -> None:
        """What no rule reads is kept as a line of text."""
        for key in self.strange(words):
            found, label = self.values.pop(key), key.replace("_", " ")
            label = label.upper() if len(label) <= 2 else label[0].upper() + label[1:]
            lines = [f"{label}: {found.worded()}"] if labelled else [item.worded() for item in found.items]
            self.add(into, (Typed(line, found.place) for line in lines if found.worded()))

    def respell(self, key: str, words: Mapping[str, str]) -> None:
        """A value in other words, such as `enemy` for the side `foes`."""
        if found := self.get(key):
            found.value = meant(found.text, words) or found.value

    def point(self, advice: Mapping[str, str]) -> None:
        for words, text in advice.items():
            for key in self.strange(words):
                self.values[key].advice = self.values[key].advice or f'Unknown key "{key}". {text}'

    def tabulate(self, key: str, rating: str) -> None:
        """Skills as a list of `Sword 40%`, as one such line, or as tables with a name each, become one table."""
        if (found := self.get(key)) is None or found.is_table:
            return
        table: dict[str, Typed] = {}
        for item in found.items:
            if item.is_table and (name := Sheet(item).get("name")) and name.text and name.text not in table:
                table[name.text] = Typed({k: v for k, v in item.value.items() if v is not name}, item.place)
                continue
            for part in parts(item.text) or [""]:
                said = re.fullmatch(rf"(\D+?)[\s:=(-]*({rating})\)?", part)
                if not said or said[1] in table:
                    return
                table[said[1]] = Typed(said[2], item.place)
        found.value = table

    def unwrap(self, key: str, words: str) -> None:
        """In a table of ratings, `{ level = 14 }` is 14."""
        for item in inner.values.values() if (inner := self.inner(key)) else ():
            if item.is_table and len(item.value) == 1 and (only := Sheet(item).strange(words)):
                item.value = item.value[only[0]].value

    def read_lines(self, key: str, read: Callable[[str], Any]) -> None:
        """Each line of text in a list becomes what `read` makes of it, if it makes anything."""
        for item in found.items if (found := self.get(key)) else ():
            if item.text and (made := read(item.text)):
                item.become(made)


@lru_cache(maxsize=512)
def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold_key, words.split()))


def meant(text: str, words: Mapping[str, str]) -> str | None:
    return next((name for name, others in words.items() if fold_key(text) in _folded(others)), None)


def parts(text: str) -> list[str]:
    """What stands between the commas, but for those in brackets."""
    return [part.strip() for part in re.split(r"[,;](?![^()]*\))", text) if part.strip()]


def listed(found: Typed) -> list[Typed]:
    """A list's items. `[heroes.Mira]` and `[heroes.Tor]` are a list too, of tables that their headings name."""
    if not (found.is_table and found.value and all(item.is_table for item in found.value.values())):
        return found.items
    for key, item in found.value.items():
        # A heading has been put into lower case by now.
        Sheet(item).default("name", key.replace("_", " ").title() if key.islower() else key)
    return list(found.value.values())
