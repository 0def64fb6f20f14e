"""Several lines of text being typed."""

import re

from encounter_tui.engine.text import printable
from encounter_tui.ui.dialogs.editor import edit
from encounter_tui.ui.look.text import Line, cells


class TextBox:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = "", 0
        self.insert(text)
        self.at = self.text.find("\n") if "\n" in self.text[:100] else 0
        self._top = 0
        self._width = 76

    def insert(self, text: str) -> None:
        text = re.sub(r"\r\n?", "\n", text)
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def press(self, key: str) -> None:
        if len(key) == 1 or key in ("space", "enter", "tab"):
            self.insert({"space": " ", "enter": "\n", "tab": "\t"}.get(key, key))
        elif key in ("up", "down"):
            rows = self._rows()
            here = self._row_of(rows)
            start, stop = rows[max(0, min(here + (1 if key == "down" else -1), len(rows) - 1))]
            self.at = min(start + self.at - rows[here][0], stop - 1)
        elif edited := edit(self.text, self.at, key):
            self.text, self.at = edited

    def draw(self, width: int, height: int) -> list[Line]:
        self._width = width
        rows = self._rows()
        here = self._row_of(rows)
        self._top = max(0, here - height + 1, min(self._top, here, len(rows) - height))
        lines: list[Line] = []
        for start, stop in rows[self._top : self._top + height]:
            shown = printable(re.sub("[\n\t]", " ", f"{self.text} "[start:stop]))
            if start <= self.at < stop:
                before, under, after = shown[: self.at - start], shown[self.at - start], shown[self.at - start + 1 :]
                lines.append([(before, "plain"), (under if cells(under) else f" {under}", "cursor"), (after, "plain")])
            else:
                lines.append([(shown, "plain")])
        return lines

    def _rows(self) -> list[tuple[int, int]]:
        """Where each row on the screen starts and stops, with the space or line break that ends it."""
        most = max(2, self._width - 1)
        row = re.compile(rf".{{0,{most}}}\n|.{{1,{most}}} |.{{{most}}}")
        return [found.span() for found in row.finditer(f"{self.text}\n")]

    def _row_of(self, rows: list[tuple[int, int]]) -> int:
        return next(at for at, (_, stop) in enumerate(rows) if self.at < stop)
