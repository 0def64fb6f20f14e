"""One line of text being typed."""

import re

from encounter_tui.engine.base import limits
from encounter_tui.engine.text import printable
from encounter_tui.ui.look.text import Line, cells, cut

_MOVES = {
    **{"left": "left", "right": "right", "home": "home", "ctrl+a": "home", "end": "end", "ctrl+e": "end"},
    **dict.fromkeys(("alt+b", "alt+left", "ctrl+left"), "word before"),
    **dict.fromkeys(("alt+f", "alt+right", "ctrl+right"), "word after"),
}
_ERASURES = {
    **{"backspace": "left", "delete": "right", "ctrl+d": "right", "ctrl+u": "home", "ctrl+k": "rest"},
    **dict.fromkeys(("alt+backspace", "ctrl+backspace", "ctrl+w"), "word before"),
    **dict.fromkeys(("alt+d", "alt+delete", "ctrl+delete"), "word after"),
}


def edit(text: str, at: int, key: str) -> tuple[str, int] | None:
    """The text and the caret after a key that moves or erases, as in a shell. None for any other key."""
    if not (goal := _MOVES.get(key) or _ERASURES.get(key)):
        return None
    right, end = min(len(text), at + 1), f"{text}\n".index("\n", at)
    before, after = text[:at].rstrip(), text[at:].lstrip()
    place = {
        "left": max(0, at - 1),
        "right": right,
        "home": text.rfind("\n", 0, at) + 1,
        "end": end,
        "rest": max(end, right),
        "word before": len(before) - len(before.rsplit(None, 1)[-1]) if before else 0,
        "word after": len(text) - len(after) + len(after.split(None, 1)[0]) if after else len(text),
    }[goal]
    start, stop = sorted((at, place))
    return (text, place) if key in _MOVES else (text[:start] + text[stop:], start)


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
        if edited := edit(self.text, self.at, key):
            self.text, self.at = edited
        return bool(edited)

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
