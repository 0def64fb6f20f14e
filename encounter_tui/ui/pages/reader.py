"""Text that may be longer than the screen."""

from collections.abc import Callable

from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import Hinted, hint
from encounter_tui.ui.pages.page import Dialog, Page

FAR = 10**9


def stride(key: str, page: int) -> int:
    """How many lines down a key moves, or 0."""
    page = max(1, page - 1)
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -FAR, "end": FAR}.get(key, 0)


class Reader(Dialog):
    place = "side"

    def __init__(self, page: Page, title: str, lines: Callable[[int], list[Line]]) -> None:
        """`lines` lays the text out for a width."""
        super().__init__(page)
        self.title = title
        self.top = 0
        self._lines = lines
        self._height = 10

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self._lines(width)
        self._height = height if len(lines) <= height else max(1, height - 1)
        self.top = max(0, min(self.top, len(lines) - self._height))
        shown = lines[self.top : self.top + self._height]
        if len(shown) < len(lines):
            below = len(lines) - self.top - len(shown)
            rest = Hinted(f"↓ {below} more", "pgdn") if below else Hinted(f"↑ {self.top} above", "home")
            shown.append([(rest, "dim")])
        return shown[:height]

    def hints(self) -> list[Line]:
        return [hint("↑↓", "scroll"), hint("esc", "close")]

    def scroll(self, lines: int) -> None:
        self.top = max(0, self.top + lines)

    def press(self, key: str) -> None:
        if key in ("enter", "q"):
            self.back()
        elif lines := stride("pagedown" if key == "space" else key, self._height):
            self.scroll(lines)
        elif len(key) == 1 and len(self.page.dialogs) == 1:
            # Reading is no mode to get out of: a key of the game closes it and is carried out.
            self.back()
            self.page.own_key(key)
