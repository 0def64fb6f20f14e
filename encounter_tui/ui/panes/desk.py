"""All the panes of a game, and which of them has the focus."""

from collections.abc import Callable

from encounter_tui.engine.views.pieces import Board, MapZone
from encounter_tui.table.table import Table
from encounter_tui.ui.look.names import Names
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.panes.pane import MARGIN, Panel, framed
from encounter_tui.ui.panes.pointing import Target, name_at
from encounter_tui.ui.panes.rows import RowsPanel
from encounter_tui.ui.panes.sheet import SheetPanel
from encounter_tui.ui.panes.tiling import Moved, Place, arrange, to_move, with_guest
from encounter_tui.ui.panes.transcript import TranscriptPanel
from encounter_tui.ui.panes.zones import ZonesPanel

_ROOM_FOR_BOXES = 20


class Desk:
    def __init__(self, table: Table, prose: Callable[[str], str]) -> None:
        self.transcript = TranscriptPanel(table.transcript, prose)
        self._sheet = SheetPanel(table.sheet, prose)
        self.focus: Panel | None = None
        self.panels: list[Panel] = []
        self.places: list[Place] = []
        self._moved: Moved = frozenset()
        self._room = (0, 0)
        self._zones = ZonesPanel()
        self._rows: dict[tuple[str, int], RowsPanel] = {}
        self._map: tuple[MapZone, ...] = ()
        self._lines: list[Line] = []

    def update(self, board: Board, names: Names) -> None:
        rows: dict[tuple[str, int], RowsPanel] = {}
        for pane in board.panes:
            id = pane.title, sum(title == pane.title for title, _ in rows)
            rows[id] = self._rows.get(id) or RowsPanel(pane)
            rows[id].update(pane)
        self._rows = rows
        self._sheet.who = next((row.who for row in board.panes[0].rows if row.current), None)
        self._map = board.zones
        self._zones.update(board.zones)
        self.transcript.update(names)
        first, *others = rows.values()
        self.panels = [first, self._zones, *others, self.transcript]
        if self.focus not in self.panels:
            self.focus = None

    def rest(self) -> None:
        self.focus = None
        for panel in self.panels:
            panel.rest()

    def turn_focus(self, step: int) -> None:
        ring = [None, *self.panels]
        self.focus = ring[(ring.index(self.focus) + step) % len(ring)]
        if self.focus is self.transcript:
            self.transcript.take_cursor()

    def place_at(self, x: int, y: int) -> Place | None:
        return next((place for place in self.places if place.holds(x, y)), None)

    def pointed(self, x: int, y: int) -> Target | None:
        """Who or what was last drawn there: on the map, by name in any pane, or as the subject of a row or a sheet."""
        if not (place := self.place_at(x, y)):
            return None
        own = place.panel.pointed(x - place.x - MARGIN // 2, y - place.y - 1)
        if place.panel is self._zones:
            return own
        known: dict[str, Target] = {zone.name: ("zone", zone.name) for zone in self._map}
        known |= {token.name: ("who", token.who) for zone in self._map for group in zone.groups for token in group}
        return name_at(self._lines[y], x, known) or own

    def height_of(self, panel: Panel) -> int:
        return next((place.height - 2 for place in self.places if place.panel is panel), 1)

    def settle(self, width: int, height: int) -> None:
        """Puts each pane on its side for the room that there usually is, so that a long list moves none across."""
        # On a small screen boxes would fit only now and then, and the map would keep changing its look.
        self._zones.boxes = height >= _ROOM_FOR_BOXES
        before = self._moved if self._room == (width, height) else frozenset([self.transcript])
        self._moved, self._room = to_move(self.panels, width, height, before), (width, height)

    def draw(self, width: int, height: int, until: int | None = None) -> list[Line]:
        """With `until`, only the panes that lie left of that column."""
        places = arrange(self.panels, self._moved, width, height, self.focus)
        places = with_guest(places, self._zones, self._sheet) if self._sheet.who else places
        self.places = [place for place in places if place.x < (until or width)]
        lines: list[Line] = [[] for _ in range(height)]
        for place in self.places:
            panel, focused = place.panel, place.panel is self.focus
            inside = panel.draw(max(1, place.width - MARGIN), max(0, place.height - 1 - place.closed), focused)
            box = framed(
                panel.title, inside, place.width, place.height, note=panel.note, focused=focused, closed=place.closed
            )
            for y, line in enumerate(box, place.y):
                lines[y] += line
        self._lines = lines
        return lines
