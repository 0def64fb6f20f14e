"""Making a party: a list of its heroes, a sheet for each, and the way from there to a fight."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import file_stem
from encounter_tui.engine.system import System
from encounter_tui.engine.text import listed, printable
from encounter_tui.prep.draft import Draft
from encounter_tui.prep.members import Members
from encounter_tui.store import encounters, library, parties
from encounter_tui.store.text import guessing, toml
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.review import Fight, Review, Tables
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.menu import MenuPage
from encounter_tui.ui.pages.page import Host, Page
from encounter_tui.ui.sheet.filling import Filling
from encounter_tui.ui.sheet.screen import SheetScreen


def choose(home: Page) -> None:
    games = (systems.load(name) for name in systems.NAMES)
    items = [Item(game.title, partial(_name_it, home, game), group="A new party") for game in games]
    home.open(Picker(home, "Make a party", [*items, *_kept(home)]))


def _kept(home: Page) -> Iterator[Item]:
    for path in library.files_in(parties.own_folder()):
        item = partial(Item, printable(path.stem), group="Your parties")
        try:
            members = _members(path, systems.load(guessing.game_named(toml.read(path)) or systems.NAMES[0]))
            names = listed(table["name"] for table in members.tables())
        except Refusal as refusal:
            yield item(lambda: None, blocked=printable(refusal.message.split("\n")[0]))
        else:
            yield item(partial(_show, home.host, members), detail=names)


def _members(path: Path, system: System) -> Members:
    return Members(path, system, encounters.FileShelf(system.name))


def _show(host: Host, members: Members) -> "PartyPage":
    host.show(page := PartyPage(host, members))
    return page


def _name_it(home: Page, system: System) -> None:
    def named(typed: str) -> None:
        path = folder / f"{file_stem(typed.removesuffix('.toml'), 'party')}.toml"
        if path.exists():
            raise Refusal("file-exists", f"There is already a party {path.stem}. Choose another name.")
        _show(home.host, _members(path, system)).add()

    folder = parties.own_folder()
    names = ("party" if number == 1 else f"party-{number}" for number in count(1))
    free = next(name for name in names if not (folder / f"{name}.toml").exists())
    home.open(Ask(home, "The party's name", named, stand_in=free, lines=[f"It is kept in {folder}."]))


class PartyPage(MenuPage):
    """Every change is written to the file at once."""

    def __init__(self, host: Host, members: Members) -> None:
        super().__init__(host)
        self._members = members
        self._left: Tables = []
        """Those who were taken out since this page opened."""
        self._list()

    def _list(self, said: str = "") -> None:
        members, tables = self._members, self._members.tables()
        nobody = "" if tables else "Add a hero first."
        items = [
            Item("Add a hero", self.add, detail="or paste their sheet here"),
            Item("Start a fight", self._fight, detail="and add the foes as you play", blocked=nobody),
            Item("Build an encounter", self._build, detail="with zones, foes and a forecast", blocked=nobody),
            *(Item(table["name"], partial(self._edit, table), detail="change their sheet") for table in tables),
            *([Item("Take a hero out", self._choose_leaver)] if len(tables) > 1 else ()),
            *(Item(f"Bring {each['name']} back", partial(self._join, [each])) for each in self._left),
        ]
        self.dialogs[:] = [_Heroes(self, f"{printable(members.path.stem)}: {members.system.title}", items)]
        if said:
            self.tell(f'{said} An encounter takes them all with party = "{members.path.stem}".')

    def _sheet(self, title: str, table: dict[str, Any], keep: Callable[[dict[str, Any]], None]) -> None:
        system = self._members.system
        self.open(SheetScreen(self, f"{system.title}: {title}", Filling(system, self._members.shelf(), table), keep))

    def heading(self, width: int, height: int) -> list[Line]:
        where = f"Each change is saved at once, in {self._members.path}"
        return [[], *paragraphs([where], "dim", max(1, width - 4))[:2], []] if height >= 16 else []

    def add(self) -> None:
        self._sheet("a new hero", {"side": "heroes"}, lambda table: self._join([table]))

    def _join(self, tables: Tables) -> None:
        self._members.add(stock.without(table, "side", "count") for table in tables)
        self._left = [each for each in self._left if each not in tables]
        self._list(f"Saved {listed(map(stock.name_in, tables))}.")

    def _edit(self, old: dict[str, Any]) -> None:
        def keep(new: dict[str, Any]) -> None:
            self._members.change(old, new)
            self._list(f"Saved {stock.name_in(new)}.")

        self._sheet(old["name"], old, keep)

    def _choose_leaver(self) -> None:
        def remove(table: dict[str, Any]) -> None:
            self._members.remove(table["name"])
            self._left.append(table)
            self._list()

        items = [Item(table["name"], partial(remove, table)) for table in self._members.tables()]
        self.open(Picker(self, "Take whom out of the party file?", items))

    def review(self, text: str = "") -> None:
        self.open(Review(self, text, Fight(self._members.system.name, self._members.shelf(), [], self._join, None)))

    def _fight(self) -> None:
        members = self._members
        game = GamePage(self.host, Table(opening.sudden_fight(members.path, members.system.name)))
        self.host.show(game)
        keys = {choice.id: choice.key or f":{choice.id}" for choice in game.play.sight.commands}
        paste = ", or paste their stat blocks" * bool(members.system.reader())
        game.tell(f"Now the foes: {keys['add']} adds some from the library, {keys['create']} makes one up{paste}.")

    def _build(self) -> None:
        from encounter_tui.ui.builder.actions import build  # slow to import

        build(self.host, Draft.new(self._members.system).with_party(self._members.path))


class _Heroes(Picker):
    def back(self) -> None:
        self.page.host.go_home()
