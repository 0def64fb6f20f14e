"""The Zones pane: a map where one fits, and a list where it does not."""

from encounter_tui.engine.views.pieces import MapZone
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.panes.chart import Chart, chart, room_for_names
from encounter_tui.ui.panes.grid import Spot
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.panes.pointing import Target, tag_at, untagged
from encounter_tui.ui.panes.tokens import listing


class ZonesPanel(Panel):
    """A zone keeps its spot on the map. Boxes that no longer fit become labels, and labels a list, and stay so."""

    title = "Zones"

    def __init__(self) -> None:
        self._zones: tuple[MapZone, ...] = ()
        self._lists: dict[tuple[int, int, bool], list[Line]] = {}
        self._shown: list[Line] = []
        self._following = True
        self.start(boxes=True)

    def start(self, *, boxes: bool) -> None:
        """Forgets the map, for a new scene or a new size."""
        self._looks = [True, False] if boxes else [False]
        """Those still to be had, the best first: boxed or not."""
        self._spots: dict[str, Spot] = {}
        self._least = room_for_names(self._zones)
        self._heights: list[int] = []
        self._charts: dict[tuple[int, bool], Chart | None] = {}
        self._top = 0
        """The first line of the map, or zone of the list, that is in view."""

    def update(self, zones: tuple[MapZone, ...]) -> None:
        if zones != self._zones:
            self._zones, self._charts, self._lists = zones, {}, {}

    def _chart(self, width: int, height: int, boxed: bool) -> Chart | None:
        if (width, boxed) not in self._charts:
            self._charts[width, boxed] = chart(self._zones, width, boxed, self._spots, self._least)
        found = self._charts[width, boxed]
        return found if found and found.height(packed=True) <= height else None

    def _best(self, width: int, height: int) -> Chart | None:
        return next(filter(None, (self._chart(width, height, boxed) for boxed in self._looks)), None)

    def _listed(self, at: int, width: int, whole: bool = False) -> list[Line]:
        if (at, width, whole) not in self._lists:
            self._lists[at, width, whole] = listing(self._zones[at], width, whole)
        return self._lists[at, width, whole]

    def _list_height(self, width: int, most: int, whole: bool) -> int:
        zones = range(len(self._zones))
        return most if len(zones) >= most else min(most, sum(len(self._listed(at, width, whole)) for at in zones))

    def height_wanted(self, width: int, most: int) -> int:
        if best := self._best(width, most):
            return min(most, best.height(packed=bool(self._heights)))
        return self._list_height(width, most, True)

    def height_needed(self, width: int, most: int) -> int:
        return min(self.height_wanted(width, most), self._list_height(width, most, False))

    def settle(self, width: int, height: int) -> None:
        while self._looks and not self._chart(width, height, self._looks[0]):
            self._looks, self._heights, self._top = self._looks[1:], [], 0
        if best := self._best(width, height):
            self._spots, self._heights = best.spots, best.heights(self._heights, height)

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        acting = (zone for zone in self._zones if any(token.current for group in zone.groups for token in group))
        keep = next(acting, None) if self._following else None
        if self._heights and (drawing := self._best(width, 1000)):
            self._shown = self._mapped(drawing, height, keep)
        else:
            self._shown = self._list(width, height, focused, self._zones.index(keep) if keep else None)
        return list(map(untagged, self._shown))

    def _mapped(self, drawing: Chart, height: int, keep: MapZone | None) -> list[Line]:
        lines = drawing.lines(self._heights)
        last = max(at for at, line in enumerate(lines, 1) if any(text.strip() for text, _ in line))
        if keep:
            span = drawing.span_of(keep.name, self._heights)
            self._top = min(span.start, max(self._top, span.stop - height))
        self._top = max(0, min(self._top, last - height))
        self.note = out_of_view(self._top, last - self._top - height)
        return lines[self._top : self._top + height]

    def _list(self, width: int, height: int, focused: bool, keep: int | None) -> list[Line]:
        count = len(self._zones)
        whole = focused or self._list_height(width, height + 1, True) <= height

        def first_with(last: int) -> int:
            """The topmost zone from which that one is wholly in view."""
            room = height
            for at in range(last, -1, -1):
                room -= len(self._listed(at, width, whole))
                if room < 0:
                    return min(at + 1, last)
            return 0

        if keep is not None:
            self._top = min(keep, max(self._top, first_with(keep)))
        if self._top + height >= count:
            self._top = min(self._top, first_with(count - 1))
        lines: list[Line] = []
        end = self._top
        while end < count and len(lines) < height:
            lines += self._listed(end, width, whole)
            end += 1
        self.note = out_of_view(self._top, count - end)
        return lines[:height]

    def pointed(self, x: int, line: int) -> Target | None:
        return tag_at(self._shown[line], x) if 0 <= line < len(self._shown) else None

    def scroll(self, lines: int) -> None:
        self._following, self._top = False, max(0, self._top + lines)

    def rest(self) -> None:
        self._following = True
