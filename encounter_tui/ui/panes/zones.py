"""The Zones pane: a map where one fits, and a list where it does not."""

from encounter_tui.engine.views import MapZone
from encounter_tui.ui.panes.chart import chart, listing
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.text import Line


class ZonesPanel(Panel):
    title = "Zones"

    def __init__(self) -> None:
        self._zones: tuple[MapZone, ...] = ()
        self._top: int | None = None
        self._shown_from = 0
        self._charts: dict[int, list[list[Line]]] = {}
        self._lists: dict[tuple[int, int], list[Line]] = {}

    def update(self, zones: tuple[MapZone, ...]) -> None:
        if zones != self._zones:
            self._zones, self._charts, self._lists = zones, {}, {}

    def _chart(self, width: int, height: int) -> list[Line] | None:
        if width not in self._charts:
            self._charts[width] = chart(self._zones, width)
        return next((lines for lines in self._charts[width] if len(lines) <= height), None)

    def _listed(self, at: int, width: int) -> list[Line]:
        if (at, width) not in self._lists:
            self._lists[at, width] = listing(self._zones[at], width)
        return self._lists[at, width]

    def height_wanted(self, width: int, most: int) -> int:
        if lines := self._chart(width, most):
            return len(lines)
        if len(self._zones) >= most:
            return most
        return min(most, sum(len(self._listed(at, width)) for at in range(len(self._zones))))

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        self.note = ""
        if lines := self._chart(width, height):
            return lines
        zones = self._zones
        acting = (at for at, zone in enumerate(zones) if any(token.current for group in zone.groups for token in group))
        at = next(acting, 0) if self._top is None else min(self._top, len(zones) - 1)
        lines = list(self._listed(at, width))
        end = at + 1
        while end < len(zones) and len(lines) < height:
            lines += self._listed(end, width)
            end += 1
        while at and len(lines) + len(self._listed(at - 1, width)) <= height:
            at -= 1
            lines = [*self._listed(at, width), *lines]
        self._shown_from, self.note = at, out_of_view(at, len(zones) - end)
        return lines

    def scroll(self, lines: int) -> None:
        self._top = self._shown_from = max(0, min(self._shown_from + lines, len(self._zones) - 1))

    def rest(self) -> None:
        self._top = None
