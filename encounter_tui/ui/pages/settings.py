"""One seat's theme and keys."""

import os
from typing import TYPE_CHECKING

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import folders
from encounter_tui.ui.look import signs, themes
from encounter_tui.ui.pages import keys

if TYPE_CHECKING:
    from encounter_tui.ui.pages.rebinding import KeysFile


class Settings:
    hook = ""
    """The command for any server that this process starts. Only the command line sets it."""

    def __init__(self, theme: str | None, remote_seat: str | None = None) -> None:
        """A file that is bad fails alone, and leaves its message in `problems`."""
        self._seat = remote_seat
        self.remote = remote_seat is not None
        self.ascii_only = signs.ascii_wanted()
        self.colourless = bool(os.environ.get("NO_COLOR"))
        self.problems: list[str] = []
        self.keys = keys.Keymap()
        self.keys_file: KeysFile | None = None
        try:
            self.wear(theme or themes.remembered(remote_seat) or themes.usual())
        except Refusal as refusal:
            self.problems.append(refusal.message)
            self.use(themes.bundled(themes.usual()))
        try:
            # The config folder is the GM's, so a remote seat has the keys of the manual.
            if not self.remote and (path := folders.config() / "keys.toml").exists():
                from encounter_tui.ui.pages import rebinding

                self.keys_file = rebinding.KeysFile(path)
                self.keys = self.keys_file.keymap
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
        try:
            themes.remember(name, self._seat)
        except Refusal:
            if not self.remote:  # the message holds a path, and a player could do nothing about it
                raise

    def prose(self, text: str) -> str:
        return signs.spelled(text) if self.ascii_only else text
