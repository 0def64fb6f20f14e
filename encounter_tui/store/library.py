"""The bundled creatures, gear and tables, and the GM's own, which win where names are the same."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.stock import given
from encounter_tui.store import folders, toml


class Library:
    """One game's library. No file is read until something is looked up."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.problems: list[str] = []
        """Files of the GM's that could not be read, and were passed over."""

    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        return self._collections.get(fold_key(collection), {})

    @cached_property
    def _collections(self) -> dict[str, dict[str, Mapping[str, Any]]]:
        found: dict[str, dict[str, Mapping[str, Any]]] = {}
        for document in self._documents():
            for key, tables in document.tables.items():
                for table in tables if isinstance(tables, list) else ():
                    if isinstance(table, dict) and isinstance(name := given(table, "name"), str):
                        found.setdefault(fold_key(key), {})[fold(name)] = table
        return {key: {given(table, "name"): table for table in tables.values()} for key, tables in found.items()}

    def _documents(self) -> Iterator[toml.Document]:
        bundled = folders.bundled("encounters") / "library"
        for folder in ("shared", self.system):
            yield from map(toml.read, sorted((bundled / folder).glob("*.toml")))
        for path in sorted((folders.config() / "library").rglob("*.toml")):
            try:
                document = toml.read(path)
            except toml.BadFile as refusal:
                self.problems += refusal.lines
                continue
            if fold(str(given(document.tables, "system") or "conan")) in (self.system, "any"):
                yield document
