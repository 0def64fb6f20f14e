"""Finds figures by their labels: each after its own, or a row of figures under a row of labels."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

NONE = r"(?:-{1,2}(?![0-9])|n/a\b|none\b|nil\b)"
_GAP = r"[\s|:=.,;/]{0,8}+"
_LEAD = re.compile(r"[\s|:=.]{0,40}+(?:- (?=[0-9]))?")
_CAPTION = re.compile(r"[\s|]{0,8}+(?:(?:rolls?|dice|averages?|avg|scores?|values?|ratings?)\b)?[\s|:.]{0,8}+", re.I)
_BETWEEN = re.compile(r"[\s|,;]{0,8}+")
_WORD = re.compile(r"[^\W\d][\w/]{0,20}+|[?*]")


class Run(NamedTuple):
    """Labels that stand together, with what is given for each."""

    start: int
    end: int
    values: dict[str, list[str]]
    """By key: one for each row of figures, and none for a label that has lost its figure."""


def is_none(value: str) -> bool:
    return bool(re.fullmatch(NONE, value, re.IGNORECASE))


class Labels:
    def __init__(self, spellings: Mapping[str, str], value: str, *, unless_after: str = "", more: str = "") -> None:
        """`spellings` has a pattern for each key. A row in which `more` is found may have another under it."""
        self._keys = list(spellings)
        names = "|".join(f"({pattern})" for pattern in spellings.values())
        barred = f"(?<!{unless_after})" if unless_after else ""
        self._label = re.compile(rf"(?<![\w'-]){barred}(?:{names})(?![^\W\d]|')", re.IGNORECASE)
        self._next = re.compile(rf"{_GAP}(?:{names})(?![^\W\d]|')", re.IGNORECASE)
        self._value = re.compile(rf"(?:{value})(?![\w%§])|{NONE}", re.IGNORECASE)
        self._more = re.compile(more, re.IGNORECASE) if more else None

    def runs(self, text: str) -> Iterator[Run]:
        at = 0
        while first := self._label.search(text, at):
            keys, at = [self._key(first)], first.end()
            while (label := self._next.match(text, at)) and self._key(label) not in keys:
                keys, at = [*keys, self._key(label)], label.end()
            row, end = self._row(text, at, len(keys), _LEAD if len(keys) == 1 else _CAPTION)
            if len(row) == len(keys):
                rows = [row]
                if self._more and any(map(self._more.search, row)):
                    under, further = self._row(text, end, len(keys), _CAPTION)
                    rows, end = ([row, under], further) if len(under) == len(keys) else (rows, end)
                yield Run(first.start(), end, {key: [each[n] for each in rows] for n, key in enumerate(keys)})
                at = end
            elif len(keys) > 1 and (lone := self._lone(text, at)):
                yield Run(first.start(), lone.end(), {key: [] for key in keys} | {keys[-1]: [lone[0]]})
                at = lone.end()

    def count(self, text: str) -> int:
        return len(self._label.findall(text))

    def _key(self, label: re.Match[str]) -> str:
        return self._keys[(label.lastindex or 1) - 1]

    def _lone(self, text: str, at: int) -> re.Match[str] | None:
        """The one figure beside the last label, where those before it have lost their dashes."""
        found = self._value.match(text, _after(_LEAD, text, at))
        if not found or "\n" in text[at : found.start()]:
            return None
        return None if self._value.match(text, _after(_BETWEEN, text, found.end())) else found

    def _row(self, text: str, at: int, wanted: int, lead: re.Pattern[str]) -> tuple[list[str], int]:
        """A word may stand for a figure, in a row that is mostly figures."""
        row: list[str] = []
        words = 0
        while len(row) < wanted:
            start = _after(_BETWEEN if row else lead, text, at)
            found = self._value.match(text, start)
            if not found and 2 * (words + 1) < wanted and not self._label.match(text, start):
                # The first word of the next line would hide a figure that is missing.
                found = None if row and "\n" in text[at:start] else _WORD.match(text, start)
                words += 1
            if not found:
                break
            row, at = [*row, found[0]], found.end()
        return row, at


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
