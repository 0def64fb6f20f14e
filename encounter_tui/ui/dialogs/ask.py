"""A question whose answer is typed."""

from collections.abc import Callable, Sequence

from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog, Page


class Ask(Dialog):
    typing = True

    def __init__(
        self,
        page: Page,
        title: str,
        then: Callable[[str], object],
        *,
        text: str = "",
        stand_in: str = "",
        lines: Sequence[str] = (),
    ) -> None:
        """It stays open until `then` closes it, so an answer that is refused can be mended. `stand_in` is the
        answer if none is typed."""
        super().__init__(page)
        self.title = title
        self.editor = Editor(text)
        self._then = then
        self._stand_in = stand_in
        self._lines = lines

    def draw(self, width: int, height: int) -> list[Line]:
        ghost = "" if self.editor.text else self._stand_in
        return [*paragraphs(self._lines, "plain", width)[: height - 1], self.editor.draw("› ", width, ghost)]

    def hints(self) -> list[Line]:
        return [hint("enter", "go on"), hint("ctrl+u", "clear"), *super().hints()]

    def press(self, key: str) -> None:
        if key != "enter":
            self.editor.press(key)
        elif answer := self.editor.text.strip() or self._stand_in:
            self._then(answer)

    def paste(self, text: str) -> None:
        self.editor.insert(text)
