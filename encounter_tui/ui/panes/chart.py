"""Drawing the zones as boxes or labels, joined by lines."""

import re
from collections.abc import Iterator, Mapping, Sequence

from encounter_tui.engine.views.pieces import MapZone
from encounter_tui.ui.look.text import Line, block, cells, cut, fit, gap, width_of, wrap
from encounter_tui.ui.panes.grid import Links, Spot, extended, placed, touching
from encounter_tui.ui.panes.pointing import tagged
from encounter_tui.ui.panes.tokens import DECK, between, broken, gathered, group_line, ways_to

_MOST_ZONES, _MOST_TOKENS = 20, 60
_GUTTER = 3
_A_CROWD = 5
_WIDEST, _NARROWEST = 34, 10
_SLACK = 2


def chart(
    zones: Sequence[MapZone], width: int, boxed: bool, known: Mapping[str, Spot] = {}, least: int = _NARROWEST
) -> "Chart | None":
    """The widest map that fits, with the zones that are `known` where they were. Who stands where has no say."""
    if not zones or len(zones) > _MOST_ZONES or sum(len(g) for zone in zones for g in zone.groups) > _MOST_TOKENS:
        return None
    drawings = (Chart(zones, spots, boxed, width, least) for spots in _placings(zones, width, known))
    return next((drawing for drawing in drawings if drawing.fits), None)


def room_for_names(zones: Sequence[MapZone]) -> int:
    """The `least` width of a zone in which anyone could stand with a mark, and no word of their name be broken."""
    names = {token.name for zone in zones for group in zone.groups for token in group}
    return max([_NARROWEST, *(cells(word) + 2 for name in names for word in re.split(" (?![0-9]+$)", name))])


def _placings(zones: Sequence[MapZone], width: int, known: Mapping[str, Spot]) -> Iterator[tuple[Spot, ...]]:
    number = {zone.name: at for at, zone in enumerate(zones)}
    links: Links = tuple(tuple(number[name] for name in zone.adjacent if name in number) for zone in zones)
    kept = {number[name]: spot for name, spot in known.items() if name in number}
    for columns in range(min(len(zones), (width + _GUTTER) // (_NARROWEST + _GUTTER)), 0, -1):
        yield extended(links, kept, columns) if kept else placed(links, columns)


class Chart:
    def __init__(self, zones: Sequence[MapZone], spots: Sequence[Spot], boxed: bool, width: int, least: int) -> None:
        self._at = dict(zip(spots, zones, strict=True))
        self.spots = {zone.name: spot for spot, zone in self._at.items()}
        self._boxed = boxed
        self._margin = 4 if boxed else 0
        self._columns, self._rows = (max(spot[axis] for spot in spots) + 1 for axis in (0, 1))
        room = width - _GUTTER * (self._columns - 1)
        self._widths = [self._least(x, least) + self._margin for x in range(self._columns)]
        self.fits = sum(self._widths) <= room
        widest = _WIDEST if self._columns > 1 else width
        while sum(self._widths) < room and min(self._widths) < widest:
            self._widths[self._widths.index(min(self._widths))] += 1
        self._inside: dict[tuple[Spot, bool], list[Line]] = {}

    def _least(self, column: int, least: int) -> int:
        names = (cells(zone.name) + 1 for (x, _), zone in self._at.items() if x == column)
        return min(_WIDEST // 2, max([least, *names]))

    def _needs(self, packed: bool) -> list[int]:
        """The lines inside each row of zones."""
        return [
            max(int(self._boxed), *(len(self._held((x, y), packed)) for x in range(self._columns)))
            for y in range(self._rows)
        ]

    def height(self, packed: bool) -> int:
        return sum(self._needs(packed)) + self._rows * (2 + self._boxed) - 1

    def heights(self, before: Sequence[int], room: int) -> list[int]:
        """The lines inside each row. They start with some to spare, and change only for those who would not fit."""
        needs = self._needs(True)
        room -= self.height(True) - sum(needs)
        if not before:
            before = self._needs(False)
            before = [each + max(0, min(_SLACK, (room - sum(before)) // len(before))) for each in before]
        heights = [max(need, before[y] if y < len(before) else 0) for y, need in enumerate(needs)]
        for y in reversed(range(self._rows)):
            heights[y] = max(needs[y], heights[y] - max(0, sum(heights) - room))
        return heights

    def _held(self, spot: Spot, packed: bool) -> list[Line]:
        key = spot, packed or not self._boxed
        if key not in self._inside:
            self._inside[key] = self._contents(spot, self._widths[spot[0]] - self._margin, key[1])
        return self._inside[key]

    def _linked(self, one: Spot, other: Spot) -> bool:
        return one in self._at and other in self._at and self._at[other].name in self._at[one].adjacent

    def _span(self, one: Spot, other: Spot) -> str:
        """What is written on a link. One that is further one way than the other has nothing."""
        if not self._linked(one, other):
            return ""
        here, there = self._at[one], self._at[other]
        span = here.span_to(there.name)
        return span if span == there.span_to(here.name) and cells(span) <= _GUTTER else ""

    def _spelt(self, spot: Spot, other: Spot) -> bool:
        """Whether a link is given in words, since it has no line, or no room on its line for its length."""
        if not touching(spot, other):
            return True
        (x, y), (across, down) = spot, other
        span = self._at[spot].span_to(self._at[other].name)
        crossed = x != across and y != down and self._linked((x, down), (across, y))
        return bool(span) and (crossed or cells(span) > _GUTTER)

    def _contents(self, spot: Spot, width: int, packed: bool) -> list[Line]:
        if not (zone := self._at.get(spot)):
            return []
        lines = wrap([(" · ".join(zone.marks), "note")], width) if zone.marks else []
        people: list[Line] = []
        singly = not packed and len(zone.groups) < _A_CROWD
        for whole in map(group_line, zone.groups) if singly else gathered(zone.groups):
            if whole[0][1] == DECK:
                people += wrap(whole[:1], width) if self._boxed else []
                fresh, whole = True, whole[self._boxed :]
            else:
                fresh = not packed
            if not fresh and people and width_of(people[-1]) + 2 + width_of(whole) <= width:
                people[-1] = [*people[-1], between(zone), *whole]
            elif width_of(whole) <= width:
                people.append(whole)
            else:
                people += broken(whole, width)
        far = [name for name in zone.adjacent if name in self.spots and self._spelt(spot, self.spots[name])]
        return [*lines, *people, *(wrap(ways_to(zone, far), width, hang=2) if far else [])]

    def _cell(self, spot: Spot, height: int) -> list[Line]:
        (x, y), width = spot, self._widths[spot[0]]
        if not (zone := self._at.get(spot)):
            return block([], width, height + 1 + self._boxed)
        contents = self._held(spot, False)
        contents = contents if len(contents) <= height else self._held(spot, True)
        east, south = self._linked(spot, (x + 1, y)), self._linked(spot, (x, y + 1))
        if not self._boxed:
            name = cut([(zone.name, "title")], width)
            top = fit([*name, gap(min(1, width - width_of(name)))], width, ("─", "dim") if east else gap(1))
            return [top, *block([*contents, *[[("│", "dim")]] * (height * south)], width, height)]
        edge = "key" if any(token.current for group in zone.groups for token in group) else "dim"
        sides = [("┤ " if self._linked(spot, (x - 1, y)) else "│ ", " ├" if east else " │"), *[("│ ", " │")] * height]
        inside = block(contents, width - 4, height)
        return [
            [("╭", edge), *fit([(f" {zone.name} ", "title")], width - 2, ("─", edge)), ("╮", edge)],
            *([(left, edge), *line, (right, edge)] for (left, right), line in zip(sides, inside, strict=False)),
            [(f"╰─{'┬' if south else '─'}{'─' * (width - 4)}╯", edge)],
        ]

    def _between(self, y: int) -> Line:
        """The line under a row of zones, with the links that go down and aslant."""
        line: Line = []
        for x, width in enumerate(self._widths):
            down = "│" if self._linked((x, y), (x, y + 1)) else ""
            slant = " ╲╱╳"[self._linked((x, y), (x + 1, y + 1)) + 2 * self._linked((x + 1, y), (x, y + 1))]
            ends = {"╲": ((x, y), (x + 1, y + 1)), "╱": ((x + 1, y), (x, y + 1))}
            label = self._span(*ends[slant]) if slant in ends else ""
            under = " " * 2 * self._boxed + down + self._span((x, y), (x, y + 1))
            line += [*fit([(under, "dim")], width - cells(label)), (label, "dim"), (slant.center(_GUTTER), "dim")]
        return line[:-1]

    def lines(self, heights: Sequence[int]) -> list[Line]:
        lines: list[Line] = []
        for y, height in enumerate(heights):
            row: list[Line] = [[] for _ in range(height + 1 + self._boxed)]
            for x in range(self._columns):
                span = self._span((x - 1, y), (x, y))
                drawn = span.ljust(_GUTTER, "─") if self._boxed else (span or "──").ljust(_GUTTER)
                link = (drawn, "dim") if self._linked((x - 1, y), (x, y)) else gap(_GUTTER)
                for at, line in enumerate(self._cell((x, y), height)):
                    line = tagged(line, ("zone", self._at[x, y].name)) if (x, y) in self._at else line
                    row[at] += [link if at == self._boxed else gap(_GUTTER), *line] if x else line
            lines += [*row, self._between(y)]
        return lines[:-1]

    def span_of(self, zone: str, heights: Sequence[int]) -> range:
        """The lines on which a zone is drawn."""
        y, edges = self.spots[zone][1], 2 + self._boxed
        top = sum(heights[:y]) + y * edges
        return range(top, top + heights[y] + edges - 1)
