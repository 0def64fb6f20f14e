"""Choosing the heroes of a new encounter, and writing those of a game out as a party."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files.stock import name_in
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import State
from encounter_tui.engine.text import listed, printable
from encounter_tui.prep.catalogue import catalogue
from encounter_tui.prep.party import after_the_scene, party_of, written
from encounter_tui.prep.updating import files_of, party_text
from encounter_tui.store import encounters, library, parties
from encounter_tui.store.save import Save
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from encounter_tui.ui.builder import files, sheets
from encounter_tui.ui.builder.cast import names_in
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.pages.menu import MenuPage
from encounter_tui.ui.pages.page import Page

_NEARBY = 40


def choose(page: BuilderPage) -> None:
    name = page.draft.system.name
    games = [game for game in opening.games() if game.system == name]
    bundled = [each for each in encounters.bundled() if each.system == name]
    copies = [
        *(Item(printable(game.name), partial(_from_save, page, game.path), group="Your games") for game in games),
        *(Item(each.title, partial(_from_file, page, each.path), group="Bundled encounters") for each in bundled),
    ]
    items = [
        *_party_files(page),
        *_ready_made(page),
        Item("Type their names", partial(_ask_names, page), detail="players keep their own sheets"),
        Item("Copy them", lambda: page.open(Picker(page, "Copy the heroes of", copies)), detail="from another fight"),
        Item("Another party file", lambda: page.open(Ask(page, "Its path", partial(_by_path, page)))),
        Item("Fill in a sheet", partial(sheets.new_hero, page), detail="one more hero, for this encounter"),
    ]
    page.open(Picker(page, "Who are the heroes?", items))


def _party_files(page: BuilderPage) -> Iterator[Item]:
    """The parties folder's for this game, and any file in this folder that is nothing but heroes."""
    draft = page.draft
    for path in (*library.files_in(parties.own_folder()), *sorted(draft.place.parent.glob("*.toml"))[:_NEARBY]):
        with suppress(Refusal):
            party = parties.read(path, draft.system, draft.library)
            members = [table for cast in draft.system.casts for table in party[cast]]
            own = parties.own_folder() in path.parents
            if own or (path != draft.path and all(who.hero for who in encounters.load(path).present())):
                detail = listed(map(name_in, members))
                yield Item(printable(path.stem), partial(_by_path, page, str(path.absolute())), detail=detail)


def _ready_made(page: BuilderPage) -> Iterator[Item]:
    """The library's own heroes, save those who are here already. The seasoned are a party of their own."""
    draft = page.draft
    here = {fold(entry.name) for entry in draft.entries}
    heroes = [each for each in catalogue(draft.system, draft.shelf) if each.hero and fold(each.name) not in here]
    for label, seasoned in (("Ready-made heroes", False), ("Seasoned heroes", True)):
        if found := [each for each in heroes if ("seasoned" in each.tags) == seasoned]:
            joined = draft.with_blocks((each.cast, {"from": each.name}) for each in found)
            yield Item(label, partial(page.settle, joined), detail=listed(each.name for each in found))


def _by_path(page: BuilderPage, typed: str) -> None:
    page.settle(page.draft.with_party(parties.find(typed, Path())))


def _ask_names(page: BuilderPage) -> None:
    def named(typed: str) -> None:
        page.settle(page.draft.with_heroes(names_in(typed)))

    page.open(Ask(page, "The heroes' names", named, lines=["With commas between: Amra, Yasmé"]))


def _from_save(page: BuilderPage, path: Path) -> None:
    with closing(Table(Save.open(path))) as table:
        _copy(page, table.state)


def _from_file(page: BuilderPage, path: Path) -> None:
    _copy(page, encounters.load(path))


def _copy(page: BuilderPage, state: State) -> None:
    if not (heroes := [who for who in state.present() if who.hero]):
        raise Refusal("no-heroes", f"{state.title} has no heroes.")
    page.settle(page.draft.with_blocks(written(page.draft.system, state, who, page.draft.library) for who in heroes))


def check_at_the_machine(table: Table) -> None:
    if table.seat.remote or not table.viewer.in_charge:
        raise Refusal("no-files", "Only the GM, at the machine that has the save, can write the party out.")


def write_party(page: Page, table: Table, then: Callable[[Path], object] = lambda _: None) -> None:
    """From a game that is open, or one just opened for this: nothing is read from it after this returns."""
    check_at_the_machine(table)
    system, state, shelf, source = table.system, table.state, table.shelf, table.save.source
    over = after_the_scene(system, state, shelf)
    standing, rested = party_of(system, state, shelf), party_of(system, over, shelf)
    depth = int(isinstance(page, MenuPage))  # a menu's first list stays open
    names = listed(name_in(member) for cast in system.casts for member in standing.get(cast, ()))

    def done(path: Path) -> None:
        del page.dialogs[depth:]
        then(path)
        named = path.stem if path.parent == parties.own_folder() else path
        page.tell(f'Wrote {names} to {path}. An encounter takes them with party = "{named}".')

    def keep(chosen: State) -> None:
        folder = parties.own_folder()
        name = _usual_name(folder.glob("*.toml"))
        with suppress(Refusal):
            for own in files_of(source, system)[-1:]:
                folder, name = own.parent, printable(own.name)
        text = partial(party_text, system=system, state=chosen, shelf=shelf)
        files.ask_where(page, "The party file", folder, name, text, done)

    if standing == rested:
        keep(state)
        return
    items = [
        Item("As they stand", partial(keep, state), detail="every point of damage"),
        Item("With the scene over", partial(keep, over), detail="back with whatever the end of a scene returns"),
    ]
    page.open(Picker(page, "Write the party out", items, lines=[names]))


def _usual_name(there: Iterable[Path]) -> str:
    """A GM with one party means that one."""
    names = [path.name for path in there]
    return printable(names[0]) if len(names) == 1 else "party.toml"
