"""Brings an edit into plain JSON data that has changed in other ways meanwhile."""

from collections.abc import Mapping
from typing import Any

_ABSENT: Any = object()


class Merger:
    """`wear` names the present values that no edit touches, each with the key of its maximum if it has one.

    Those keys mean something else in a list's items, such as a spell's `mp`.
    """

    def __init__(self, wear: Mapping[str, str]) -> None:
        self._wear = wear
        self.kept: list[str] = []
        """The keys that were edited, and stay as they are now even so."""

    def merged(self, old: Any, new: Any, now: Any, key: str = "") -> Any:
        """`now`, changed as `old` was changed into `new`."""
        if new in (old, now):
            return now
        if all(isinstance(each, dict) for each in (old, new, now)) and old.get("type") == new.get("type"):
            return self._table(old, new, now, key)
        if now == old:
            return new
        if all(isinstance(each, list) for each in (old, new, now)):
            inner = Merger({})
            items = inner.merged(_keyed(old), _keyed(new), _keyed(now))
            self.kept += [key] * bool(inner.kept)
            return list(items.values())
        self.kept.append(key)
        return now

    def _table(self, old: dict[str, Any], new: dict[str, Any], now: dict[str, Any], within: str) -> dict[str, Any]:
        worn = {key: now[key] for key in self._wear if key in now}
        table = {}
        for key in new | now:
            value = now.get(key, _ABSENT)
            if key not in worn:
                value = self.merged(old.get(key, _ABSENT), new.get(key, _ABSENT), value, key)
            if value is not _ABSENT:
                table[key] = value
        for key, value in worn.items():
            was, most = now.get(limit := self._wear[key]), table.get(limit)
            if most == was:
                if new.get(key) not in (old.get(key), value) and old.get(limit) == new.get(limit):
                    self.kept.append(f"{within} {key}".strip())
            elif value is None or was is None or most is None:
                table[key] = most if value is None or most is None else min(value, most)
            elif value > 0:
                # As much is missing as before, but an edit fells nobody.
                table[key] = max(min(1, most), value + most - was)
        return table


def _keyed(items: list[Any]) -> dict[tuple[str, int], Any]:
    """An item is known by its name, or else by all that it holds."""
    keyed: dict[tuple[str, int], Any] = {}
    seen: dict[str, int] = {}
    for item in items:
        name = repr(item.get("name", item) if isinstance(item, dict) else item)
        seen[name] = seen.get(name, 0) + 1
        keyed[name, seen[name]] = item
    return keyed
