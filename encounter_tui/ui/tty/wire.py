"""The fewest bytes that turn one frame into the next.

Textual resends a changed line from its left edge, with every style in full. Over SSH that is several times too much.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, product, repeat, starmap
from operator import ne
from typing import NamedTuple

from rich.color import Color, ColorSystem

from encounter_tui.ui.look.text import Line, cells
from encounter_tui.ui.look.themes import Theme

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_WORTH_A_JUMP = 5
_CHANGED = re.compile(b"\x01+")
"""A run of cells that differ, in a byte for each."""
_CUBE = enumerate(product((0, 95, 135, 175, 215, 255), repeat=3), 16)
_GREYS = ((232 + step, (8 + 10 * step,) * 3) for step in range(24))
_NUMBERED = {parts: number for number, parts in (*_CUBE, *_GREYS) if number > 21}
"""The lower numbers are often changed by a terminal's own scheme."""


class Pen(NamedTuple):
    effects: str
    colour: str
    ground: str

    @property
    def blank(self) -> "Pen":
        """What of this pen shows on a space."""
        return self if set(self.effects) & set("479") else Pen("", "", self.ground)


Cell = tuple[str, Pen, int]
"""A character. A run with wide or combining ones stays whole: each of its cells holds it all, and counts from 1."""


class Wire:
    def __init__(self, theme: Theme, colours: ColorSystem) -> None:
        self.theme = theme
        self._colours = colours
        self._cells = lru_cache(maxsize=384)(self._split)
        self._pen = lru_cache(maxsize=None)(self._pen_of)

    def changes(self, old: Sequence[Line], new: Sequence[Line]) -> str:
        out: list[str] = []
        held: Pen | None = None
        blank: Pen | None = None
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before == after:
                continue
            was, now = ([*chain.from_iterable(starmap(self._cells, line))] for line in (before, after))
            at = -_WORTH_A_JUMP
            for run in _CHANGED.finditer(bytes(map(ne, chain(was, repeat(None)), now))):
                start, stop = run.span()
                if start - at >= _WORTH_A_JUMP or not _cheap(now[at:start], held):
                    out.append(f"\x1b[{y + 1};{start + 1}H" if at < 0 else f"\x1b[{start - at}C")
                    at = start
                for x, (text, pen, place) in enumerate(now[at:stop], at):
                    if pen != held and not (text == " " and pen == blank):
                        codes, held, blank = _take_up(pen, held)
                        out.append(codes)
                    if not place:
                        out.append(text)
                    elif place == 1:
                        # Terminals disagree on some widths, so find the place afresh after such a run.
                        out.append(f"{text}\x1b[{y + 1};{x + cells(text) + 1}H")
                at = stop
        return "".join(out) + ("\x1b[0m" if held else "")

    def _split(self, text: str, roles: str) -> tuple[Cell, ...]:
        pen = self._pen(roles)
        if text.isascii() or all(cells(sign) == 1 for sign in set(text)):
            blank = pen.blank
            return tuple([(sign, blank if sign == " " else pen, 0) for sign in text])
        return tuple(zip(repeat(text), repeat(pen), range(1, cells(text) + 1), strict=False))

    def _pen_of(self, roles: str) -> Pen:
        style = self.theme.style(roles)
        colour, ground = (
            ";".join(_shortest(each or Color.default()).downgrade(self._colours).get_ansi_codes(front))
            for each, front in ((style.color, True), (style.bgcolor, False))
        )
        return Pen(";".join(code for name, code in _EFFECTS.items() if getattr(style, name)), colour, ground)


def _cheap(skipped: Sequence[Cell], held: Pen | None) -> bool:
    """Whether writing each again takes a single byte."""
    return all(not place and sign.isascii() and (sign == " " or pen == held) for sign, pen, place in skipped)


def _shortest(colour: Color) -> Color:
    """A colour that is among the standard 256 goes by its number, in half the bytes."""
    number = _NUMBERED.get(colour.triplet) if colour.triplet else None
    return Color.from_ansi(number) if number else colour


@lru_cache(maxsize=1024)
def _take_up(pen: Pen, held: Pen | None) -> tuple[str, Pen, Pen]:
    """The codes for just what differs, the pen that is then held, and what of it shows on a space."""
    pen = pen if pen.colour else pen._replace(colour=held.colour if held else "39")
    if held is None:
        codes = ["0", *pen]
    else:
        ended = {"22" if code in "12" else f"2{code}" for code in held.effects.split(";") if code not in pen.effects}
        codes = [*sorted(ended), *(new for new, old in zip(pen, held, strict=True) if new != old)]
    return f"\x1b[{';'.join(filter(None, codes))}m", pen, pen.blank
