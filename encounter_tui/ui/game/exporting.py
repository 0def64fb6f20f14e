"""Exporting the transcript: for whom, how much of it, and where to."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import slug
from encounter_tui.engine.params import split
from encounter_tui.engine.text import count
from encounter_tui.store.writing import write_text
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.pages.page import Page

_FLAGS = ("players", "brief", "clipboard")


@dataclass(frozen=True)
class Export:
    page: Page
    table: Table
    players: bool
    brief: bool

    def choose_place(self) -> None:
        if self.table.seat.remote:
            self.copy()
            return
        items = [Item("To a file", self._ask_name), Item("To the clipboard", self.copy, detail="through the terminal")]
        self.page.open(Picker(self.page, "Export: where to", items))

    def copy(self) -> None:
        text = self._markdown()
        self.page.host.copy_to_clipboard(text)
        self._done(f"Sent {count(len(text.splitlines()), 'line')} to the clipboard, if this terminal allows it.")

    def write(self, name: str, overwrite: bool = False) -> None:
        if self.table.seat.remote:
            raise Refusal("no-files", "This seat can export only to the clipboard.")
        try:
            path = Path(name).expanduser().absolute()
            if path.is_dir():
                path /= self._usual_name()
            if path.exists() and not path.is_file():
                raise Refusal("cannot-write", f"{path} is not a plain file. Choose another name.")
            write_text(path, self._markdown(), overwrite=overwrite)
        except (OSError, RuntimeError) as error:
            raise Refusal("cannot-write", f"{name} cannot be written: {getattr(error, 'strerror', error)}.") from None
        except Refusal as refusal:
            if refusal.code != "file-exists":
                raise
            items = [Item("Keep it", lambda: picker.back()), Item("Write over it", partial(self.write, name, True))]
            picker: Picker = Picker(self.page, "That file is already there", items, lines=[str(path)])
            self.page.open(picker)
        else:
            self._done(f"Wrote {path}")

    def _usual_name(self) -> str:
        stem = slug(self.table.board().title)[:40] or "transcript"
        return f"{stem}{'-players' * self.players}{'-recap' * self.brief}.md"

    def _ask_name(self) -> None:
        lines = [f"In {Path.cwd()}, unless you give a path."]
        self.page.open(Ask(self.page, "Export: the file", self.write, text=self._usual_name(), lines=lines))

    def _markdown(self) -> str:
        return self.table.markdown(players=self.players, brief=self.brief)

    def _done(self, message: str) -> None:
        self.page.dialogs.clear()
        self.page.tell(message)


def export(page: Page, table: Table) -> None:
    kinds = (
        ("For the GM, in full", False, False, "every roll, and the secrets"),
        ("For the GM, a recap", False, True, "no dice"),
        ("For players, in full", True, False, "every roll; no secrets, and nobody hidden"),
        ("For players, a recap", True, True, "no dice and no secrets"),
    )
    items = [
        Item(label, Export(page, table, players, brief).choose_place, detail=detail)
        for label, players, brief, detail in kinds
        if players or table.viewer.gm
    ]
    if table.viewer.gm and not table.seat.remote:
        party = partial(export_party, page, table)
        items.append(Item("The party, as a file", party, detail="for later encounters to take"))
    page.open(Picker(page, "Export to the clipboard" if table.seat.remote else "Export", items))


def export_party(page: Page, table: Table) -> None:
    from encounter_tui.ui.builder.heroes import write_party

    write_party(page, table)


def update_party(page: Page, table: Table) -> None:
    from encounter_tui.ui.builder import updating

    updating.update_party(page, table)


def export_line(page: Page, table: Table, rest: str) -> None:
    """`export [players] [brief] [clipboard | FILE]`"""
    words = [word.text for word in split(rest)]
    flags = {word.lstrip("-") for word in words} & set(_FLAGS)
    name = " ".join(word for word in words if word.lstrip("-") not in _FLAGS)
    chosen = Export(page, table, "players" in flags, "brief" in flags)
    if name:
        chosen.write(name)
    elif "clipboard" in flags:
        chosen.copy()
    else:
        chosen.choose_place()
