"""The fewest bytes that turn one frame into the next.

Textual resends a changed line from its left edge, with every style in full. Over SSH that is several times too much.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, product, repeat, starmap
from operator import add, itemgetter, ne
from typing import NamedTuple

from rich.color import Color, ColorSystem

from encounter_tui.ui.look.text import Line, cells, is_narrow
from encounter_tui.ui.look.themes import Theme

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_CHANGED = re.compile(b"\x01+(?:\x00{1,4}\x01+)*")
"""A run of cells that differ, in a byte for each, with the gaps that are not worth a jump."""
_CELLS = itemgetter(0)
_look = lru_cache(maxsize=1024)(add)
"""A character and its pen as one text, which all such cells share."""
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


_NO_PEN = Pen("", "", "")


class _Piece(NamedTuple):
    """A span of a line, as the terminal will show it."""

    cells: tuple[str, ...]
    """What tells each cell from any other."""
    text: str
    pen: Pen
    blank: Pen
    whole: bool
    """It has wide or combining characters, and so is never sent in part."""


class _Stroke(NamedTuple):
    y: int
    start: int
    stop: int
    text: str
    pen: Pen
    whole: bool


class Wire:
    def __init__(self, theme: Theme, colours: ColorSystem) -> None:
        self.theme = theme
        self._colours = colours
        self._piece = lru_cache(maxsize=384)(self._piece_of)
        self._pen = lru_cache(maxsize=None)(self._pen_of)

    def changes(self, old: Sequence[Line], new: Sequence[Line]) -> str:
        """All that one pen draws is sent together, since a jump takes fewer bytes than another colour."""
        # Terminals disagree on some widths, so what may spill over its neighbours goes first.
        groups: dict[Pen | None, list[_Stroke]] = {None: []}
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before != after:
                for stroke in self._strokes(y, before, after):
                    groups.setdefault(None if stroke.whole else stroke.pen, []).append(stroke)
        out: list[str] = []
        held: Pen | None = None
        row = column = -1
        for y, start, stop, text, pen, whole in chain.from_iterable(groups.values()):
            if y != row or start < column:
                out.append(f"\x1b[{y + 1};{start + 1}H")
            elif start > column:
                out.append(f"\x1b[{start - column}C")
            if pen != held:
                codes, held = _take_up(pen, held)
                out.append(codes)
            out.append(text)
            row, column = -1 if whole else y, stop
        return "".join(out) + ("\x1b[0m" if held else "")

    def _strokes(self, y: int, before: Line, after: Line) -> Iterator[_Stroke]:
        """The stretches of a line that have changed, each as long as one pen can draw it."""
        pieces = [*starmap(self._piece, after)]
        was, now = (chain.from_iterable(map(_CELLS, line)) for line in (starmap(self._piece, before), pieces))
        changed = bytes(map(ne, chain(was, repeat(None)), now))
        edges = [0, *accumulate(map(len, map(_CELLS, pieces)))]
        for run in _CHANGED.finditer(changed):
            first, last = run.span()
            start, text, held, held_blank = first, "", _NO_PEN, _NO_PEN
            for at in range(bisect(edges, first) - 1, bisect(edges, last - 1)):
                _, more, pen, blank, whole = pieces[at]
                edge = edges[at]
                if not whole:
                    more = more[first - edge if first > edge else 0 : last - edge]
                    # Spaces go with the pen on either side of them.
                    if not more.strip(" "):
                        pen = blank
                    if pen in (held, held_blank):
                        text += more
                        continue
                    if held == blank:
                        text, held = text + more, pen
                        continue
                if text and 1 in changed[start:edge]:
                    yield _Stroke(y, start, edge, text, held, whole=False)
                if whole:
                    if edge < edges[at + 1]:
                        yield _Stroke(y, edge, edges[at + 1], more, pen, whole=True)
                    start, text, held, held_blank = edges[at + 1], "", _NO_PEN, _NO_PEN
                else:
                    start, text, held, held_blank = max(first, edge), more, pen, blank
            if text:
                yield _Stroke(y, start, last, text, held, whole=False)

    def _piece_of(self, text: str, roles: str) -> _Piece:
        pen = self._pen(roles)
        ink, space = "/".join(pen), _look(" ", "/".join(blank := pen.blank))
        if whole := not is_narrow(text):
            looks = [f"{text}/{ink}/{place}" for place in range(cells(text))]
        else:
            looks = [space if sign == " " else _look(sign, ink) for sign in text]
        return _Piece(tuple(looks), text, pen, blank, whole)

    def _pen_of(self, roles: str) -> Pen:
        style = self.theme.style(roles)
        colour, ground = (
            ";".join(_shortest(each or Color.default()).downgrade(self._colours).get_ansi_codes(front))
            for each, front in ((style.color, True), (style.bgcolor, False))
        )
        return Pen(";".join(code for name, code in _EFFECTS.items() if getattr(style, name)), colour, ground)


def _shortest(colour: Color) -> Color:
    """A colour that is among the standard 256 goes by its number, in half the bytes."""
    number = _NUMBERED.get(colour.triplet) if colour.triplet else None
    return Color.from_ansi(number) if number else colour


@lru_cache(maxsize=1024)
def _take_up(pen: Pen, held: Pen | None) -> tuple[str, Pen]:
    """The codes for just what differs, and the pen that is then held."""
    pen = pen if pen.colour else pen._replace(colour=held.colour if held else "39")
    if held is None:
        codes = ["0", *pen]
    else:
        ended = {"22" if code in "12" else f"2{code}" for code in held.effects.split(";") if code not in pen.effects}
        codes = [*sorted(ended), *(new for new, old in zip(pen, held, strict=True) if new != old)]
    return f"\x1b[{';'.join(filter(None, codes))}m" if pen != held else "", pen
