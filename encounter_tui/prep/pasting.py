"""Stat blocks as text, made into tables of an encounter file, with an account of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import exactly
from encounter_tui.engine.preparing.fitting import unique
from encounter_tui.engine.preparing.pasting import splitting
from encounter_tui.engine.preparing.pasting.cleaning import cleaned
from encounter_tui.engine.preparing.pasting.reading import Reader, Reading
from encounter_tui.engine.text import count, listed, printable
from encounter_tui.store.encounters import FileShelf
from encounter_tui.store.text import tidy

UNNAMED = "Unnamed"
_QUOTED = 200


@dataclass(frozen=True)
class Pasted:
    system: str
    cast: str
    readings: list[Reading]
    left_out: list[str]
    """Stat blocks that were found and could not be taken, each with the reason."""

    def text(self, title: str) -> str:
        """TOML, with each one's guesses and puzzles in comments above it."""
        tables = {"title": printable(title)[: limits.NAME], "system": self.system, self.cast: self.tables()}
        return tidy.dumps(tables, {(self.cast, at): remarks(each) for at, each in enumerate(self.readings)})

    def tables(self) -> list[dict[str, Any]]:
        return [reading.table for reading in self.readings]

    def report(self) -> list[str]:
        lines = [f"Read {count(len(self.readings), 'stat block')} for {systems.load(self.system).title}."]
        for reading in self.readings:
            lines += [reading.table["name"], *(f"  {label}: {shortened(what)}" for label, what in reading.read)]
            lines += [f"  {remark}" for remark in remarks(reading)]
        return [*lines, *(f"Left out: {text}" for text in self.left_out)]


def shortened(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"


def remarks(reading: Reading) -> list[str]:
    guessed = (f"Guessed: {shortened(text)}." for text in reading.guessed)
    return [*guessed, *(f"Not understood: {shortened(text)}" for text in reading.unread)]


@cache
def _readers() -> dict[str, Reader]:
    return {name: reader for name in systems.NAMES if (reader := systems.load(name).reader())}


def check_size(text: str) -> str:
    if len(text) > limits.PASTE:
        raise Refusal("too-many", f"Up to {limits.PASTE:,} characters are read at once. Take this in parts.")
    return text


def read(text: str, system: str | None = None, shelf_of: Callable[[str], Shelf] = FileShelf) -> Pasted:
    """The stat blocks of one game: the one named, or else the first one's."""
    readers = _readers()
    if system and (system := exactly(system, systems.NAMES, "system")) not in readers:
        games = listed(systems.load(name).title for name in readers)
        raise Refusal("no-stat-block", f"Stat blocks are read for {games}, and not for {systems.load(system).title}.")
    text = check_size(cleaned(check_size(text)))
    cores = splitting.cores(text, readers)
    if not cores:
        examples = (f'"{readers[name].example}"' for name in ([system] if system else readers))
        raise Refusal("no-stat-block", f"This is not a stat block. One has figures such as {listed(examples, 'or')}.")
    if len(cores) > limits.PASTED_BLOCKS:
        raise Refusal("too-many", f"Up to {limits.PASTED_BLOCKS} stat blocks are read at once. Take this in parts.")
    game = systems.load(system or cores[0].game)
    cast, shelf = next(iter(game.casts)), shelf_of(game.name)
    pasted = Pasted(game.name, cast, [], [])
    for block in splitting.blocks(text, cores, readers):
        name = unique(block.name or UNNAMED, (each.table["name"] for each in pasted.readings))
        if block.game != game.name:
            pasted.left_out.append(f"{name} is a stat block for {systems.load(block.game).title}, not {game.title}.")
            continue
        reading = Reading(name, block.aside, block.text, shelf)
        if not block.name:
            reading.guessed.append(f'The name "{name}". Write one on a line above the figures')
        elif name != block.name:
            reading.guessed.append(f'The name "{name}", since "{block.name}" is taken or too long')
        elif block.doubted:
            reading.guessed.append(f'The name "{name}". Write "Name:" before the right one if not')
        try:
            readers[game.name].read(reading)
            reading.finish(game.casts[cast])
        except Refusal as refusal:
            pasted.left_out.append(f"{name} cannot be read. {refusal.message}")
        else:
            pasted.readings.append(reading)
    if not pasted.readings:
        raise Refusal("no-stat-block", " ".join(pasted.left_out[:3]))
    return pasted
