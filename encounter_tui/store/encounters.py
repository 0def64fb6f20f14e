"""Finding an encounter file, and laying out its scene."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problems
from encounter_tui.engine.edges.shelf import SceneFile
from encounter_tui.engine.files.layout import lay_out
from encounter_tui.engine.files.stock import given
from encounter_tui.engine.names import fold, nearest
from encounter_tui.engine.state import State
from encounter_tui.engine.text import printable
from encounter_tui.procedures.rehearsal import rehearsed
from encounter_tui.store import campaigns, folders, parties
from encounter_tui.store.library import Library
from encounter_tui.store.text import guessing, toml


class Listing(Value):
    name: str
    path: Path
    system: str
    title: str
    summary: str


def bundled_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folders.bundled("encounters").glob("*.toml"))}


def _bundled_scenes() -> dict[str, Path]:
    """A bundled campaign's scenes lie in a folder of its name, and each can be played alone."""
    paths = (path for name in bundled_paths() for path in sorted((folders.bundled("encounters") / name).glob("*.toml")))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}


def _listing(path: Path) -> Listing:
    tables = toml.read_bundled(path).tables
    system, title, summary = (printable(str(given(tables, key) or "")) for key in ("system", "title", "summary"))
    return Listing(path.stem, path, fold(system) or "conan", title or path.stem, summary)


def bundled() -> list[Listing]:
    """By game, with the fight that teaches the keys first."""
    found = map(_listing, bundled_paths().values())
    return sorted(found, key=lambda each: (systems.NAMES.index(each.system), each.name != "first-fight"))


def find(name: str, base: Path = Path(), *, bundled_only: bool = False) -> Path:
    """A file, with or without `.toml`, or else a bundled encounter."""
    try:
        for path in () if bundled_only else (base / Path(name).expanduser(), base / f"{name}.toml"):
            if path.exists() and not path.is_dir():
                return path
    except (OSError, RuntimeError, ValueError):
        pass  # no such path can exist
    known = bundled_paths() | (_bundled_scenes() if "/" in name else {})
    for stem, path in known.items():
        if fold(stem) == fold(name.removesuffix(".toml")) and not name.endswith(".toml"):
            return path
    kinds = "bundled encounter" if bundled_only else "file or bundled encounter"
    raise Refusal("no-such-encounter", f'There is no {kinds} "{printable(name)}". {nearest(name, known)}')


class FileShelf:
    """The Shelf of a live game: its library, and encounters found from a folder."""

    def __init__(
        self, system: str, base: Path = Path(), *, bundled_only: bool = False, chain: tuple[Path, ...] = ()
    ) -> None:
        self.library = Library(system)
        self._base = base
        self._bundled_only = bundled_only
        self._chain = chain

    def entries(self, collection: str) -> Mapping[str, Mapping[str, Any]]:
        return self.library.entries(collection)

    def scenes(self) -> Sequence[SceneFile]:
        from encounter_tui.store.text import glancing  # not needed for the first paint

        game, elsewhere = self.library.system, self._base.resolve() != folders.bundled("encounters").resolve()
        own = glancing.scenes_in(self._base, game) if elsewhere and not self._bundled_only else []
        names = {each.name for each in own}  # a file is opened in place of the bundled encounter of its name
        ours = (each for each in bundled() if each.system == game and each.path.name not in names)
        return [*own, *(SceneFile(each.name, each.title, bundled=True) for each in ours)]

    def scene(self, name: str) -> State:
        try:
            path = find(name, self._base, bundled_only=self._bundled_only)
        except Refusal:
            if self._chain:
                raise
            path = find(name, bundled_only=self._bundled_only)
        if path.resolve() in self._chain:
            raise Refusal("circular", f"{path} leads back to itself. Break the circle.")
        return load(path, self._chain)


def load(path: Path, chain: tuple[Path, ...] = ()) -> State:
    """The scene, not yet opened, or a BadFile with every problem."""
    read = toml.read_bundled if path.parent == folders.bundled("encounters") and path.is_file() else toml.read
    return laid_out(read(path), path, chain)


def understood(document: toml.Document) -> toml.Document:
    """An encounter in our own words."""
    game = guessing.game_named(document) or systems.NAMES[0]
    return guessing.understood(document, game, FileShelf(game))


def laid_out(document: toml.Document, path: Path, chain: tuple[Path, ...] = ()) -> State:
    """`path` is where the document is or will be kept: the files that it names are found from there."""
    document = understood(document)
    tables = document.tables
    if not tables:
        raise toml.BadFile(f'{document.name}:1: This file is empty. Begin with title = "..." and system = "conan".')
    system = parties.system_of(document)
    if given(tables, "title") is None:
        tables = {**tables, "title": printable(path.stem)[:80]}
    shelf = FileShelf(system.name, path.parent, chain=(*chain, path.resolve()))
    if campaigns.is_campaign(tables):
        file = campaigns.CampaignFile(document, path, shelf, lambda name: find(name, path.parent))
        return file.laid_out(str(given(tables, "title")))
    try:
        party = parties.named_by(document, path, system, shelf)
        return rehearsed(system, lay_out(system, tables, shelf, party), tables, shelf, party or {})
    except Problems as found:
        # A library file that was passed over may be the cause.
        raise toml.BadFile(*document.refusal(found.problems).lines, *shelf.library.problems) from None
