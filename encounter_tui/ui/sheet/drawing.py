"""The sheet as lines, and where on them each stop is."""

from dataclasses import dataclass, field

from encounter_tui.engine.text import printable
from encounter_tui.engine.views.paper import Box, Row
from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.look.text import Line, cells, cut, fit, gap, width_of
from encounter_tui.ui.sheet.filling import Filling
from encounter_tui.ui.sheet.stops import Stop

_COLUMN, _WIDEST_COLUMN, _LABEL = 27, 32, 9
_EMPTY = "·"


@dataclass
class Drawing:
    filling: Filling
    stops: list[Stop]
    here: Stop
    editor: Editor
    """What is being typed at the cursor."""
    chosen: int | None
    """The entry that the cursor is on, in a list."""
    width: int
    lines: list[Line] = field(default_factory=list)
    places: dict[Stop, tuple[int, int]] = field(default_factory=dict)
    """The column and the line of each stop."""

    def __post_init__(self) -> None:
        self._of_box = {id(stop.box): stop for stop in self.stops if stop.box}
        self._name()
        self._columns()
        for rows in self.filling.paper.lines:
            self._line(rows)
        for stop in self.stops:
            if stop.listing:
                self._listing(stop)

    def _label(self, stop: Stop) -> Line:
        return fit([gap(1), (stop.label, "focus" if stop is self.here else "title")], _LABEL + 1)

    def _name(self) -> None:
        stop = self.stops[0]
        name = self.editor.draw("", self.width - _LABEL - 1) if stop is self.here else [(self.filling.name, "strong")]
        self.places[stop] = _LABEL, 0
        self.lines.append([*self._label(stop), *name])

    def _columns(self) -> None:
        """Side by side, or on a narrow screen one under another."""
        columns = self.filling.paper.columns
        across = max(1, min(len(columns), (self.width + 1) // _COLUMN))
        each = min(_WIDEST_COLUMN, max(_COLUMN, (self.width + 1) // across))
        for start in range(0, len(columns), across):
            band = columns[start : start + across]
            for at in range(max(map(len, band))):
                line: Line = []
                for place, rows in enumerate(band):
                    line = fit(line, place * each + 1)
                    if at < len(rows):
                        self._row(line, rows[at], place * each + each - 1)
                self.lines.append(line)

    def _row(self, line: Line, row: Row, end: int) -> None:
        figure = self.filling.figures.get(row.figure, "")
        lit = row is self.here.row
        if row.captions:
            line += fit([(row.label, "focus" if lit else "title")], 12)
            self._box(line, row.boxes[0])
            line[:] = [*fit(line, end - 3 * len(row.captions)), *((f"{each:>3}", "dim") for each in row.captions)]
            return
        paired = len(row.boxes) > 1
        filled = any(self.filling.value(box) for box in row.boxes)
        line += [gap(paired), (row.label, "focus" if lit else "plain" if filled or not paired else "dim")]
        line[:] = fit(line, end - (9 if paired else 6))
        for box in row.boxes:
            self._box(line, box, "" if paired else figure, 3 if paired else 6)
        if len(row.boxes) != 1:
            line.append((f"{figure:>{3 if paired else 6}}", "note" if filled or not paired else "dim"))

    def _box(self, line: Line, box: Box, otherwise: str = "", width: int = 3) -> None:
        stop, value = self._of_box[id(box)], self.filling.value(box)
        text, role = (otherwise or _EMPTY, "note" if otherwise else "dim") if value is None else (str(value), "strong")
        if stop is self.here:
            text, role = f"{self.editor.text}_" if self.editor.text else text, "cursor"
        text = f"{printable(text):>2}"
        line += [gap(max(1, width - cells(text))), (text, role)]
        self.places[stop] = width_of(line) - 1, len(self.lines)

    def _line(self, rows: tuple[Row, ...]) -> None:
        line: Line = []
        for row in rows:
            if line and width_of(line) + cells(row.label) + 5 > self.width:
                self.lines.append(line)
                line = []
            line += [gap(2 if line else 1), (row.label, "focus" if row is self.here.row else "title")]
            for box in row.boxes:
                self._box(line, box, self.filling.figures.get(row.figure, ""))
        self.lines.append(line)

    def _listing(self, stop: Stop) -> None:
        assert stop.listing
        here, room = stop is self.here, max(4, self.width - _LABEL - 2)
        items: list[Line] = []
        for at, entry in enumerate(self.filling.entries(stop.listing)):
            note = self.filling.note(entry)
            name = (entry.text, "cursor" if here and at == self.chosen else "strong")
            items.append(cut([name, *([(f" {note}", "note")] if note else [])], room - 1))
        typing = here and self.chosen is None
        line = self._label(stop)
        self.places[stop] = _LABEL, len(self.lines)
        for at, item in enumerate([*items, *([self.editor.draw("", room)] if typing else [])]):
            line += [(", ", "dim")] if at else []
            if at and width_of(line) + width_of(item) >= self.width - 1:
                self.lines.append(line)
                line = [gap(_LABEL + 1)]
            line += item
            if here and (typing or at == self.chosen):
                self.places[stop] = _LABEL, len(self.lines)
        self.lines.append(line if items or typing else [*line, (_EMPTY, "dim")])
