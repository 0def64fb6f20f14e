"""Choosing a theme, with each one tried on as the cursor reaches it."""

from contextlib import suppress
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look import themes
from encounter_tui.ui.pages.page import Page


class ThemePicker(Picker):
    def __init__(self, page: Page) -> None:
        self._settings = page.host.settings
        self._before = self._settings.shown
        names = list(themes.paths())
        lines = ["NO_COLOR is set, so every theme looks the same."] if self._settings.colourless else []
        super().__init__(page, "Themes", [self._item(name) for name in names], lines=lines)
        self.cursor = names.index(self._before.name) if self._before.name in names else 0

    def _item(self, name: str) -> Item:
        try:
            return Item(name, partial(self._keep, name), detail=themes.load(name).about)
        except Refusal as refusal:
            reason = "It cannot be read." if self._settings.remote else refusal.message.replace("\n", " ")
            return Item(name, partial(self._keep, name), blocked=reason)

    def _keep(self, name: str) -> None:
        super().back()
        self._settings.keep(name)

    def press(self, key: str) -> None:
        super().press(key)
        self._try_on()

    def scroll(self, lines: int) -> None:
        super().scroll(lines)
        self._try_on()

    def _try_on(self) -> None:
        if self.page.dialog is self and self.current and self.current.label != self._settings.shown.name:
            with suppress(Refusal):
                self._settings.wear(self.current.label)

    def back(self) -> None:
        self._settings.shown = self._before
        super().back()
