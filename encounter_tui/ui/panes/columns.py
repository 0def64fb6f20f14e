"""Rows of cells, lined up in the most generous way that fits."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from encounter_tui.engine.views.pieces import Cell, Gauge, Lane, Row
from encounter_tui.ui.look.text import Line, cells, cut, fit, gap, joined, width_of, wrap

_LEAST_TEXT = 8
_LEAST_LAST = 12
_A_CROWD = 6


class Dress(NamedTuple):
    """How much room gauges and gaps take."""

    label: int
    bar: int
    space: int


_DRESSES = (
    Dress(12, 10, 2),
    Dress(12, 6, 2),
    Dress(3, 6, 2),
    Dress(1, 5, 1),
    Dress(1, 4, 1),
    Dress(1, 3, 1),
    Dress(1, 0, 1),
)


class Column:
    def __init__(self, heading: str, column: list[Cell]) -> None:
        gauges = [cell.gauge for cell in column if cell.gauge]
        self.text = max(map(cells, {cell.text for cell in column if not cell.gauge}), default=0)
        self.label = max(map(cells, {gauge.label for gauge in gauges}), default=0)
        self.figure = max((len(_figure(gauge)) for gauge in gauges), default=0)
        self.gauged = bool(gauges)
        self.counted = self.gauged and all(gauge.maximum is None and gauge.value is not None for gauge in gauges)
        self.text = max(self.text, cells(heading))

    def width(self, dress: Dress) -> int:
        if self.counted:
            return max(self.text, cells(self._counting(" " * self.label, dress)) + self.figure)
        parts = (min(self.label, dress.label), self._bar(dress), self.figure)
        return max(self.text, sum(part + 1 for part in parts if part) - 1) if self.gauged else self.text

    @staticmethod
    def _counting(label: str, dress: Dress) -> str:
        """`Fortune 3`, or else `F3`."""
        return f"{label} " if len(label) <= dress.label else label[:1]

    def _bar(self, dress: Dress) -> int:
        # A rough gauge has no figure to fall back on.
        return dress.bar if self.figure else max(dress.bar, 4)

    def draw(self, cell: Cell, dress: Dress) -> Line:
        if not (gauge := cell.gauge):
            return [(cell.text, cell.tone)]
        if self.counted:
            return [(self._counting(gauge.label, dress), "dim"), (str(gauge.value), "plain" if gauge.value else "bad")]
        label = fit([(gauge.label[: dress.label], "dim")], min(self.label, dress.label))
        if gauge.value is None and gauge.maximum is None:
            return joined(filter(None, (label if self.label else [], [("?", "dim")])), gap(1))
        size = self._bar(dress) or (self.figure if gauge.rough else 0)
        figure = [
            (_figure(gauge).rjust(self.figure), "dim" if gauge.value is None else "plain" if size else _tone(gauge))
        ]
        parts = (label if self.label else [], _bar(gauge, size), [] if gauge.rough else figure)
        return joined(filter(None, parts), gap(1))


def _figure(gauge: Gauge) -> str:
    value = "?" if gauge.value is None else str(gauge.value)
    return "" if gauge.rough else value if gauge.maximum is None else f"{value}/{gauge.maximum}"


def _tone(gauge: Gauge) -> str:
    if gauge.value is None or not gauge.maximum:
        return "plain"
    share = gauge.value / gauge.maximum
    return "note" if gauge.rising else "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def _bar(gauge: Gauge, size: int) -> Line:
    if not size:
        return []
    if gauge.value is None or not gauge.maximum:
        return [gap(size)]
    share = max(0.0, min(1.0, gauge.value / gauge.maximum))
    # Only a whole gauge looks full, and only an empty one empty.
    full = size if share == 1 else min(size - 1, ceil(share * size))
    return [("■" * full, _tone(gauge)), ("·" * (size - full), "dim")]


def _lane(lane: Lane, width: int) -> Line:
    """A sign for each place, spaced out if there is room, and scaled down if there is too little."""
    start, end = (f"{lane.start} " if lane.start else ""), (f" {lane.end}" if lane.end else "")
    if width - cells(start + end) < min(lane.length + 1, _LEAST_LAST):
        start = end = ""
    room, length = max(2, width - cells(start + end)) - 1, max(1, lane.length)
    span = min(3, room // length) * length or room
    signs = ["─"] * (span + 1)
    for place in range(length + 1):
        if span > length:
            signs[place * span // length] = "·"
    for place, sign in (*((post, "┼") for post in lane.posts if 0 < post < length), (0, "├"), (length, "┤")):
        signs[place * span // length] = sign
    at = max(0, min(lane.at, length)) * span // length
    line = [("".join(signs[:at]), "dim"), ("●", "strong warn"), ("".join(signs[at + 1 :]), "dim")]
    return [(start, "plain"), *line, (end, "plain")]


class Columns:
    def __init__(self, header: Sequence[str], every: Sequence[Row], worn: dict[int, Dress]) -> None:
        """`worn` remembers the dress at each width. It never loosens, or the columns would move to and fro."""
        self._worn = worn
        rows = [row.cells for row in every if len(row.cells) > 1]
        count = max(len(header), max(map(len, rows), default=0))
        headings = (*header, *[""] * count)
        self._columns = [Column(headings[at], [row[at] for row in rows if at < len(row)]) for at in range(count)]
        self._crowded = len(rows) > _A_CROWD
        """Lines are then worth more than bars."""
        self._fitted = -1
        self._dress = _DRESSES[0]
        self._sizes: list[int] = []

    def _widths(self, dress: Dress) -> list[int]:
        return [column.width(dress) for column in self._columns]

    @staticmethod
    def _total(widths: list[int], dress: Dress) -> int:
        return sum(width + dress.space for width in widths if width) - dress.space

    def _plans(self) -> Iterator[tuple[Dress, list[int]]]:
        """Ever tighter ways to lay it out. A last column of words may be squeezed, since it can wrap."""
        wordy = len(self._columns) > 1 and not self._columns[-1].gauged
        for dress in _DRESSES[:-2]:
            *others, last = self._widths(dress)
            yield dress, [*others, min(last, 2 * _LEAST_LAST if dress.space > 1 else _LEAST_LAST) if wordy else last]
        for dress in _DRESSES[-2:] if wordy and self._crowded else ():
            *others, last = self._widths(dress)
            yield dress, [*others, min(last, _LEAST_TEXT)]
        for dress in _DRESSES[3:]:
            *others, last = self._widths(dress)
            yield dress, [*others, 0 if wordy and last > _LEAST_TEXT // 2 else last]

    def _fit(self, width: int) -> None:
        self._fitted = width
        worn = self._worn.get(width, _DRESSES[0])
        for self._dress, self._sizes in self._plans():  # noqa: B020
            if self._dress <= worn and self._total(self._sizes, self._dress) <= width:
                break
        self._worn[width] = self._dress
        while self._total(self._sizes, self._dress) > width:
            at = max(range(len(self._sizes)), key=lambda at: 0 if self._columns[at].gauged else self._sizes[at])
            if self._sizes[at] <= _LEAST_TEXT or self._columns[at].gauged:
                return
            self._sizes[at] -= 1

    def draw(self, row: Row, width: int, wraps: bool = True) -> list[Line]:
        """One line, or more if its last words do not fit beside the rest."""
        if len(row.cells) <= 1:
            cell = row.cells[0] if row.cells else Cell()
            if cell.lane:
                return [_lane(cell.lane, width)]
            return wrap(Column("", [cell]).draw(cell, _DRESSES[0]), width, hang=2)
        if width != self._fitted:
            self._fit(width)
        *leading, last = row.cells
        line = self._lined_up(leading, closed_up=False)
        used = width_of(line)
        ending = self._columns[len(leading)].draw(last, self._dress)
        if last.gauge or not wraps or cells(last.text) <= max(0, width - used):
            return [cut([*line, *ending] if last.gauge or last.text else line[:-1], width)]
        if width - used >= 2 * _LEAST_LAST:
            first, *rest = wrap(ending, width - used)
            return [[*line, *first], *([gap(used), *each] for each in rest)]
        tight = self._lined_up(leading, closed_up=True)
        if (spare := width - width_of(tight) - cells(last.text)) >= 0:
            return [[*tight, gap(spare), *ending]]
        return [cut(line[:-1], width), *([gap(4), *each] for each in wrap(ending, width - 4))]

    def _lined_up(self, leading: Sequence[Cell], closed_up: bool) -> Line:
        """The cells before the last. Where an empty one would be a gauge or a count, they can be `closed_up`."""
        line: Line = []
        for cell, column, size in zip(leading, self._columns, self._sizes, strict=False):
            if size and not (closed_up and column.gauged and not (cell.gauge or cell.text)):
                line += [*fit(column.draw(cell, self._dress), size), gap(1 if size == 1 else self._dress.space)]
        return line
