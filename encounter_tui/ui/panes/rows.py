"""A pane of rows, such as Initiative. Only the rows in view are laid out."""

from encounter_tui.engine.views.pieces import Pane, Row, row
from encounter_tui.ui.look.text import Line, fit, marked
from encounter_tui.ui.panes.columns import Columns, Dress
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.panes.pointing import Target


def _closed(line: Row) -> Row:
    """A row that can be opened says so in its first cell, unless that bears a mark."""
    first = line.cells[0]
    if not line.fold or (len(line.cells) > 1 and first.text.strip()):
        return line
    return line.but(cells=(first.but(text=f"▸ {first.text}".strip()), *line.cells[1:]))


class RowsPanel(Panel):
    def __init__(self, pane: Pane) -> None:
        self._worn: dict[int, Dress] = {}
        self._open: set[str] = set()
        self._top = 0
        self._cursor: int | None = None
        self._following = True
        self._on_line: list[int | None] = []
        self._take(pane)

    def update(self, pane: Pane) -> None:
        if pane != self._pane:
            followed = self._current is not None and self._following
            self._take(pane)
            if followed and self._current is None:
                self._top = 0  # a new round or scene begins at the top

    def _take(self, pane: Pane) -> None:
        self._pane, self.title, self.aside = pane, pane.title, pane.aside
        self._rows = self._shown(pane)
        self._header = pane.header if any(len(each.cells) > 1 for each in self._rows) else ()
        self._columns = Columns(self._header, self._rows, self._worn)
        self._drawn: dict[tuple[int, int], list[Line]] = {}
        self._current = next((at for at, each in enumerate(self._rows) if each.current), None)
        self.move(0)

    def _shown(self, pane: Pane) -> list[Row]:
        rows = list(pane.rows)
        for fold in reversed(pane.folds):
            if fold.id in self._open:
                rows.insert(fold.start, row(f"▾ {fold.title}", tone="dim").but(fold=fold.id))
            else:
                rows[fold.start : fold.stop] = map(_closed, fold.rows)
        return rows

    def _lines(self, at: int, width: int) -> list[Line]:
        if (at, width) not in self._drawn:
            self._drawn[at, width] = self._columns.draw(self._rows[at], width)
        return self._drawn[at, width]

    @property
    def opened(self) -> bool:
        return any(fold.id in self._open for fold in self._pane.folds)

    def height_wanted(self, width: int, most: int) -> int:
        rows = self._rows
        if len(rows) >= most:
            return most
        return min(most, max(1, bool(self._header) + sum(len(self._lines(at, width)) for at in range(len(rows)))))

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        rows = self._rows
        lines: list[Line] = []
        if self._header and height > 1:
            lines += self._columns.draw(row(*self._header, tone="dim"), width, wraps=False)
        if focused and self._cursor is None:
            self._cursor = (self._current or 0) if self._following else self._top
        self._place(width, height - len(lines), self._cursor if focused else self._current)
        self._on_line = [None] * len(lines)
        at = self._top
        while at < len(rows) and len(lines) < height:
            for line in self._lines(at, width):
                lines.append(marked(fit(line, width), "selected") if focused and at == self._cursor else line)
                self._on_line.append(at)
            at += 1
        self.note = out_of_view(self._top, len(rows) - at)
        return lines

    def _first_with(self, last: int, width: int, height: int) -> int:
        """The topmost row from which row `last` is still in view."""
        for at in range(last, -1, -1):
            height -= len(self._lines(at, width))
            if height < 0:
                return min(at + 1, last)
        return 0

    def _place(self, width: int, height: int, keep: int | None) -> None:
        last = len(self._rows) - 1
        if self._following and keep is not None and keep <= last:
            # The row after it too, since that is who comes next.
            self._top = min(keep, max(self._top, self._first_with(min(keep + 1, last), width, height)))
        if self._top and self._top + height > last:
            self._top = min(self._top, self._first_with(last, width, height))

    def scroll(self, lines: int) -> None:
        self._following = False
        self._top = max(0, min(self._top + lines, len(self._rows) - 1))

    def move(self, lines: int) -> None:
        if lines or self._cursor is not None:
            start = (self._current or 0) if self._cursor is None else self._cursor
            self._cursor, self._following = max(0, min(start + lines, len(self._rows) - 1)), True

    def rest(self) -> None:
        self._cursor, self._following = None, True

    def point(self, line: int) -> None:
        if 0 <= line < len(self._on_line):
            at = self._on_line[line]
            self._cursor = self._top if at is None else at
            if at is not None:
                self.toggle()

    def pointed(self, x: int, line: int) -> Target | None:
        at = self._on_line[line] if 0 <= line < len(self._on_line) else None
        who = self._rows[at].who if at is not None and at < len(self._rows) else None
        return ("who", who) if who else None

    @property
    def _chosen(self) -> Row:
        at = (self._current or 0) if self._cursor is None else self._cursor
        return self._rows[at] if at < len(self._rows) else row()

    def selected(self) -> str | None:
        return self._chosen.who

    def folding(self) -> str:
        fold = self._chosen.fold
        return fold and ("close" if fold in self._open else "open")

    def toggle(self) -> bool:
        if fold := self._chosen.fold:
            self._open ^= {fold}
            self._take(self._pane)
            heads = (at for at, each in enumerate(self._rows) if each.fold == fold)
            self._cursor = min(heads, key=lambda at: abs(at - (self._cursor or 0)))
        return bool(fold)
