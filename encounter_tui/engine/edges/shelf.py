"""What rules may look up beyond the state. The table brings it, so that no rule opens a file."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import State

BUNDLED = "bundled:"
"""Before a collection's name, it asks for none of the GM's own entries."""


class SceneFile(Value):
    name: str
    """What `Shelf.scene` opens it by."""
    title: str
    """Empty if none can be read."""
    bundled: bool


class Shelf(Protocol):
    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        """The library's raw tables of one kind, such as `combatants`, by name."""

    def scenes(self) -> Sequence[SceneFile]:
        """This game's encounters: those in the GM's folder, and then the bundled ones."""

    def scene(self, name: str) -> State:
        """An encounter laid out and not yet opened."""


class EmptyShelf:
    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        return {}

    def scenes(self) -> Sequence[SceneFile]:
        return ()

    def scene(self, name: str) -> State:
        raise Refusal("no-files", "No encounter can be opened from here.")


class Published(EmptyShelf):
    """What a player may look up: the library as it is bundled."""

    def __init__(self, under: Shelf) -> None:
        self._under = under

    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        return self._under.entries(BUNDLED + collection)
