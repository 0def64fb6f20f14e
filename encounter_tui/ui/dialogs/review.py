"""Pasted stat blocks: what was read, beside what was guessed or not understood, over the text to mend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.text import count, listed
from encounter_tui.prep import pasting, shelving
from encounter_tui.prep.pasting import Pasted
from encounter_tui.store.encounters import FileShelf
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.text_box import TextBox
from encounter_tui.ui.look.text import Line, beside, fit, gap, paragraphs, wrap
from encounter_tui.ui.pages.keys import footer, hint
from encounter_tui.ui.pages.page import Dialog, Page
from encounter_tui.ui.pages.reader import stride
from encounter_tui.ui.panes.pane import MARGIN, framed, out_of_view

_ONE_TO_NINE = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
Tables = list[dict[str, object]]


@dataclass(frozen=True)
class Fight:
    """The encounter that stat blocks are pasted into."""

    system: str
    shelf: Shelf
    zones: list[str]
    take: Callable[[Tables], object]
    """Adds them, and closes the dialogs."""
    restock: Callable[[], object] | None
    """Called when the library has changed. None for a seat that may write no file."""


class Review(Dialog):
    typing = True
    fills_screen = True

    def __init__(self, page: Page, text: str = "", fight: Fight | None = None) -> None:
        """With no `fight`, they are for the library alone."""
        super().__init__(page)
        pasting.check_size(text)
        self.box = TextBox(text)
        self._fight = fight
        self._shelf_of: Callable[[str], Shelf] = (lambda _: fight.shelf) if fight else cache(FileShelf)
        self._latest: tuple[str, Pasted | Refusal] | None = None
        self._safe = self.box.text
        """A text that the GM still has elsewhere, and so may leave unasked."""
        self._mending = not text
        self._top = 0
        self._height = 10

    @property
    def outcome(self) -> Pasted | Refusal:
        if not self._latest or self._latest[0] != self.box.text:
            try:
                game = self._fight.system if self._fight else None
                found: Pasted | Refusal = pasting.read(self.box.text, game, self._shelf_of)
            except Refusal as refusal:
                found = refusal
            self._latest = self.box.text, found
        return self._latest[1]

    # Keys

    def hints(self) -> list[Line]:
        if self._mending:
            return [hint("type", "or paste"), hint("esc", "done"), hint("pgup pgdn", "scroll what was read")]
        keep = [hint("enter", "add to the fight" if self._fight else "keep in the library")]
        keep += [hint("l", "keep in library")] if self._fight and self._fight.restock else []
        rest = [hint("e", "mend"), hint("↑↓", "scroll"), hint("esc", "back")]
        return [*keep, *rest] if isinstance(self.outcome, Pasted) else rest

    def press(self, key: str) -> None:
        if self._mending and key not in ("pageup", "pagedown"):
            self.box.press(key)
        elif lines := stride(key, self._height):
            self.scroll(lines)
        elif key in ("e", "tab"):
            self._mending = True
        elif key in ("enter", "l"):
            if isinstance(pasted := self.outcome, Refusal):
                raise pasted
            if self._fight and key == "enter":
                self._add(self._fight, pasted)
            else:
                self._shelve(pasted)

    def paste(self, text: str) -> None:
        """Into the text while that is being mended, and otherwise after it."""
        pasting.check_size(self.box.text + text)
        if not self.box.text.strip():
            self.box, self._mending = TextBox(text), False
            self._safe = self.box.text
            return
        if not self._mending:
            self.box.at, text = len(self.box.text), f"\n\n{text}"
            self._top = limits.PASTE
        self.box.insert(text)

    def scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def back(self) -> None:
        if self._mending and self.box.text.strip():
            self._mending = False
        elif self.box.text.strip() and self.box.text != self._safe:
            self._safe = self.box.text
            self.page.tell("Your changes are not kept anywhere yet. Esc again throws them away.", "warn")
        else:
            super().back()

    # Keeping

    def _add(self, fight: Fight, pasted: Pasted) -> None:
        tables = pasted.tables()
        foes = [table for table in tables if table["side"] != "heroes"]

        def placed(number: int, zone: str | None) -> None:
            more = {**({"count": number} if number > 1 else {}), **({"zone": zone} if zone else {})}
            try:
                fight.take([table | more if table in foes else table for table in tables])
            finally:
                del self.page.dialogs[depth:]

        def counted(number: int) -> None:
            if len(fight.zones) < 2 or not foes:
                placed(number, None)
                return
            items = [Item(zone, partial(placed, number, zone)) for zone in fight.zones]
            self.page.open(picker := Picker(self.page, "In which zone are the foes?", items))
            picker.cursor = len(items) - 1

        depth = len(self.page.dialogs)
        if len(foes) == 1:
            items = [Item(word, partial(counted, number)) for number, word in enumerate(_ONE_TO_NINE, 1)]
            self.page.open(Picker(self.page, f"{foes[0]['name']}: how many?", items))
        else:
            counted(1)

    def _shelve(self, pasted: Pasted) -> None:
        def write() -> None:
            del self.page.dialogs[depth:]
            said = shelving.keep(pasted)
            self._safe = self.box.text
            if not self._fight:
                self.page.dialogs.remove(self)
            elif self._fight.restock:
                self._fight.restock()
            self.page.tell(said)

        if self._fight and not self._fight.restock:
            raise Refusal("no-files", "This seat cannot write to the library. Enter adds them to the fight.")
        depth = len(self.page.dialogs)
        if taken := shelving.namesakes(pasted):
            items = [Item("Go back, to change the name", self.page.dialogs.pop), Item("Replace what is there", write)]
            self.page.open(Picker(self.page, f"The library already has {listed(taken, most=3)}", items))
        else:
            write()

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        inner = max(1, width - MARGIN)
        notice = [fit([gap(2), *line], width) for line in self.page.notice_lines(inner)]
        room = max(3, height - 1 - len(notice))
        refused = isinstance(self.outcome, Refusal)
        most = 6 if refused else room - room * 2 // 5 if self._mending else room
        lines = self._account(width, most, room) if room > 8 or not self._mending else []
        low = room - len(lines)
        if low > 2:
            text = self.box.draw(inner, low - 2)
            text = text if self._mending else [[(words, "dim") for words, _ in line] for line in text]
            lines += framed("The text", text, width, low, focused=self._mending)
        return [*lines, *[[]] * (room - len(lines)), *notice, footer(self.hints(), width)][-height:]

    def _account(self, width: int, height: int, room: int) -> list[Line]:
        """At most `height` lines. If it needs much less than the `room`, the text is shown in the rest."""
        if isinstance(pasted := self.outcome, Refusal):
            blank = not self.box.text.strip()
            said = "Paste one stat block or several, or a hero's sheet." if blank else f"✗ {pasted.message}"
            lines = paragraphs([said], "note" if blank else "bad", max(1, width - MARGIN), hang=2)
            return framed("Paste a stat block", lines, width, height)
        left = width * 11 // 20
        rows = _rows(pasted, max(1, left - MARGIN), max(1, width - left - MARGIN))
        if not self._mending and len(rows) + 7 <= room:
            height = len(rows) + 2
        self._height = height - 2
        self._top = max(0, min(self._top, len(rows) - self._height))
        read, doubts = ([row[side] for row in rows[self._top : self._top + self._height]] for side in (0, 1))
        note = out_of_view(self._top, len(rows) - self._top - self._height)
        title = f"Read: {count(len(pasted.readings), 'stat block')}, {systems.load(pasted.system).title}"
        many = len(pasted.left_out) + sum(len(each.guessed) + len(each.unread) for each in pasted.readings)
        return beside(
            framed(title, read, left, height, note=note, focused=not self._mending),
            framed(f"Guessed or not understood: {many}", doubts, width - left, height),
        )


def _rows(pasted: Pasted, left: int, right: int) -> list[tuple[Line, Line]]:
    """Each stat block begins on one row in both columns."""
    rows: list[tuple[Line, Line]] = []
    for text in pasted.left_out:
        rows += [([], line) for line in paragraphs([f"✗ Left out: {text}"], "bad", right, hang=2)]
    for reading in pasted.readings:
        read = paragraphs([reading.table["name"]], "title", left)
        for label, what in reading.read:
            read += wrap([(f"{label}: ", "dim"), (pasting.shortened(what), "plain")], left, 2)
        doubts = paragraphs((f"? {pasting.shortened(text)}." for text in reading.guessed), "warn", right, hang=2)
        if reading.unread:
            doubts += paragraphs(["Not understood, kept as notes:"], "dim", right)
            doubts += paragraphs((f"✗ {pasting.shortened(text)}" for text in reading.unread), "bad", right, hang=2)
        doubts = doubts or paragraphs([f"Nothing in {reading.table['name']}."], "good", right)
        rows += [*([([], [])] if rows else []), *zip_longest(read, doubts, fillvalue=Line())]
    return rows
