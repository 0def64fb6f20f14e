"""The links to give to phones, one QR code at a time."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from encounter_tui.ui.hosting import qr
from encounter_tui.ui.look.text import Line, cut, fit, gap, paragraphs, width_of, wrap
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog, Page

_BESIDE = 12
"""The fewest columns in which words are put beside the code."""
_STEPS = {"down": 1, "right": 1, "space": 1, "tab": 1, "up": -1, "left": -1, "shift+tab": -1}


class Link(NamedTuple):
    name: str
    whom: str
    url: str


class Links(Dialog):
    fills_screen = True

    def __init__(self, page: Page, links: Sequence[Link], notes: Sequence[str], here: Callable[[], list[str]]) -> None:
        """`here` gives the names of the seats that are connected."""
        super().__init__(page)
        self._links = links
        self._notes = notes
        self._here = here
        self._at = 0
        self._halves = not page.host.settings.ascii_only
        self._inverted = False

    def draw(self, width: int, height: int) -> list[Line]:
        link = self._links[self._at]
        keys = wrap([span for each in self.hints() for span in (*each, gap(2))], width)
        foot = [*wrap([(link.url, "strong")], width), *(self.page.notice_lines(width) or keys)]
        room = max(0, height - len(foot))
        code = qr.drawn(link.url, width, room, halves=self._halves, inverted=self._inverted)
        left = width_of(code[0]) + 2 if code else 0
        words = self._words(width - left, room, fits=bool(code), foot=len(foot)) if width - left >= _BESIDE else []
        body = [[*fit(row or [], left), *(beside or [])] for row, beside in zip_longest(code, words)][:room]
        return [*body, *[[]] * (room - len(body)), *foot]

    def _words(self, width: int, height: int, *, fits: bool, foot: int) -> list[Line]:
        link, here = self._links[self._at], self._here()
        words = paragraphs([f"Scan to join as {link.whom}"], "title", width)
        if not fits:
            columns, rows = qr.least_size(link.url, halves=self._halves)
            said = f"The QR code needs {columns} columns and {rows + foot} rows. Enlarge the window or shrink the font"
            blocks = "" if self._halves else ", or press b to try a block sign that is not in ASCII"
            words += paragraphs([f"{said}{blocks}."], "warn", width)
        notes = paragraphs(self._notes, "dim", width)
        seats = [
            cut(
                [
                    (f"{number} " if number <= 9 else "  ", "key"),
                    (each.name, "selected" if each is link else "plain"),
                    (" connected" * (each.name in here), "good"),
                ],
                width,
            )
            for number, each in enumerate(self._links, 1)
        ]
        most = max(1, height - len(words) - len(notes) - 2)
        return [*words, [], *seats[max(0, self._at + 1 - most) :][:most], [], *notes]

    def hints(self) -> list[Line]:
        settings = self.page.host.settings
        return [
            *[hint("↑↓", "next")] * (len(self._links) > 1),
            hint("c", "copy"),
            *[hint("i", "invert")] * settings.colourless,  # the terminal's own colours may be either way round
            *[hint("b", "blocks")] * settings.ascii_only,
            hint("enter", "done"),
            hint("esc", "back"),
        ]

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._at = (self._at + _STEPS[key]) % len(self._links)
        elif key in tuple("123456789")[: len(self._links)]:
            self._at = int(key) - 1
        elif key == "c":
            self.page.host.copy_to_clipboard((link := self._links[self._at]).url)
            self.page.tell(f"Copied the link for {link.name}, if this terminal allows it.")
        elif key == "i":
            self._inverted = not self._inverted
        elif key == "b":
            self._halves = not (self._halves and self.page.host.settings.ascii_only)
        elif key == "enter":
            self.page.dialogs.clear()
