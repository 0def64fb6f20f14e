"""A compact panel in which one key picks."""

from collections.abc import Sequence
from math import ceil

from encounter_tui.ui.dialogs.picker import Item
from encounter_tui.ui.look.text import Line, cells, cut, fit, marked, wrap
from encounter_tui.ui.pages.keys import Hinted, hint
from encounter_tui.ui.pages.page import Dialog, Page
from encounter_tui.ui.pages.reader import stride

_NARROWEST, _WIDEST = 19, 32


class Letters(Dialog):
    """Items that are next to each other and of one `group` stand in columns under its name."""

    def __init__(self, page: Page, title: str, items: Sequence[Item]) -> None:
        super().__init__(page)
        self.title = title
        self.items = items
        self.cursor = 0
        self._top = 0
        self._rows: list[Sequence[int] | str] = []
        """What was last drawn on each line: places in `items`, or a heading."""

    def press(self, key: str) -> None:
        if item := next((item for item in self.items if item.key == key), None):
            item.run()
        elif key == "enter":
            self.items[self.cursor].run()
        elif key in ("left", "right"):
            row = next((row for row in self._rows if not isinstance(row, str) and self.cursor in row), [self.cursor])
            self.cursor = row[(row.index(self.cursor) + (1 if key == "right" else -1)) % len(row)]
        elif step := stride(key, len(self.items)):
            goal = self.cursor + step
            self.cursor = goal % len(self.items) if abs(step) == 1 else max(0, min(goal, len(self.items) - 1))
        else:
            self.other_key(key)

    def other_key(self, key: str) -> None:
        """One that the panel does not show."""

    def draw(self, width: int, height: int) -> list[Line]:
        keys = max(cells(item.key) for item in self.items)
        widest = min(_WIDEST, max(cells(item.label) for item in self.items) + keys + 3)
        # Labels are cut only to bring every item into view, above two lines of explanation.
        columns = max(1, width // max(widest, _NARROWEST))
        while len(self._lay_out(columns)) > height - 2 and columns < width // _NARROWEST:
            columns += 1
        self._rows = rows = self._lay_out(columns)
        # Spare room is kept for the wordiest item, so that the rows seldom move with the cursor.
        wordiest = max(self.items, key=lambda item: cells(item.label + item.detail))
        about, longest = (wrap(self._about(item), width) for item in (self.items[self.cursor], wordiest))
        kept = max(len(about), min(len(longest), height // 4, height - len(rows)))
        about += [[]] * (kept - len(about))
        room = max(1, height - kept - (len(rows) + kept > height))
        at = next(at for at, row in enumerate(rows) if not isinstance(row, str) and self.cursor in row)
        self._top = max(0, at - room + 1, min(self._top, at, len(rows) - room))
        each = min(_WIDEST, width // columns)
        lines = [
            [(row, "title")] if isinstance(row, str) else [span for at in row for span in self._cell(at, each)]
            for row in rows[self._top : self._top + room]
        ]
        below = len(rows) - self._top - room
        more: Line = [(Hinted(f"↓ {below} more  ", "end"), "dim")] if below > 0 else []
        return [*lines, *[more] * (len(rows) > room), *about][:height]

    def _about(self, item: Item) -> Line:
        return [(self.page.host.settings.prose(f"{item.label}: {item.detail}" if item.detail else item.label), "note")]

    def _lay_out(self, columns: int) -> list[Sequence[int] | str]:
        rows: list[Sequence[int] | str] = []
        starts = [at for at, item in enumerate(self.items) if not at or item.group != self.items[at - 1].group]
        for start, stop in zip(starts, [*starts[1:], len(self.items)], strict=True):
            deep = ceil((stop - start) / columns)
            rows += [self.items[start].group] if self.items[start].group else []
            rows += (range(first, stop, deep) for first in range(start, start + deep))
        return rows

    def _cell(self, at: int, width: int) -> Line:
        item = self.items[at]
        label = cut([(self.page.host.settings.prose(item.label), "")], max(1, width - cells(item.key) - 3))[0][0]
        here = at == self.cursor
        line = [("▶" if here else " ", "key"), *hint(item.key, label)]
        return fit(marked(line, "selected") if here else line, width)
