"""Imports Foundry VTT's Conan actors as an encounter file, which also serves as a party or as part of the library."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.names import fold
from encounter_tui.engine.text import count, printable, titled
from encounter_tui.prep.foundry import abbreviated, spelled_out
from encounter_tui.prep.foundry.reading import Node, documents
from encounter_tui.prep.foundry.sheet import Sheet, unique
from encounter_tui.store import tidy
from encounter_tui.store.toml import BadFile
from encounter_tui.systems.conan.figures.skills import ATTRIBUTES

SYSTEM = "conan"


@dataclass(frozen=True)
class Imported:
    path: Path
    sheets: list[Sheet]
    strangers: list[str]
    """Whatever in the file is in no known shape."""

    def tables(self) -> dict[str, Any]:
        title = printable(f"From {self.path.name}")[: limits.NAME]
        tables: dict[str, Any] = {"title": title, "system": SYSTEM}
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
            lines += [_summary(sheet), *(f"  {remark}" for remark in _remarks(sheet))]
        lines += [f"Left out: {name}, which is not a Conan actor in a known shape." for name in self.strangers]
        if len(self.text().encode()) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 1_000_000
            lines.append(f"This comes to more than the {most} MB that a file may have. Split it before you use it.")
        return lines


def import_actors(path: Path) -> Imported:
    casts = systems.load(SYSTEM).casts
    sheets: list[Sheet] = []
    strangers, found = [], documents(path)
    for at, actor in enumerate(found, 1):
        if (sheet := _sheet(actor)) is None:
            strangers.append(_described(actor, at))
        else:
            sheets.append(sheet)
    _name(sheets)
    for sheet in sheets:
        sheet.finish(casts[sheet.cast])
    if sheets:
        return Imported(path, sheets, strangers)
    if not any(actor.payload or actor["name"] for actor in found):
        raise BadFile(f"{path}: There are no actors in this file. In Foundry, right-click an actor and Export Data.")
    raise BadFile(
        f"{path}: Unknown shape: {strangers[0]} is not a watercraft, and does not have Conan's attributes (agi,"
        " bra and so on, or agility, brawn and so on). Export actors from a conan2d20 world."
    )


def _name(sheets: list[Sheet]) -> None:
    """A tier is dropped from a name, unless it is what tells two actors apart."""
    bearers = Counter(fold(sheet.table["name"]) for sheet in sheets)
    taken: list[str] = []
    for sheet in sheets:
        name = sheet.table["name"] if bearers[fold(sheet.table["name"])] == 1 else sheet.actor["name"].text
        taken.append(unique(name if fold(name) else "Unnamed", taken))
        sheet.table["name"] = taken[-1]
        if taken[-1] != name:
            cause = "missing" if not fold(name) else "taken" if taken[-1].startswith(name) else "too long"
            sheet.guessed.append(f"its name, since its own is {cause}")


def _sheet(actor: Node) -> Sheet | None:
    data = actor.payload
    if actor["type"].word == "watercraft" and data["health.physical"]:
        return abbreviated.ship(actor)
    # Many other games have an Agility, among attributes that Conan has not.
    keys = data["attributes"].parts().keys()
    if data["attributes.agility"] and ("brawn" in keys or keys <= ATTRIBUTES.keys()):
        return spelled_out.person(actor)
    if data["attributes.agi"] and ("bra" in keys or keys <= {name[:3] for name in ATTRIBUTES}):
        return abbreviated.person(actor)
    return None


def _described(actor: Node, at: int) -> str:
    name = f'"{actor["name"].text[:60]}"' if actor["name"].text else f"entry {at}"
    return f"{name} ({actor['type'].text[:30]})" if actor["type"].text else name


def _summary(sheet: Sheet) -> str:
    table = sheet.table
    sort = "ship" if sheet.cast == "ships" else titled(table["tier"]) if "tier" in table else "hero"
    figures = (f"{titled(key)} {table[key]}" for key in ("vigor", "resolve", "structure", "mob") if key in table)
    parts = ("attributes", "fields", "skills", "attacks", "engines", "notes")
    counts = (count(len(table[key]), key[:-1]) for key in parts if key in table)
    squad = [count(table["followers"]["count"], "follower")] if "followers" in table else []
    return f"{table['name']}: {', '.join((sort, *figures, *squad, *counts))}"


def _remarks(sheet: Sheet) -> list[str]:
    return [*(f"Guessed: {text}." for text in sheet.guessed), *(f"Left out: {text}." for text in sheet.left_out)]
