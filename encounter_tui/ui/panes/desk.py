"""All the panes of a game, and which of them has the focus."""

from collections.abc import Callable, Sequence

from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.views.pieces import Board, Pane, row
from encounter_tui.store.save import Entry
from encounter_tui.table import first_round
from encounter_tui.table.table import Table
from encounter_tui.ui.look.names import Names
from encounter_tui.ui.look.text import Line, block
from encounter_tui.ui.panes.header import company_lines, goal_lines
from encounter_tui.ui.panes.hero import HeroPanel
from encounter_tui.ui.panes.pane import MARGIN, Panel, framed
from encounter_tui.ui.panes.pointing import Target, name_at
from encounter_tui.ui.panes.rows import RowsPanel
from encounter_tui.ui.panes.sheet import SheetPanel
from encounter_tui.ui.panes.stack import Place
from encounter_tui.ui.panes.tiling import TALL, Tiling, left_width
from encounter_tui.ui.panes.transcript import TranscriptPanel
from encounter_tui.ui.panes.zones import ZonesPanel

_ROOM_FOR_GOAL = 24
_EMPTY = (row("None now.", tone="dim"),)


class Desk:
    def __init__(self, table: Table, prose: Callable[[str], str]) -> None:
        self._table, self._prose = table, prose
        self.transcript = TranscriptPanel(self._entries, prose)
        self._sheet = SheetPanel(table.sheet, prose)
        self._hero: HeroPanel | None = None
        self.company: Sequence[str] | None = None
        """For a player, who else is connected."""
        self.focus: Panel | None = None
        self.panels: list[Panel] = []
        self.places: list[Place] = []
        self._zones = ZonesPanel()
        self._rows: dict[tuple[str, int], RowsPanel] = {}
        self._own: list[Panel] = []
        self._board: Board
        self._tiling: Tiling
        self._scene: object = None
        self._planned: object = None
        self._settled: Board | None = None
        self._room: tuple[int, int] | None = None
        self._goal: list[Line] = []
        self._lines: list[Line] = []

    def _entries(self, most: int) -> list[Entry]:
        """With no fight, the heading of the round that has not begun is left out."""
        if self._board.fight:
            return first_round.latest(self._table, most)
        entries = first_round.latest(self._table, most + 1)
        last = next((each for each in reversed(entries) if each.kind in ("round", "scene")), None)
        return [each for each in entries if each is not last or each.kind != "round"][-most:]

    def update(self, board: Board, names: Names) -> None:
        self._board = board
        if self._scene != board.scene:
            self._scene, self._rows = board.scene, {}
        rows: dict[tuple[str, int], RowsPanel] = {}
        for pane in (*board.panes, *filter(None, [board.notes])):
            id = pane.title, sum(title == pane.title for title, _ in rows)
            rows[id] = self._rows[id] = self._rows.get(id) or RowsPanel(pane)
            rows[id].update(pane)
        for id in self._rows.keys() - rows.keys():
            self._rows[id].update(Pane(title=id[0], rows=_EMPTY))
        self._first, *others = rows.values()
        self._notes = others.pop() if board.notes else None
        self._own = sorted(others, key=lambda panel: panel.aside)
        people = board.panes[0].rows
        acting = next((each.who for each in people if each.current), None)
        self._sheet.who = acting or next((each.who for each in people if each.who == self._sheet.who), None)
        viewer = self._table.viewer
        mine = viewer.heroes(self._table.state) if viewer.role == "player" else ()
        if own := [each for each in people if each.who in mine]:
            self._hero = self._hero or HeroPanel(self._table.sheet, self._prose)
            frame = veiled(self._table.state).frame
            self._hero.update(own, [id for id in mine if frame and frame.concerns(id)])
        else:
            self._hero = None
        self._zones.update(board.zones)
        self.transcript.update(names)

    def rest(self) -> None:
        self.focus = None
        for panel in self.panels:
            panel.rest()

    def turn_focus(self, step: int) -> None:
        if self._room:
            self.settle(*self._room)  # a key may come before the change is painted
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
        zones = self._board.zones
        known: dict[str, Target] = {zone.name: ("zone", zone.name) for zone in zones}
        known |= {token.name: ("who", token.who) for zone in zones for group in zone.groups for token in group}
        return name_at(self._lines[y], x, known) or own

    def height_of(self, panel: Panel) -> int:
        return next((max(1, place.height - 2) for place in self.places if place.panel is panel), 1)

    def settle(self, width: int, height: int) -> None:
        """Places the panes for the room that there usually is, so that a long list moves none of them."""
        board, self._room = self._board, (width, height)
        most = 3 if self._hero and left_width(width) == width else 1 + (height >= _ROOM_FOR_GOAL)
        self._goal = goal_lines(self._prose(board.goal), width, most)[: height // 4]
        if self.company is not None:
            self._goal = [*company_lines(self.company, width), *self._goal][: height // 4]
        height -= len(self._goal)
        # With no fight, a lone zone would only name the people again.
        mapped = board.fight or len(board.zones) > 1 or any(zone.marks for zone in board.zones)
        fixed: list[Panel] = [*filter(None, (self._hero, self._first, self._zones if mapped else None, self._notes))]
        if self._hero:
            self._hero.whole = False  # the panes are placed for it in brief
        if self._planned != (plan := (board.scene, width, height, fixed)):
            # On a small screen boxes would fit only now and then.
            self._zones.start(boxes=height >= TALL)
            self._planned = plan
            guest = self._sheet if board.fight and not self._hero else None
            self._tiling = Tiling(width, height, fixed, self.transcript, guest, story_first=bool(self._hero))
        self._tiling.settle(self._own, tidy=not self._settled or self._settled.round != board.round)
        self._settled, self.panels = board, self._tiling.panels
        if self.focus not in self.panels:
            self.focus = None

    def draw(self, width: int, height: int, until: int | None = None) -> list[Line]:
        """With `until`, only the panes that lie left of that column."""
        lines = block(self._goal, until or width, min(len(self._goal), height // 4))
        top = len(lines)
        if self._hero:
            self._hero.whole = self.focus is self._hero
            self._hero.hint = "tab: more" if self._tiling.cramped else ""
        places = self._tiling.places(height - top, self.focus)
        self.places = [place._replace(y=place.y + top) for place in places if place.x < (until or width)]
        lines += [[] for _ in range(top, height)]
        for place in self.places:
            panel, focused = place.panel, place.panel is self.focus
            inside = panel.draw(max(1, place.width - MARGIN), max(0, place.height - 1 - place.closed), focused)
            edges = {"closed": place.closed, "joined": place.joined}
            box = framed(panel.title, inside, place.width, place.height, note=panel.note, focused=focused, **edges)
            for y, line in enumerate(box, place.y):
                lines[y] += line
        self._lines = lines
        return lines
