"""Reversible differences between two pieces of plain JSON data.

A patch is a list of `[path, old, new]`. Old and new are each a list of one value, or empty where the
key is absent.
"""

from typing import Any

Patch = list[list[Any]]


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Patch:
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        patch: Patch = [[[*path, key], [old[key]], []] for key in reversed(old) if key not in new]
        for key, value in new.items():
            if key not in old:
                patch.append([[*path, key], [], [value]])
            elif old[key] is not value and old[key] != value:
                patch += diff(old[key], value, (*path, key))
        return patch
    if isinstance(old, list) and isinstance(new, list):
        return _diff_lists(old, new, path)
    return [] if old == new else [[list(path), [old], [new]]]


def _diff_lists(old: list[Any], new: list[Any], path: tuple[str | int, ...]) -> Patch:
    patch: Patch = [[[*path, at], [old[at]], []] for at in reversed(range(len(new), len(old)))]
    for at, value in enumerate(new):
        if at >= len(old):
            patch.append([[*path, at], [], [value]])
        elif old[at] != value:
            patch += diff(old[at], value, (*path, at))
    return patch


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Keys may come and go only at the end, or undo would not restore their order."""
    shared = len(old.keys() & new.keys())
    return list(old)[:shared] == list(new)[:shared] and old.get("type") == new.get("type")


def reverse(patch: Patch) -> Patch:
    return [[path, new, old] for path, old, new in reversed(patch)]


def apply(data: Any, patch: Patch) -> Any:
    """A patched copy. Neither argument is changed."""
    for path, _, new in patch:
        data = put(data, path, new)
    return data


def put(data: Any, path: list[str | int], new: list[Any]) -> Any:
    if not path:
        return new[0]
    key, copy = path[0], data.copy()
    if len(path) > 1:
        copy[key] = put(data[key], path[1:], new)
    elif not new:
        del copy[key]
    elif isinstance(copy, list) and key == len(copy):
        copy.append(new[0])
    else:
        copy[key] = new[0]
    return copy
