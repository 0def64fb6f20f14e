"""The frame now on screen, and where the real cursor belongs in it."""

import os
from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from rich.color import ColorSystem

from encounter_tui.engine.text import printable
from encounter_tui.ui.look.signs import in_ascii
from encounter_tui.ui.look.text import Line, cells, fit, width_of
from encounter_tui.ui.look.themes import INK, PAPER, Theme
from encounter_tui.ui.tty.wire import Wire

Spot = tuple[int, int]
HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_TEXT, _ROLES = itemgetter(0), itemgetter(1)


class Frame:
    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self.lines: list[Line] = []
        self.size = (0, 0)
        self._wire: Wire | None = None
        self._drawn: Sequence[Line] = ()
        self._sent: Sequence[Line] = ()
        self._cursor: Spot | None = None

    def hold(self, lines: Sequence[Line], width: int, height: int) -> None:
        if self.size != (width, height):
            self.size, self._drawn = (width, height), ()
            self.forget()
        lines = [*lines[:height], *[[]] * (height - len(lines))]
        # Most lines are as they were.
        old, self._drawn = self._drawn, lines
        self.lines = [self.lines[y] if old and old[y] == line else self._fitted(line) for y, line in enumerate(lines)]

    def _fitted(self, line: Line) -> Line:
        line = [*filter(_TEXT, line)]
        if self._ascii_only or not "".join(map(_TEXT, line)).isprintable():
            line = [(self._safe(text, role), role) for text, role in line]
        return fit(line, self.size[0])

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is sent whole."""
        self._sent = ()

    def changes(self, theme: Theme, within: Spot | None = None) -> str:
        """What the terminal must be sent to show this frame. `within` is the corner of the dialog that has the keys."""
        if self._wire is None or self._wire.theme is not theme:
            self._wire = Wire(theme, _colours())
            self.forget()
        lines, cursor = with_cursor(self.lines, within)
        painted = self._wire.changes(self._sent or [[]] * len(lines), lines)
        if not painted and cursor == self._cursor:
            return ""
        # Hidden meanwhile, or it would be seen to dart about.
        hide = HIDE_CURSOR if self._cursor or not self._sent else ""
        self._sent, self._cursor = lines, cursor
        return hide + painted + (f"\x1b[{cursor[1] + 1};{cursor[0] + 1}H{_SHOW_CURSOR}" if cursor else "")

    def _safe(self, text: str, role: str) -> str:
        """The last guard: whatever its source, no text steers the terminal."""
        if not text.isprintable() and (safe := printable(text)) != text:
            text = in_ascii(safe)[: cells(text)]
        return in_ascii(text) if self._ascii_only and role not in (INK, PAPER) else text


@cache
def _points(roles: str) -> bool:
    return "cursor" in roles or "selected" in roles


def with_cursor(lines: Sequence[Line], within: Spot | None) -> tuple[Sequence[Line], Spot | None]:
    """The lines to send, and the place of the caret, or else of the chosen row."""
    left, top = within or (0, 0)
    found = [
        (x < left or y < top, "cursor" not in roles, y, x, at)
        for y, line in enumerate(lines)
        if any(map(_points, map(_ROLES, line)))
        for at, (_, roles) in enumerate(line)
        if _points(roles)
        for x in (width_of(line[:at]),)
    ]
    if not found:
        return lines, None
    *_, y, x, at = min(found)
    text, roles = lines[y][at]
    if len(text) == 1 and "cursor" in roles:
        # The terminal's cursor often inverts its cell, which would cancel out one that is drawn.
        line = [*lines[y][:at], (text, roles.replace("cursor", "strong")), *lines[y][at + 1 :]]
        lines = [*lines[:y], line, *lines[y + 1 :]]
    return lines, (x, y)


def _colours() -> ColorSystem:
    if os.environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return ColorSystem.TRUECOLOR
    many = os.environ.get("TERM", "").strip().lower().endswith(("256color", "kitty"))
    return ColorSystem.EIGHT_BIT if many else ColorSystem.STANDARD
