"""Imports Foundry VTT's actors as an encounter file, which also serves as a party or as part of the library."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.edges.shelf import EmptyShelf
from encounter_tui.engine.preparing.foundry import Converted, Importer, Node
from encounter_tui.engine.text import count, printable
from encounter_tui.prep.foundry.reading import documents, pack_folder
from encounter_tui.store.library import Library
from encounter_tui.store.text import tidy
from encounter_tui.store.text.toml import BadFile


@dataclass(frozen=True)
class Imported:
    path: Path
    system: str
    game: str
    sheets: list[Converted]
    strangers: list[str]
    """Whatever in the file is in no known shape, and why."""

    def tables(self) -> dict[str, Any]:
        title = printable(f"From {self.path.name}")[: limits.NAME]
        tables: dict[str, Any] = {"title": title, "system": self.system}
        for sheet in self.sheets:
            tables.setdefault(sheet.cast, []).append(sheet.table)
        return tables

    def text(self) -> str:
        """TOML, with each actor's guesses and omissions in comments above it."""
        return self._text

    @cached_property
    def _text(self) -> str:
        comments: dict[tuple[str, int], list[str]] = {}
        for cast in {sheet.cast for sheet in self.sheets}:
            own = (sheet for sheet in self.sheets if sheet.cast == cast)
            comments |= {(cast, at): _remarks(sheet) for at, sheet in enumerate(own)}
        return tidy.dumps(self.tables(), comments)

    def report(self) -> list[str]:
        lines = [printable(f"Imported {count(len(self.sheets), 'actor')} from {self.path}.")]
        for sheet in self.sheets:
            lines += [sheet.summary, *(f"  {remark}" for remark in _remarks(sheet))]
        lines += [f"Left out: {stranger}." for stranger in self.strangers]
        if len(self.text().encode()) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 1_000_000
            lines.append(f"This comes to more than the {most} MB that a file may have. Split it before you use it.")
        return lines


class _Shelf(Library, EmptyShelf):
    """The library, and no scenes."""


def _importers() -> Iterator[tuple[str, Importer]]:
    """Each game that can import, by its name."""
    for name in systems.NAMES:
        if importer := systems.load(name).importer():
            yield name, importer


def import_actors(path: Path, text: str | None = None) -> Imported:
    """The first game that knows any of the actors takes the file."""
    path = pack_folder(path) or path
    found = documents(path, text)
    for system, importer in _importers():
        if known := [actor for actor in found if importer.knows(actor)]:
            strangers = [_stranger(each, at, importer) for at, each in enumerate(found, 1) if not importer.knows(each)]
            return Imported(path, system, importer.game, importer.convert(known, _Shelf(system)), strangers)
    if not any(actor.payload or actor["name"] for actor in found):
        raise BadFile(f"{path}: There are no actors in this file. In Foundry, right-click an actor and Export Data.")
    for _, importer in _importers():
        for at, actor in enumerate(found, 1):
            if game := importer.other_game(actor):
                cause = f"{_described(actor, at)} is an actor of {game}, whose rules are not {importer.game}'s"
                raise BadFile(f"{path}: {cause}. Export actors from a {importer.game} world.")
    first = _described(found[0], 1)
    raise BadFile(*(f"{path}: Unknown shape: {first} {importer.unknown}" for _, importer in _importers()))


def _stranger(actor: Node, at: int, importer: Importer) -> str:
    game = importer.other_game(actor)
    what = f"an actor of {game}" if game else f"not a {importer.game} actor in a known shape"
    return f"{_described(actor, at)}, which is {what}"


def _described(actor: Node, at: int) -> str:
    name = f'"{actor["name"].text[:60]}"' if actor["name"].text else f"entry {at}"
    return f"{name} ({actor['type'].text[:30]})" if actor["type"].text else name


def _remarks(sheet: Converted) -> list[str]:
    return [*(f"Guessed: {text}." for text in sheet.guessed), *(f"Left out: {text}." for text in sheet.left_out)]
