"""Exporting the transcript: for whom, how much of it, and where to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import file_stem
from encounter_tui.engine.params import split
from encounter_tui.engine.text import count
from encounter_tui.store.writing import write_text
from encounter_tui.table import exporting, sessions
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog, Page
from encounter_tui.ui.tty.printing import print_and_wait

_FLAGS = ("players", "brief", "clipboard", "chat")
_SESSION = re.compile(r"(?<!\S)-*session[ =]+([0-9]+|last)(?!\S)", re.IGNORECASE)


class Pieces(Dialog):
    """Puts a chat's messages on the clipboard, one after another."""

    def __init__(self, page: Page, pieces: Sequence[str]) -> None:
        super().__init__(page)
        self._pieces = pieces
        self._copy(0)

    def _copy(self, at: int) -> None:
        self._at = at
        self.title = f"Export: piece {at + 1} of {len(self._pieces)}"
        self.page.host.copy_to_clipboard(self._pieces[at])

    @property
    def _last(self) -> bool:
        return self._at == len(self._pieces) - 1

    def draw(self, width: int, height: int) -> list[Line]:
        said = "It is on the clipboard, if this terminal allows it. Paste it in the chat."
        start = [line for line in self._pieces[self._at].splitlines() if line][:3]
        return [*paragraphs([said], "plain", width), *paragraphs(start, "dim", width)[:3]][:height]

    def hints(self) -> list[Line]:
        earlier = [hint("←", "copy the one before")] if self._at else []
        return [hint("enter", "done" if self._last else "copy the next"), *earlier, *super().hints()]

    def press(self, key: str) -> None:
        if key == "enter" and self._last:
            self.page.dialogs.clear()
        elif key in ("enter", "right") and not self._last:
            self._copy(self._at + 1)
        elif key == "left":
            self._copy(max(0, self._at - 1))


@dataclass(frozen=True)
class Export:
    page: Page
    table: Table
    players: bool
    brief: bool
    session: str | None = None
    """Its number. None for the whole game."""
    chat: bool = False

    def choose_place(self) -> None:
        items = [
            Item("To the screen", self.show, detail="to select and copy")
            if self.table.seat.remote
            else Item("To a file", self._ask_name),
            Item("To the clipboard", self.copy, detail="through the terminal"),
            Item("To a chat", self.copy_pieces, detail="a piece at a time, through the clipboard"),
        ]
        self.page.open(Picker(self.page, "Export: where to", items))

    def copy(self) -> None:
        text = self._markdown()
        self.page.host.copy_to_clipboard(text)
        self._done(f"Sent {count(len(text.splitlines()), 'line')} to the clipboard, if this terminal allows it.")

    def show(self) -> None:
        text = self._markdown()
        self.page.host.away(partial(print_and_wait, text))
        self._done(f"Printed {count(len(text.splitlines()), 'line')} in this terminal's scrollback.")

    def copy_pieces(self) -> None:
        table, gm = self.table, self.table.viewer.gm and not self.players
        pieces = exporting.pieces(table.save, table.system, gm=gm, brief=self.brief, session=self.session)
        self.page.open(Pieces(self.page, pieces))

    def write(self, name: str, overwrite: bool = False) -> None:
        if self.table.seat.remote:
            raise Refusal("no-files", "This seat can export only to the clipboard or the screen.")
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
        stem = file_stem(self.table.board().title, "transcript")
        stem += f"-session-{self.session}" if self.session else ""
        return f"{stem}{'-players' * self.players}{'-recap' * self.brief}.md"

    def _ask_name(self) -> None:
        lines = [f"In {Path.cwd()}, unless you give a path."]
        self.page.open(Ask(self.page, "Export: the file", self.write, text=self._usual_name(), lines=lines))

    def _markdown(self) -> str:
        return self.table.markdown(players=self.players, brief=self.brief, session=self.session, chat=self.chat)

    def _done(self, message: str) -> None:
        self.page.dialogs.clear()
        self.page.tell(message)


def export(page: Page, table: Table, session: str | None = None) -> None:
    kinds = (
        ("For the GM, in full", False, False, "every roll, and the secrets"),
        ("For the GM, a recap", False, True, "no dice"),
        ("For players, in full", True, False, "every roll; no secrets, and nobody hidden"),
        ("For players, a recap", True, True, "no dice and no secrets"),
    )
    items = [
        Item(label, Export(page, table, players, brief, session).choose_place, detail=detail)
        for label, players, brief, detail in kinds
        if players or table.viewer.gm
    ]
    if table.viewer.gm and not table.seat.remote and not session:
        party = partial(export_party, page, table)
        items.append(Item("The party, as a file", party, detail="for later encounters to take"))
    every = sessions.of(table.save)
    latest = session or (str(every[-1].number) if every[1:] else None)
    posted = Export(page, table, players=True, brief=True, session=latest)
    detail = f"the players' recap{f' of session {latest}' if latest else ''}, in pieces"
    items.append(Item("For a chat", posted.copy_pieces, detail=detail))
    if every[1:] and not session:
        items.append(Item("One session", partial(_choose_session, page, table, every), detail=f"of {len(every)}"))
    if table.save.talked and table.viewer.name and not table.viewer.gm:
        own = Export(page, table, players=False, brief=False, session=session)
        items.append(Item("For me, in full", own.choose_place, detail="with my whispers and handouts"))
    title = f"Export session {session}" if session else "Export"
    page.open(Picker(page, title, items))


def _choose_session(page: Page, table: Table, every: Sequence[sessions.Session]) -> None:
    items = [
        Item(f"Session {each.number}", partial(export, page, table, str(each.number)), detail=each.day)
        for each in reversed(every)
    ]
    page.open(Picker(page, "Export: which session", items))


def export_party(page: Page, table: Table) -> None:
    from encounter_tui.ui.builder.heroes import write_party

    write_party(page, table)


def update_party(page: Page, table: Table) -> None:
    from encounter_tui.ui.builder import updating

    updating.update_party(page, table)


def export_line(page: Page, table: Table, rest: str) -> None:
    """`export [players] [brief] [session N|last] [chat] [clipboard | FILE]`"""
    asked = _SESSION.search(rest)
    session = str(sessions.named(sessions.of(table.save), asked[1]).number) if asked else None
    words = [word.text for word in split(_SESSION.sub("", rest))]
    flags = {word.lstrip("-") for word in words} & set(_FLAGS)
    name = " ".join(word for word in words if word.lstrip("-") not in _FLAGS)
    chosen = Export(page, table, "players" in flags, "brief" in flags, session)
    if name:
        replace(chosen, chat="chat" in flags).write(name)
    elif "chat" in flags:
        chosen.copy_pieces()
    elif "clipboard" in flags:
        chosen.copy()
    else:
        chosen.choose_place()
