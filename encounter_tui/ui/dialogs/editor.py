"""One line of text being typed."""

import re

from encounter_tui.engine.base import limits
from encounter_tui.engine.text import printable
from encounter_tui.ui.look.text import Line, cells, cut


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        text = printable(re.sub(r"[\r\n\t]+", " ", text.strip("\r\n")))
        # One more than a command may have, so that it is refused and not silently cut.
        text = text[: max(0, limits.LINE + 1 - len(self.text))]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
            return True
        word = self.text[: self.at].rstrip().rfind(" ") + 1
        left, right, end = max(0, self.at - 1), min(len(self.text), self.at + 1), len(self.text)
        moves = {"left": left, "right": right, "ctrl+left": word, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        erasures = {"backspace": left, "delete": right, "ctrl+d": right, "ctrl+w": word, "ctrl+u": 0, "ctrl+k": end}
        if key in moves:
            self.at = moves[key]
        elif key in erasures:
            self.at, stop = sorted((self.at, erasures[key]))
            self.text = self.text[: self.at] + self.text[stop:]
        return key in moves or key in erasures

    def draw(self, sign: str, width: int, ghost: str = "") -> Line:
        """The line after its sign, moved along to keep the cursor in view. `ghost` is dim text beyond its end."""
        stop = self.at + 1
        while stop < len(self.text) and not cells(self.text[stop]):
            stop += 1
        before, under, after = self.text[: self.at], self.text[self.at : stop], self.text[stop:]
        room = max(1, width - cells(sign) - 4)
        if cells(before) > room:
            before = before[-room:]
            while cells(before) > room:
                before = before[1:]
            before = f"…{before}"
        under = under if cells(under) else f" {under}"
        return cut([(sign, "key"), (before, "strong"), (under, "cursor"), (after, "strong"), (ghost, "dim")], width)
