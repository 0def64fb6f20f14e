"""Reads an encounter, a party or a library file into our own words, keeping the line of every value."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import guesses, stock
from encounter_tui.engine.files.layout import collections_of
from encounter_tui.engine.files.typed import Sheet, Typed
from encounter_tui.engine.names import fold
from encounter_tui.store import folders
from encounter_tui.store.text import toml


def read(path: Path, game: str = systems.NAMES[0], shelf: Shelf | None = None, *, scene: bool = True) -> toml.Document:
    return understood(toml.read(path), game, shelf, scene=scene)


def headed(document: toml.Document) -> dict[str, Any]:
    """Its tables, with only the first few keys in our words. No game need be loaded for that."""
    tables: dict[str, Any] = _headed(document).plain()
    return tables


def game_named(document: toml.Document) -> str | None:
    """Folded, and in our word for it if it is one of ours."""
    named = Sheet(_headed(document)).get("system")
    return None if named is None else fold(str(named.plain()))


def understood(
    document: toml.Document, game: str = systems.NAMES[0], shelf: Shelf | None = None, *, scene: bool = True
) -> toml.Document:
    """`game` is the one to take if the file names none. `guesses.reword` explains the rest."""
    # Our own files are in our words, and are on the way to the first paint.
    if document.typed or folders.bundled("encounters") in Path(document.name).parents:
        return document
    file = _headed(document)
    named = Sheet(file).get("system")
    if (game := fold(named.text) if named and named.text else game) in systems.NAMES:
        system = systems.load(game)
        if shelf:
            own = {key: stock.as_list(stock.given(document.tables, key)) for key in collections_of(system)}
            shelf = stock.Stacked(shelf, own)
        guesses.reword(file, system, system.guesses(), shelf, scene=scene)
    return replace(document, tables=file.plain(), typed=file)


def _headed(document: toml.Document) -> Typed:
    file = Typed.of(document.tables)
    guesses.reword_head(file)
    if named := Sheet(file).get("system"):
        word = re.sub(r"\W", "", fold(named.text))
        named.value = next((game for game, it in systems.ALSO_CALLED.items() if re.fullmatch(it, word)), named.value)
    return file
