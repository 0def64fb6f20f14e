"""A column of panes. An edge between two moves only when one has more to show than it has room for."""

from collections.abc import Mapping
from typing import NamedTuple

from encounter_tui.ui.panes.pane import MARGIN, Panel

_SLACK = 3
_STARVED = 3
_LEAST = 3
_LEAST_ASIDE = 4

Sizes = dict[Panel, int]
"""Each pane's lines, with its title's."""


class Place(NamedTuple):
    panel: Panel
    x: int
    y: int
    width: int
    height: int
    closed: bool
    joined: bool

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Stack:
    def __init__(self, x: int, width: int, height: int, closed: bool) -> None:
        self._x, self._width, self._closed = x, width, closed
        self.room = height - closed
        self.inner = max(1, width - MARGIN)
        self.panels: list[Panel] = []
        self.reserved: Sizes = {}
        """What a pane gets that could fill any room. A guest gets only what is left over."""
        self.shut: set[Panel] = set()
        """These are out of view until they have the focus."""
        self._sizes: Sizes = {}

    def wanted(self, panel: Panel) -> int:
        if panel in self.shut:
            return 0
        if panel in self.reserved:
            return self.reserved[panel]
        most = max(_LEAST_ASIDE, self.room // 5) if panel.aside and not panel.opened else self.room
        return 1 + panel.height_wanted(self.inner, max(1, most - 1))

    def is_guest(self, panel: Panel) -> bool:
        return self.reserved.get(panel) == 0

    def spare(self) -> int:
        return self.room - sum(map(self.wanted, self.panels))

    def settle(self, filler: Panel, *, tidy: bool) -> None:
        """`filler` has what is left over. To `tidy` is to hand it the spare lines of an aside just above it."""
        wants = {panel: self.wanted(panel) for panel in self.panels}
        fair = self._fair(wants)
        if self._sizes:
            sizes = {panel: self._sizes.get(panel, 0) for panel in self.panels}
            if tidy and len(sizes) > 1 and (above := self.panels[-2]).aside:
                sizes[above] = min(sizes[above], wants[above])
        else:
            sizes = dict(fair)
            slack = min(_SLACK, (self.room - sum(fair.values())) // (8 if self.is_guest(filler) else 3))
            for panel in self.panels[:2] if not self._x else ():
                sizes[panel] += slack * (not self.shut)  # for those who will arrive, and for longer rows
        sizes[filler] += self.room - sum(sizes.values())
        for panel in self.panels:
            _take(sizes, panel, wants[panel], wants)
            if sizes[panel] < min(_LEAST, fair[panel]) or fair[panel] - sizes[panel] >= _STARVED or panel.opened:
                _take(sizes, panel, fair[panel], fair)
        self._sizes = sizes
        for panel, size in sizes.items():
            panel.settle(self.inner, (self.room // 2 if panel in self.shut else size) - 1)

    def _fair(self, wants: Sizes) -> Sizes:
        """The room shared out afresh. Initiative counts double, and what is reserved comes first."""
        if sum(wants.values()) <= self.room:
            return wants
        sizes = dict.fromkeys(wants, 0)

        def share(panel: Panel) -> tuple[bool, float]:
            weight = 100 if panel in self.reserved else 2 if panel is self.panels[0] and not self._x else 1
            return sizes[panel] >= _LEAST, sizes[panel] / (weight if sizes[panel] >= _LEAST else 1)

        for _ in range(self.room):
            sizes[min((panel for panel in wants if sizes[panel] < wants[panel]), key=share)] += 1
        return sizes

    def places(self, height: int, focus: Panel | None, asked: int, kept: Panel) -> list[Place]:
        """For the room that there is now. The `focus` has the lines it has `asked` for, but leaves `kept` in view."""
        sizes, room = dict(self._sizes), height - self._closed
        sizes[self.panels[-1]] += max(0, room - self.room)
        # A long list in the dialogue covers the column from the bottom up, so the titles above stay where they are.
        for least in (6, 4, 3, 2, 1, 0) if sum(sizes.values()) > room else ():
            for panel in reversed(self.panels):
                floor = 0 if self.is_guest(panel) else max(least, 2 * (panel is kept))
                sizes[panel] -= max(0, min(sizes[panel] - floor, sum(sizes.values()) - room))
        if focus in sizes:
            _take(sizes, focus, asked, {panel: self.wanted(panel) for panel in sizes})
            _take(sizes, focus, asked, {panel: 2 if panel is kept else 1 for panel in sizes})
            if sizes[focus] < 2:
                sizes = {focus: room}  # not even the titles fit, so Tab brings each in turn
        for panel in [panel for panel, size in sizes.items() if self.is_guest(panel) and (size < _LEAST or panel.idle)]:
            sizes[self.panels[-2]] += sizes.pop(panel)
        shown = [(panel, size) for panel, size in sizes.items() if size > 0]
        places, y = [], 0
        for panel, size in shown:
            closed = self._closed and panel is shown[-1][0]
            places.append(Place(panel, self._x, y, self._width, min(size + closed, height - y), closed, bool(y)))
            y += size
        return [place for place in places if place.height > 0]


def _take(sizes: Sizes, taker: Panel, goal: int, floors: Mapping[Panel, int]) -> None:
    """Brings a pane towards a size with what the others have over their floors, from the bottom up."""
    for giver in reversed(sizes):
        given = max(0, min(goal - sizes[taker], sizes[giver] - floors[giver])) if giver is not taker else 0
        sizes[giver] -= given
        sizes[taker] += given
