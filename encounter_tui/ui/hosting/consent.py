"""The question before the table is opened to the network."""

from collections.abc import Callable, Sequence

from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog, Page

_YES = "y"


class Consent(Dialog):
    """Only a letter answers it, since Enter and the digits are what a hurried hand presses twice."""

    title = "Open the table to your network?"
    place = "body"

    def __init__(self, page: Page, lines: Sequence[str], agreed: Callable[[], object]) -> None:
        super().__init__(page)
        self._lines = lines
        self._agreed = agreed

    def draw(self, width: int, height: int) -> list[Line]:
        return [*paragraphs(self._lines, "plain", width), [], hint(_YES, "Open the table")][-height:]

    def hints(self) -> list[Line]:
        return [hint(_YES, "open the table"), *super().hints()]

    def press(self, key: str) -> None:
        if key.lower() == _YES:
            self.back()
            self._agreed()
        elif key.lower() == "n":
            self.back()
        else:
            self.page.warn(f"Press {_YES} to open the table, or Esc to leave it as it is.")
