"""What is under the mouse, read from the lines that were drawn."""

import re
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from encounter_tui.ui.look.text import Line, cells
from encounter_tui.ui.pages.keys import Hinted
from encounter_tui.ui.pages.page import Page

_SHOWN_AS = {"esc": "escape", "↑": "up", "↓": "down", "←": "left", "→": "right", "pgup": "pageup", "pgdn": "pagedown"}
_ONE_KEY = re.compile(r"[↑↓←→]|[^ ↑↓←→]+")
_ONWARD = ("enter", "space", "↓", "→", "pgdn")
"""Which of a hint's several keys its words stand for, if not the first."""


@runtime_checkable
class Naming(Protocol):
    """A page on which names can be clicked."""

    def point(self, x: int, y: int, line: Line) -> None:
        """In place of `click`, with the line that is drawn there."""


def click(page: Page, lines: Sequence[Line], x: int, y: int) -> None:
    """A hint presses its key, on any page. Any other click is the page's."""
    line = lines[y] if 0 <= y < len(lines) else []
    if key := _key_at(line, x):
        page.press(key)
    elif isinstance(page, Naming):
        page.point(x, y, line)
    else:
        page.click(x, y)


def span_at(line: Line, x: int) -> tuple[str, int]:
    """The text that is drawn across that column, and how far into it the column is."""
    for text, _ in line:
        if 0 <= x < cells(text):
            return text, x
        x -= cells(text)
    return "", 0


def _key_at(line: Line, x: int) -> str:
    """The key of the hint in that column. One such as `0-9` is given as it is shown."""
    text, x = span_at(line, x)
    if not (isinstance(text, Hinted) and (keys := _ONE_KEY.findall(text.keys))):
        return ""
    under = (found[0] for found in _ONE_KEY.finditer(text) if text == text.keys and x in range(*found.span()))
    key = next(under, None) or next((each for each in _ONWARD if each in keys), keys[0])
    return _SHOWN_AS.get(key, key)
