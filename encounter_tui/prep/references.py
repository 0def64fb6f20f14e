"""Keeping a file's references whole when a zone or a combatant is renamed or taken out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.files.stock import Raw, as_list, given
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.system import System
from encounter_tui.prep.shapes import Key, file_keys, keys_of, shapes


def retargeted(system: System, tables: Raw, what: str, old: str, new: str | None) -> dict[str, Any]:
    """With None for `new`, each reference goes, and so does any table that cannot do without it."""
    return _Change(what, fold(old), new).table(tables, file_keys(system)) or {}


@dataclass(frozen=True)
class _Change:
    what: str
    old: str
    new: str | None

    def table(self, raw: Raw, keys: Sequence[Key]) -> dict[str, Any] | None:
        hints = {fold_key(key.name): key.hint for key in keys}
        changed = {key: self.value(value, hints.get(fold_key(key), Any)) for key, value in raw.items()}
        kept = {key: value for key, value in changed.items() if value is not None}
        lost = (key for key in keys if given(raw, key.name) is not None and given(kept, key.name) is None)
        return None if any(key.required for key in lost) else kept

    def value(self, raw: Any, hint: Any) -> Any:
        for shape in shapes(hint):
            if shape.kind is list and raw != []:
                items = [new for item in as_list(raw) if (new := self.value(item, shape.item)) is not None]
                return raw if items == as_list(raw) else items or None
            if shape.record and isinstance(raw, dict):
                return self.table(raw, keys_of(shape.record))
            if shape.refers == self.what and isinstance(raw, str) and fold(raw) == self.old:
                return self.new
        return raw
