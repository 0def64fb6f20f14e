"""A pick list of people, in which a comma keeps one and goes on to the next."""

from collections.abc import Callable, Sequence

from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Page


class Gathering(Picker):
    def __init__(self, page: Page, title: str, items: Sequence[Item], take: Callable[[list[Item]], object]) -> None:
        """Until a comma is typed, it is an ordinary list. After that, picking gives `take` all who were named."""
        super().__init__(page, title, items)
        self._take = take
        self._kept: list[Item] = []
        self._pointed = False
        """The cursor has been moved since the last comma."""

    def hints(self) -> list[Line]:
        *hints, last = super().hints()
        return [*hints, hint(",", "and another"), last]

    def press(self, key: str) -> None:
        typed, cursor = self.editor.text, self.cursor
        if key == "," and (item := self.current):
            self._keep(item)
        elif key == "backspace" and self._kept and not typed:
            self._kept.pop()
        elif key == "enter" and self._kept and not (typed or self._pointed):
            self._take(self._kept)
        elif typed or key != "space":
            super().press(key)
            self._pointed |= self.cursor != cursor

    def paste(self, text: str) -> None:
        for at, name in enumerate(text.split(",")):
            if at:
                self.press(",")
            super().paste(name.strip())

    @property
    def _counted(self) -> bool:
        """The number in `Guard 2` is a part of the name, and a comma may follow it."""
        text = self.editor.text
        return not (text.endswith(" ") or text[-1:].isdigit())

    def _keep(self, item: Item) -> None:
        if item.blocked:
            self.page.warn(item.blocked)
            return
        self._kept += [item] * (item not in self._kept)
        self.editor.set("")
        self._filter()
        self.cursor, self._pointed = self.shown.index(item), False

    def _pick(self) -> None:
        if self._kept and (item := self.current) and not item.blocked:
            self._take([*self._kept, *[item] * (item not in self._kept)])
        else:
            super()._pick()

    def banner(self, width: int, height: int) -> list[Line]:
        names = "".join(f"{item.label}, " for item in self._kept)
        return paragraphs([f"{names}… Enter takes them."], "strong", width)[-2:] if names and height > 3 else []
