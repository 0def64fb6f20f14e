"""Making what was imported or pasted into a stat block that a file may hold."""

from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.conform import Conformer, Problem
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import StatBlock


def problems_in(table: dict[str, Any], kind: type[StatBlock], shelf: Shelf) -> list[Problem]:
    """What would keep it from being read and built: one problem for each place."""
    conformer = Conformer()
    if (block := conformer.record(table, kind)) and not conformer.problems:
        with conformer.at():
            block.build(shelf)
    return list({problem.path: problem for problem in conformer.problems}.values())


class Names:
    """Gives out names that differ, and are short enough for a file."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(fold, taken))
        self._next: dict[str, int] = {}

    def new(self, name: str) -> str:
        found = name = name[: limits.NAME - 7].strip()
        while fold(found) in self._taken:
            self._next[name] = self._next.get(name, 1) + 1
            found = f"{name} ({self._next[name]})"
        self._taken.add(fold(found))
        return found


def unique(name: str, taken: Iterable[str]) -> str:
    return Names(taken).new(name)
