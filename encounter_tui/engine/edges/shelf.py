"""What rules may look up beyond the state. The table brings it, so that no rule opens a file."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import State


class Shelf(Protocol):
    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        """The library's raw tables of one kind, such as `combatants`, by name."""

    def scenes(self) -> Sequence[str]:
        """The names of the bundled encounters of this game."""

    def scene(self, name: str) -> State:
        """An encounter laid out and not yet opened."""


class EmptyShelf:
    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        return {}

    def scenes(self) -> Sequence[str]:
        return ()

    def scene(self, name: str) -> State:
        raise Refusal("no-files", "No encounter can be opened from here.")
