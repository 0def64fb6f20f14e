"""One seat's theme and keys."""

import os

from encounter_tui.engine.refusal import Refusal
from encounter_tui.ui import keys, signs, themes


class Settings:
    def __init__(self, theme: str | None, *, remote: bool) -> None:
        """A file that is bad fails alone, and leaves its message in `problems`."""
        self.remote = remote
        self.ascii_only = signs.ascii_wanted()
        self.colourless = bool(os.environ.get("NO_COLOR"))
        self.problems: list[str] = []
        self.keys = keys.Keymap()
        try:
            self.wear(theme or (None if remote else themes.remembered()) or themes.usual())
        except Refusal as refusal:
            self.problems.append(refusal.message)
            self.use(themes.bundled(themes.usual()))
        try:
            # The config folder is the GM's, so a remote seat has the keys of the manual.
            self.keys = self.keys if remote else keys.load()
        except Refusal as refusal:
            self.problems.append(f"{refusal.message}\nThe usual keys are in force.")

    def use(self, theme: themes.Theme) -> None:
        self.shown = theme.colourless() if self.colourless else theme

    def wear(self, name: str) -> None:
        try:
            self.use(themes.load(name))
        except Refusal as refusal:
            if self.remote and refusal.code != "unknown-name":
                raise Refusal(refusal.code, "That theme cannot be read.") from None
            raise

    def keep(self, name: str) -> None:
        self.wear(name)
        if not self.remote:
            themes.remember(name)

    def prose(self, text: str) -> str:
        return signs.spelled(text) if self.ascii_only else text
