"""What a command read from the library or from a scene's file, kept so that a correction can play it again."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from encounter_tui.engine.edges.plain import from_plain
from encounter_tui.engine.edges.shelf import SceneFile, Shelf
from encounter_tui.engine.state import State

Entries = Mapping[str, Mapping[str, Any]]
_SCENE = "scene:"


class NotingShelf:
    """Notes all that is looked up. A collection is noted whole, since the names that were not chosen count too."""

    def __init__(self, under: Shelf) -> None:
        self._under = under
        self.read: dict[str, object] = {}

    def entries(self, collection: str) -> Entries:
        self.read[collection] = found = self._under.entries(collection)
        return found

    def scenes(self) -> Sequence[SceneFile]:
        return self._under.scenes()

    def scene(self, name: str) -> State:
        self.read[_SCENE + name] = found = self._under.scene(name)
        return found


class KeptShelf:
    """The shelf as a step found it. What that step did not look up is looked up now."""

    def __init__(self, under: Shelf, read: Mapping[str, str], fetch: Callable[[str], Any]) -> None:
        self._under = under
        self._read = read
        self._fetch = fetch

    def entries(self, collection: str) -> Entries:
        mark = self._read.get(collection)
        found: Entries = self._fetch(mark) if mark else self._under.entries(collection)
        return found

    def scenes(self) -> Sequence[SceneFile]:
        return self._under.scenes()

    def scene(self, name: str) -> State:
        mark = self._read.get(_SCENE + name)
        return from_plain(self._fetch(mark)) if mark else self._under.scene(name)


def packed(found: object) -> tuple[str, bytes]:
    """As JSON, with the mark by which it is kept only once however many steps read it."""
    blob = msgspec.json.encode(found)
    return mark_of(blob), blob


def mark_of(blob: bytes) -> str:
    from hashlib import sha256  # not needed for the first paint

    return sha256(blob).hexdigest()[:16]
