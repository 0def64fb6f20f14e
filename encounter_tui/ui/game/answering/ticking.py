"""A list on which any number of things are ticked."""

from collections.abc import Callable
from functools import partial

from encounter_tui.engine.views.pieces import Ticks
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Page


class Ticking(Picker):
    def __init__(self, page: Page, form: Ticks, run: Callable[[str], object]) -> None:
        self._form = form
        self._run = run
        self._ticked = {at for at, tick in enumerate(form.ticks) if tick.ticked}
        super().__init__(page, form.title, self._listed())

    def _listed(self) -> list[Item]:
        return [
            Item(tick.label, partial(self._turn, at), detail=tick.detail, ticked=at in self._ticked)
            for at, tick in enumerate(self._form.ticks)
        ]

    def _turn(self, at: int) -> None:
        self._ticked ^= {at}
        self.editor.set("")
        self.items = self.shown = self._listed()
        self.cursor = at

    def hints(self) -> list[Line]:
        ticks = hint(f"1-{min(9, len(self.shown))} space" if len(self.shown) > 1 else "space", "tick")
        enter = hint("enter", "tick" if self.editor.text else f"go on with {len(self._ticked)} ticked")
        return [ticks, enter, hint("↑↓", "move"), hint("type", "to filter"), hint("esc", "back")]

    def press(self, key: str) -> None:
        if key == "enter" and not self.editor.text:
            words = (self._form.ticks[at].word for at in sorted(self._ticked))
            self._run(f"{self._form.stem} {self._form.between.join(words)}".strip())
        else:
            super().press("enter" if key == "space" else key)
