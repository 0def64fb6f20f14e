"""The bundled creatures, gear and tables, and the GM's own, which win where names are the same."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from encounter_tui import systems
from encounter_tui.engine.edges.shelf import BUNDLED
from encounter_tui.engine.files.stock import Raw, as_list, shelved
from encounter_tui.engine.names import fold, fold_key, nearest
from encounter_tui.store import folders
from encounter_tui.store.text import guessing, toml

ANY = "any"
"""As a library file's `system`: it serves every game."""


def own_folder() -> Path:
    return folders.config() / "library"


def files_in(folder: Path) -> list[Path]:
    """The TOML files at any depth, without the hidden ones that editors and archivers leave."""
    found = (path for path in folder.rglob("*") if path.suffix.casefold() == ".toml" and not path.is_dir())
    return sorted(path for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts))


def game_of(document: toml.Document, path: Path) -> str:
    """A library file's `system`; or else the game that its folder is named for; or else Conan."""
    if (named := guessing.game_named(document)) is not None:
        return named
    folder = fold(path.parent.name)
    return ANY if folder == "shared" else folder if folder in systems.NAMES else systems.NAMES[0]


def _gathered(documents: Iterable[toml.Document]) -> dict[str, dict[str, Raw]]:
    found: dict[str, dict[str, Raw]] = {}
    for document in documents:
        for key, tables in document.tables.items():
            found[fold_key(key)] = shelved(found.get(fold_key(key), {}), as_list(tables))
    return found


class Library:
    """One game's library. No file is read until something is looked up."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.problems: list[str] = []
        """Files of the GM's that could not be read, and were passed over."""

    def entries(self, collection: str) -> Mapping[str, Raw]:
        collections = self._published if collection.startswith(BUNDLED) else self._collections
        return collections.get(fold_key(collection.removeprefix(BUNDLED)), {})

    @cached_property
    def _collections(self) -> dict[str, dict[str, Raw]]:
        return _gathered((*self._bundled(), *self._own()))

    @cached_property
    def _published(self) -> dict[str, dict[str, Raw]]:
        return _gathered(self._bundled())

    def _bundled(self) -> Iterator[toml.Document]:
        bundled = folders.bundled("encounters") / "library"
        for folder in ("shared", self.system):
            yield from map(toml.read_bundled, sorted((bundled / folder).glob("*.toml")))

    def _own(self) -> Iterator[toml.Document]:
        for path in files_in(own_folder()):
            try:
                document = toml.read(path)
            except toml.BadFile as refusal:
                self.problems += refusal.lines
                continue
            if (game := game_of(document, path)) in (self.system, ANY):
                yield guessing.understood(document, game, scene=False)
            elif game not in systems.NAMES:
                self.problems.append(f'{path}:1: There is no system "{game}". {nearest(game, systems.NAMES)}')
