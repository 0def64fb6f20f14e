"""A link as a QR code, in a terminal's cells."""

from functools import lru_cache
from itertools import groupby

from encounter_tui.ui.look.text import Line
from encounter_tui.ui.look.themes import INK, PAPER

_MARGINS = (4, 3, 2, 1)
"""In modules. The standard asks for the first, and cameras do with less."""


@lru_cache(maxsize=1)
def _modules(link: str) -> list[list[bool]]:
    import segno

    return [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix]


def least_size(link: str, *, halves: bool) -> tuple[int, int]:
    """Columns and rows."""
    return _size(len(_modules(link)) + 2 * _MARGINS[-1], halves)


def _size(side: int, halves: bool) -> tuple[int, int]:
    return (side, (side + 1) // 2) if halves else (2 * side, side)


def drawn(link: str, width: int, height: int, *, halves: bool, inverted: bool = False) -> list[Line]:
    """Nothing, if it cannot fit. With `halves` a cell holds two modules, and without, a module is two spaces.

    A cell of one shade is a space, since a block sign may not reach the cell's edges.
    """
    modules = _modules(link)
    for margin in _MARGINS:
        columns, rows = _size(side := len(modules) + 2 * margin, halves)
        if columns <= width and rows <= height:
            edge, blank = [False] * margin, [[False] * side] * margin
            grid = [*blank, *([*edge, *row, *edge] for row in modules), *blank, blank[0]]
            pairs = zip(grid[::2], grid[1::2], strict=True) if halves else ((row, row) for row in grid[:-1])
            return [_line(upper, lower, columns // side, inverted) for upper, lower in pairs]
    return []


def _line(upper: list[bool], lower: list[bool], wide: int, inverted: bool) -> Line:
    return [
        (
            "".join((" " if above == below else "▄") * wide for above, below in run),
            INK if dark != inverted else PAPER,
        )
        for dark, run in groupby(zip(upper, lower, strict=True), lambda cell: cell[0])
    ]
