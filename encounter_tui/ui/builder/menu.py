"""What the home screen offers for preparing."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import count, printable
from encounter_tui.prep.draft import Draft
from encounter_tui.prep.starter import starter
from encounter_tui.store import checking, encounters, library, parties
from encounter_tui.store.save import Save
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from encounter_tui.ui.builder import files, heroes
from encounter_tui.ui.builder.actions import build
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.home import HomePage


def new(home: HomePage) -> None:
    def begin(name: str) -> None:
        heroes.choose(build(home.host, Draft.new(systems.load(name))))

    home.open(Picker(home, "Build an encounter: which game?", _games(begin)))


_EXPORTS = ("*.json", "*.db", "packs/*")


def offer(home: HomePage) -> None:
    items = [
        Item("Change an encounter in the builder", partial(home.choose_file, "Change which?", partial(_change, home))),
        Item("Edit a file", partial(_choose_to_edit, home), detail="in your editor; it is checked on return"),
        Item("Start from a commented file", partial(_starters, home), detail="in your editor"),
        Item("Write a game's party out", partial(_saves, home), detail="for later encounters to take"),
        Item(
            "Import actors",
            partial(home.choose_file, "A Foundry VTT export or pack", partial(_import, home), _EXPORTS),
            detail="from Foundry VTT",
        ),
        Item("Check your library and parties", partial(_check_all, home)),
        Item("Paste a stat block", home.review, detail="into your library"),
    ]
    home.open(Picker(home, "Files", items))


def _games(then: Callable[[str], object]) -> list[Item]:
    return [Item(systems.load(name).title, partial(then, name)) for name in systems.NAMES]


def _own_files() -> list[Path]:
    return [path for folder in (parties.own_folder(), library.own_folder()) for path in library.files_in(folder)]


def _text_file(name: str) -> Path:
    if opening.is_save(path := encounters.find(name)):
        raise Refusal("is-a-save", f"{path} is a save, which is played and not edited.")
    return path


def _change(home: HomePage, name: str) -> None:
    """A bundled encounter is a start for one of the GM's own."""
    path = _text_file(name)
    draft = Draft.of(path)
    page = build(home.host, replace(draft, path=None) if path in encounters.bundled_paths().values() else draft)
    if path.read_bytes() == draft.text.encode():
        page.on_disk = draft.text.encode()


def _choose_to_edit(home: HomePage) -> None:
    def named(name: str) -> None:
        if (path := _text_file(name)) in encounters.bundled_paths().values():
            raise Refusal("bundled", f"{name} is bundled. Change it in the builder, which saves a copy.")
        _edit(home, path)

    here = sorted(path for path in Path().glob("*.toml") if path.name != "pyproject.toml")
    items = [
        Item(printable(path.name), partial(_edit, home, path), detail=checking.kind_of(path) * (path not in here))
        for path in (*here, *_own_files())
    ]
    home.open(Picker(home, "Edit a file", items, typed=named, lines=["Pick one, or type a path."]))


def _edit(home: HomePage, path: Path) -> None:
    def fine(holds: str) -> None:
        items = [Item("Edit it again", partial(_edit, home, path))]
        if checking.kind_of(path) == "encounter":
            items[:0] = [
                Item("Play it", partial(home.start, str(path))),
                Item("See it in the builder", partial(_change, home, str(path))),
            ]
        home.open(Picker(home, f"{printable(path.name)} is fine ({holds})", items))

    del home.dialogs[1:]
    files.edit(home, path, fine)


def _starters(home: HomePage) -> None:
    def chosen(name: str) -> None:
        text = starter(systems.load(name))
        files.ask_where(home, "The new file", Path(), f"new-{name}.toml", lambda _: text, partial(_edit, home))

    home.open(Picker(home, "Which game?", _games(chosen)))


def _saves(home: HomePage) -> None:
    def chosen(path: Path) -> None:
        with closing(Table(Save.open(path))) as table:
            heroes.write_party(home, table)

    items = [
        Item(printable(game.name), partial(chosen, game.path), detail=f"round {game.round} · {printable(game.system)}")
        for game in opening.games()
    ]
    home.open(Picker(home, "The party of which game?", items))


def _import(home: HomePage, name: str) -> None:
    from encounter_tui.prep.foundry import import_actors

    imported = import_actors(Path(name).expanduser())

    def done(path: Path) -> None:
        del home.dialogs[1:]
        home.tell("\n".join((f"Wrote {path}.", *imported.report())), title="Imported")

    def into(folder: Path) -> None:
        files.ask_where(
            home, "The new file", folder, files.file_name(imported.path.stem), lambda _: imported.text(), done
        )

    items = [
        Item("Into your library", partial(into, library.own_folder()), detail="to add to any fight"),
        Item("As a party", partial(into, parties.own_folder()), detail="for encounters to take"),
        Item("As an encounter", partial(into, Path()), detail="in this folder"),
    ]
    home.open(Picker(home, f"{count(len(imported.sheets), 'actor')}: where to?", items))


def _check_all(home: HomePage) -> None:
    said = []
    for path in _own_files():
        try:
            said.append(f"{path.name}: fine ({checking.check(path)})")
        except Refusal as refusal:
            said.append(f"✗ {refusal.message}")
    nothing = f"There are no files yet in {library.own_folder()} or {parties.own_folder()}."
    home.tell("\n".join(said) or nothing, "plain", title="Your library and parties")
