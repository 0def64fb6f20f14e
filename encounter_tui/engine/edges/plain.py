"""A state as plain JSON data, and back."""

from functools import lru_cache
from sys import intern
from typing import Any

import msgspec

from encounter_tui.engine.base.records import TAGGED, Record
from encounter_tui.engine.state import State

Plain = dict[str, Any]
_CAST = ("combatants", "roster")
_TABLES = ("zones", *_CAST, "parts")
_LATEST: dict[str, dict[str, tuple[Record, Plain]]] = {table: {} for table in _TABLES}
"""Each record as last converted. Neither form is ever changed in place, and a step changes few of them."""
_split = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_value = lru_cache(maxsize=256)(msgspec.json.decode)


def to_plain(state: State) -> Plain:
    # Through JSON, so that tuples are lists exactly as they will be when read again.
    plain: Plain = msgspec.json.decode(msgspec.json.encode(state.but(**{table: {} for table in _TABLES})))
    for table, latest in _LATEST.items():
        for key, record in getattr(state, table).items():
            if (known := latest.get(key)) is None or known[0] is not record:
                known = latest[key] = record, _entry(table, msgspec.json.encode(record))
            plain[table][key] = known[1]
    return plain


def from_json(text: bytes) -> Plain:
    """A state's plain form, in as little memory as `to_plain` takes."""
    return {
        field: {key: _entry(field, item) for key, item in _split(value).items()}
        if field in _CAST
        else msgspec.json.decode(value)
        for field, value in _split(text).items()
    }


def _entry(table: str, text: bytes | msgspec.Raw) -> Any:
    """Combatants have most fields in common with their fellows and their former selves, so equal ones are held once."""
    if table not in _CAST:
        return msgspec.json.decode(text)
    fields = _split(text)
    return dict(zip(map(intern, fields), map(_value, map(bytes, fields.values())), strict=True))


def from_plain(plain: Plain) -> State:
    """The state's system must be imported first, so that its records are known."""
    bare = msgspec.convert({**plain, **{table: {} for table in _TABLES}, "stack": []}, State)
    tables: dict[str, dict[str, Record]] = {table: {} for table in _TABLES}
    lists: dict[tuple[type, str, int], object] = {}
    for table, latest in _LATEST.items():
        for key, item in plain[table].items():
            if (known := latest.get(key)) is None or known[1] is not item:
                known = _sharing(_record(item), item, lists), item
            tables[table][key] = known[0]
    return bare.but(stack=tuple(_record(frame) for frame in plain["stack"]), **tables)


def _record(plain: Plain) -> Any:
    return msgspec.convert(plain, TAGGED[plain["type"]])


def _sharing(record: Record, plain: Plain, lists: dict[tuple[type, str, int], object]) -> Record:
    """Records whose plain forms share a list, such as of abilities, share what is made of it too."""
    shared = {
        name: lists.setdefault((type(record), name, id(value)), getattr(record, name))
        for name, value in zip(record.__struct_fields__, map(plain.get, record.__struct_encode_fields__), strict=True)
        if value and type(value) is list
    }
    return record.but(**shared) if shared else record
