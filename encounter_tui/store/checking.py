"""Checking a file as what it is: an encounter, a party or part of the library."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from encounter_tui import systems
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import check_keys, collections_of, lay_out, tables_of
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import State
from encounter_tui.engine.text import count
from encounter_tui.procedures.campaigns import Campaign
from encounter_tui.store import encounters, folders, library, parties
from encounter_tui.store.text import guessing, toml

Kind = Literal["encounter", "party", "library"]


def kind_of(path: Path) -> Kind:
    """By the folder that it is kept in."""
    above = (*path.absolute().parents, *path.resolve().parents)
    if any(folder in above for folder in (library.own_folder(), folders.bundled("encounters") / "library")):
        return "library"
    return "party" if parties.own_folder() in above else "encounter"


def check(path: Path, kind: Kind | None = None, warn: Callable[[str], object] = lambda text: None) -> str:
    """A few words on what the file holds, or a BadFile with every problem. `warn` is told what was hardly meant."""
    match kind or kind_of(path):
        case "library":
            return f"library, {count(_check_library(path), 'entry', 'entries')}"
        case "party":
            system = parties.system_of(guessing.read(path, scene=False))
            party = parties.read(path, system, shelf := encounters.FileShelf(system.name))
            _doubt(lay_out(system, {}, shelf, party), warn)
            return f"a party of {sum(len(party[cast]) for cast in system.casts)}"
    state = encounters.load(path)
    if state.present() and not any(who.hero for who in (*state.present(), *state.roster.values())):
        mend = 'Add heroes = ["Amra"], a party, or side = "heroes" to a stat block, unless a scene before brings them.'
        warn(f"This fight has no heroes. {mend}")
    _doubt(state, warn)
    return contents(state)


def _doubt(state: State, warn: Callable[[str], object]) -> None:
    for who in state.roster.values():
        for doubt in systems.load(state.system).guesses().doubts(who):
            warn(doubt)


def contents(state: State) -> str:
    if scenes := state.part(Campaign).scenes:
        return f"a campaign of {count(len(scenes), 'scene')}"
    return f"{count(len(state.present()), 'combatant')}, {count(len(state.zones), 'zone')}"


def _check_library(path: Path) -> int:
    document, conformer, entries = toml.read(path), Conformer(), 0
    game = library.game_of(document, path)
    document = guessing.understood(document, game, scene=False)
    games = map(systems.load, systems.NAMES) if game == library.ANY else [parties.system_of(document, game)]
    known = {"title": "title", "system": "system", "summary": "summary"}
    for system in games:
        kinds: dict[str, type[Record]] = {**system.casts, **collections_of(system)}
        known |= {fold_key(key): key for key in kinds}
        shelf: Shelf = encounters.FileShelf(system.name)
        if kind_of(path) != "library":
            shelf = stock.Stacked(shelf, {key: stock.as_list(stock.given(document.tables, key)) for key in kinds})
        entries = max(entries, sum(_check_entries(conformer, document, *each, shelf) for each in kinds.items()))
    check_keys(conformer, document.tables, known)
    if conformer.problems:
        raise document.refusal(conformer.problems)
    return entries


def _check_entries(conformer: Conformer, document: toml.Document, key: str, kind: type[Record], shelf: Shelf) -> int:
    names: set[str] = set()
    for at, table in tables_of(conformer, document.tables, key):
        record = None
        with conformer.at(key, at, "name"):
            if not isinstance(name := stock.given(table, "name"), str):
                raise Refusal("bad-value", 'A library entry needs a name of its own. Add name = "..."')
            if fold(name) in names:
                raise Refusal("name-taken", f'"{name}" is in this file twice. Rename one.')
            names.add(fold(name))
        with conformer.at(key, at, "from"):
            record = conformer.record(stock.entry(table, key, kind, shelf), kind, (key, at))
        with conformer.at(key, at):
            if isinstance(record, StatBlock):
                record.build(shelf)
    return len(names)
