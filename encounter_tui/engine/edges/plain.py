"""A state as plain JSON data, and back."""

from typing import Any

import msgspec

from encounter_tui.engine.base.records import TAGGED, Record
from encounter_tui.engine.state import State

Plain = dict[str, Any]
_TABLES = ("zones", "combatants", "roster", "parts")
_LATEST: dict[str, dict[str, tuple[Record, Plain]]] = {table: {} for table in _TABLES}
"""Each record as last converted. Neither form is ever changed in place, and a step changes few of them."""


def to_plain(state: State) -> Plain:
    plain = _plain(state.but(**{table: {} for table in _TABLES}))
    for table, latest in _LATEST.items():
        for key, record in getattr(state, table).items():
            if (known := latest.get(key)) is None or known[0] is not record:
                known = latest[key] = record, _plain(record)
            plain[table][key] = known[1]
    return plain


def _plain(record: Record) -> Plain:
    # Through JSON, so that tuples are lists exactly as they will be when read again.
    plain: Plain = msgspec.json.decode(msgspec.json.encode(record))
    return plain


def from_plain(plain: Plain) -> State:
    """The state's system must be imported first, so that its records are known."""
    bare = msgspec.convert({**plain, **{table: {} for table in _TABLES}, "stack": []}, State)
    tables: dict[str, dict[str, Record]] = {table: {} for table in _TABLES}
    for table, latest in _LATEST.items():
        for key, item in plain[table].items():
            if (known := latest.get(key)) is None or known[1] is not item:
                known = _record(item), item
            tables[table][key] = known[0]
    return bare.but(stack=tuple(_record(frame) for frame in plain["stack"]), **tables)


def _record(plain: Plain) -> Any:
    return msgspec.convert(plain, TAGGED[plain["type"]])
