"""The Zones pane: a map where one fits, and a list where it does not."""

from encounter_tui.engine.views.pieces import MapZone
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.panes.chart import chart, listing
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.panes.pointing import Target, tag_at, untagged


class ZonesPanel(Panel):
    title = "Zones"

    def __init__(self) -> None:
        self._zones: tuple[MapZone, ...] = ()
        self._top: int | None = None
        self._shown_from = 0
        self._charts: dict[tuple[int, bool], list[Line]] = {}
        self.boxes = True
        self._shown: list[Line] = []
        self._lists: dict[tuple[int, int, bool], list[Line]] = {}

    def update(self, zones: tuple[MapZone, ...]) -> None:
        if zones != self._zones:
            self._zones, self._charts, self._lists = zones, {}, {}

    def _chart(self, width: int, height: int) -> list[Line] | None:
        for boxed in (True, False) if self.boxes else (False,):
            if (width, boxed) not in self._charts:
                self._charts[width, boxed] = chart(self._zones, width, boxed)
            if 0 < len(self._charts[width, boxed]) <= height:
                return self._charts[width, boxed]
        return None

    def _listed(self, at: int, width: int, whole: bool = False) -> list[Line]:
        if (at, width, whole) not in self._lists:
            self._lists[at, width, whole] = listing(self._zones[at], width, whole)
        return self._lists[at, width, whole]

    def height_wanted(self, width: int, most: int) -> int:
        if lines := self._chart(width, most):
            return len(lines)
        if len(self._zones) >= most:
            return most
        return min(most, sum(len(self._listed(at, width, True)) for at in range(len(self._zones))))

    def height_needed(self, width: int, most: int) -> int:
        wanted = self.height_wanted(width, most)
        zones = range(len(self._zones))
        return wanted if len(zones) >= wanted else min(wanted, sum(len(self._listed(at, width)) for at in zones))

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        self._shown = self._in_view(width, height, focused)
        return list(map(untagged, self._shown))

    def pointed(self, x: int, line: int) -> Target | None:
        return tag_at(self._shown[line], x) if 0 <= line < len(self._shown) else None

    def _in_view(self, width: int, height: int, focused: bool) -> list[Line]:
        self.note = ""
        if lines := self._chart(width, height):
            return lines
        zones = self._zones
        acting = (at for at, zone in enumerate(zones) if any(token.current for group in zone.groups for token in group))
        at = next(acting, 0) if self._top is None else min(self._top, len(zones) - 1)
        lines = list(self._listed(at, width, focused))
        end = at + 1
        while end < len(zones) and len(lines) < height:
            lines += self._listed(end, width, focused)
            end += 1
        while at and len(lines) + len(self._listed(at - 1, width, focused)) <= height:
            at -= 1
            lines = [*self._listed(at, width, focused), *lines]
        self._shown_from, self.note = at, out_of_view(at, len(zones) - end)
        return lines

    def scroll(self, lines: int) -> None:
        self._top = self._shown_from = max(0, min(self._shown_from + lines, len(self._zones) - 1))

    def rest(self) -> None:
        self._top = None
