"""A state as plain JSON data, and back."""

from typing import Any

import msgspec

from encounter_tui.engine.records import TAGGED
from encounter_tui.engine.state import State

Plain = dict[str, Any]
_TABLES = ("zones", "combatants", "roster", "parts")


def to_plain(state: State) -> Plain:
    # Through JSON, so that tuples are lists exactly as they will be when read again.
    plain: Plain = msgspec.json.decode(msgspec.json.encode(state))
    return plain


def from_plain(plain: Plain) -> State:
    """The state's system must be imported first, so that its records are known."""
    bare = msgspec.convert({**plain, **{table: {} for table in _TABLES}, "stack": []}, State)
    tables = {table: {key: _record(item) for key, item in plain[table].items()} for table in _TABLES}
    return bare.but(stack=tuple(_record(frame) for frame in plain["stack"]), **tables)


def _record(plain: Plain) -> Any:
    return msgspec.convert(plain, TAGGED[plain["type"]])
