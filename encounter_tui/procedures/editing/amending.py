"""A change to a stat block in a few words: reading one that is typed, and telling one that was made."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold, fold_key, nearest

Table = Mapping[str, Any]


def keys_from(text: str, table: Table, lists: set[str], known: set[str]) -> dict[str, Any]:
    """`gold 9`, `brawn 11`, `skills.lore 9/1`, `gear +Rope` or `gear -Rope`, as new values for the block's keys.

    `known` are all the keys that a block may have, and `lists` those of them that hold several things, each folded.
    """
    path, _, typed = text.strip().partition(" ")
    if not (typed := typed.strip()):
        raise Refusal("bad-value", "`revise` takes a JSON object, or a key and its value: gold 9, or gear +Rope.")
    key, _, inner = path.partition(".")
    if fold_key(key) not in known:
        within = {name: outer for outer, value in table.items() if isinstance(value, dict) for name in value}
        if not (outer := stock.given(within, key)):
            raise Refusal("bad-value", f'The sheet has no "{key}". {nearest(key, [*table, *within])}')
        key, inner = outer, key
    value, had = int(typed) if re.fullmatch("-?[0-9]{1,9}", typed) else typed, stock.given(table, key)
    if inner:
        return {key: stock.overlaid(had if isinstance(had, dict) else {}, {inner: value})}
    if fold_key(key) not in lists:
        return {key: value}
    items, name = stock.as_list(had), typed.lstrip("+-").strip()
    if not typed.startswith("-"):
        return {key: [*items, name]}
    if fold(name) not in (names := [fold(_name(item)) for item in items]):
        raise Refusal("unknown-name", f'There is no "{name}" under {key}. {nearest(name, map(_name, items))}')
    return {key: [item for at, item in enumerate(items) if at != names.index(fold(name))]}


def told(old: Table, new: Table, lead: str = "") -> Iterator[str]:
    """Every difference between two blocks, such as `gold 3 → 9` or `gear + Rope`."""
    for key in dict.fromkeys((*old, *new)):
        was, now, label = old.get(key), new.get(key), f"{lead}{key.replace('_', ' ')}"
        if was == now:
            continue
        if isinstance(was, dict | None) and isinstance(now, dict | None):
            yield from told(was or {}, now or {}, f"{label} ")
        elif isinstance(was, list | None) and isinstance(now, list | None):
            yield from _told_of_list(was or [], now or [], label)
        else:
            yield f"{label} {_shown(was)} → {_shown(now)}"


def _told_of_list(old: list[Any], new: list[Any], label: str) -> Iterator[str]:
    gone, come = list(old), list[Any]()
    for item in new:
        (gone.remove if item in gone else come.append)(item)
    for item in come:
        if was := next((each for each in gone if isinstance(each, dict) and _name(each) == _name(item)), None):
            gone.remove(was)
            yield from told(was, item, f"{_name(item)} ")
        else:
            yield f"{label} + {_shown(item)}"
    yield from (f"{label} - {_name(item)}" for item in gone)


def _name(item: Any) -> str:
    return stock.name_in(item) if isinstance(item, dict) else str(item)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    if isinstance(value, dict):
        facts = (f"{key.replace('_', ' ')} {_shown(each)}" for key, each in value.items() if key != "name")
        return f"{_name(value)} ({', '.join(facts)})".removesuffix(" ()").strip()
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
