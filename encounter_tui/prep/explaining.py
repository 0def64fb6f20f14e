"""The keys of a game's files in words, from the types that the loader reads them into."""

from collections.abc import Iterator, Sequence

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold_key, nearest
from encounter_tui.engine.system import System
from encounter_tui.engine.text import listed
from encounter_tui.prep.shapes import Key, Shape, file_keys, keys_of, shapes
from encounter_tui.store.campaigns import CampaignKeys
from encounter_tui.store.text import tidy

Path = tuple[Key, ...]
"""A key, after those of the tables that it is in."""
_PLAIN = {str: "text", int: "number", float: "number", bool: "true or false"}


def top_keys(system: System) -> list[Key]:
    return [*{key.name: key for key in (*keys_of(CampaignKeys), *file_keys(system))}.values()]


def inside(key: Key) -> Sequence[Key]:
    """The keys of the table, or of the tables, that it holds."""
    return key.parts or next(map(keys_of, filter(None, (each.record for each in _within(key.hint)))), ())


def _within(hint: object) -> Iterator[Shape]:
    for shape in shapes(hint):
        yield from _within(shape.item) if shape.item else (shape,)


def paths(system: System) -> Iterator[Path]:
    """Every key, the shallowest first. A table that may hold its own kind is gone into once."""
    waiting: list[Path] = [(key,) for key in top_keys(system)]
    for path in waiting:
        yield path
        waiting += [(*path, key) for key in inside(path[-1]) if path[-1] not in path[:-1]]


def find(system: System, words: Sequence[str]) -> list[Path]:
    """The keys whose paths end in these words. One that is named in full stands alone, and none comes twice."""
    wanted, every = [*map(fold_key, words)], list(paths(system))
    found = [path for path in every if [fold_key(key.name) for key in path[-len(wanted) :]] == wanted]
    if not found:
        beside = find(system, words[:-1]) if words[1:] else []
        known = [key for path in beside for key in inside(path[-1])] if beside else [path[-1] for path in every]
        advice = nearest(words[-1], dict.fromkeys(key.name for key in known)) if known else ""
        raise Refusal("unknown-name", f'No file of {system.title} has the key "{".".join(words)}". {advice}'.strip())
    if len(found[0]) == len(wanted):
        return found[:1]
    return [path for at, path in enumerate(found) if all(path[-1] != other[-1] for other in found[:at])]


def holds(key: Key) -> str:
    """Such as `number from 1 to 5; 2 if not given`."""
    forms = "table" if key.parts else _forms(key.hint)
    default = tidy.pair("x", key.default).removeprefix("x = ") if key.has_plain_default else ""
    return f"{forms}; needed" if key.required else f"{forms}; {default} if not given" if default else forms


def _forms(hint: object) -> str:
    return " or ".join(dict.fromkeys(map(_form, shapes(hint))))


def _form(shape: Shape) -> str:
    if shape.record:
        return "table"
    if shape.kind is list:
        return f"list of {_forms(shape.item)}"
    if shape.kind is dict:
        names = shapes(shape.keys)[0].choices
        return f"table{f' by {_some(names)}' if names else ''}, each {_forms(shape.item)}"
    if shape.choices:
        return f"{'one of' if shape.closed else 'text such as'} {_some(shape.choices)}"
    if shape.low is not None and shape.high is not None:
        return f"number from {shape.low:,} to {shape.high:,}"
    return _PLAIN.get(shape.kind, "any value")


def _some(names: Sequence[str]) -> str:
    return listed(names, "or", most=len(names))
