"""Reading a saved state whole or not at all: what this build would drop, the next command would lose."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from encounter_tui import systems
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import Plain, from_plain
from encounter_tui.engine.state import State


class Newer(Exception):
    """Says what a state has that only a later build can have written."""


class States:
    """Remembers the latest, so that only what differs from it is searched."""

    def __init__(self) -> None:
        self._latest: tuple[Plain, State] | None = None

    def keep(self, plain: Plain, state: State) -> None:
        """Takes a state that this build has just made, which needs no search."""
        self._latest = plain, state

    def of(self, plain: Plain) -> State:
        """Raises Newer, or ValueError if it is no state at all."""
        if not self._latest or self._latest[0] is not plain:
            known = self._latest[0] if self._latest else {}
            state = _whole(plain, known)
            if (scenes := scenes_in(plain)) != scenes_in(known):
                for scene in scenes:
                    _whole(msgspec.json.decode(scene["laid_out"]), {})
            self._latest = plain, state
        return self._latest[1]


def scenes_in(plain: Plain) -> list[Plain]:
    """A campaign's scenes, each of which holds another state as the text `laid_out`."""
    scenes: list[Plain] = plain.get("parts", {}).get("campaign", {}).get("scenes", [])
    return scenes


def campaign_in(state: object) -> str:
    """The title of a saved state's campaign, found without reading the rest."""
    found = isinstance(state, bytes) and re.search(rb'\{"type":"campaign","title":("(?:[^"\\]|\\.)*")', state)
    try:
        return msgspec.json.decode(found[1], type=str) if found else ""
    except ValueError:
        return ""


def _whole(plain: Plain, known: Plain) -> State:
    try:
        systems.load(plain["system"])
    except Refusal:
        raise Newer(f"it plays {plain['system']}") from None
    try:
        state = from_plain(plain)
    except KeyError as tag:
        raise Newer(f"it holds a {tag}") from None
    except msgspec.ValidationError as error:
        if str(error).startswith("Invalid enum value"):
            raise Newer(f"it holds the value{str(error).removeprefix('Invalid enum value')}") from None
        raise
    if not known and msgspec.json.encode(state) == msgspec.json.encode(plain):
        return state  # the usual case, and far quicker than a search of it all
    if path := next(_dropped(plain, state, known), None):
        raise Newer(f"it holds the field {path}")
    return state


def _dropped(plain: Any, read: Any, known: Any) -> Iterator[str]:
    """The paths of the keys in `plain` that were not `read` into a field. What equals `known` has none.

    It asks each record for its fields, since one that leaves out its defaults is not written as it was read.
    """
    items: Any = plain.items() if type(plain) is dict else enumerate(plain)
    fields = _fields(type(read)) if isinstance(read, Record) and type(plain) is dict else None
    # Two kinds of record have different fields, so what one may hold says nothing of the other.
    if type(known) is not type(plain) or (fields is not None and known.get("type") != plain.get("type")):
        known = ()
    before = dict(enumerate(known)) if type(known) is not dict else known
    for key, item in items:
        if fields is not None and key not in fields:
            if not _in_a_subclass(type(read), key):
                yield key
        elif item and type(item) in (dict, list) and item != before.get(key):
            inner = read[key] if fields is None else getattr(read, fields[key])
            yield from (f"{key}/{path}" for path in _dropped(item, inner, before.get(key)))


@cache
def _fields(kind: type[Record]) -> dict[str, str]:
    """Each saved key with its attribute. The tag has none."""
    fields = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    return {**fields, tag: ""} if (tag := kind.__struct_config__.tag_field) else fields


def _in_a_subclass(kind: type[Record], key: str) -> bool:
    """A record with no tag is written as what it is, but read as what its field declares. The rest is not wanted."""
    kinds = () if kind.__struct_config__.tag else kind.__subclasses__()
    return any(key in _fields(each) or _in_a_subclass(each, key) for each in kinds)
