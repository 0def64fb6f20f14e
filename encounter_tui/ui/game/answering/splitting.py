"""A grid on which several totals are each shared out, a digit to a cell."""

from itertools import accumulate

from encounter_tui.engine.views.pieces import Share, Split
from encounter_tui.table.offers.picking import own_shares
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look.text import Line, cells, cut, fit, gap
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog

_WIDEST_LABEL = 24


class Splitting(Dialog):
    def __init__(self, play: Play, split: Split, line: str, moment: str) -> None:
        super().__init__(play.page)
        self.title = split.title
        self._play = play
        self._line = line
        self._moment = moment
        self._columns = split.columns
        self._shares = len(split.columns) - split.within
        self._rows = [(share, list(share.figures)) for share in own_shares(play.sight.guide, split)]
        self._at = 0
        """The cell under the cursor, counted along the rows."""
        self._tens = 0
        """A digit just typed, which a second might follow."""
        self._top, self._left = 0, 0
        """The first row in view, and the column of the first cell."""

    def hints(self) -> list[Line]:
        moves = [hint("0-9", "fill"), hint("+ -", "one more or less"), hint("←→↑↓", "move")]
        return [hint("enter", "take all"), *moves, *super().hints()]

    def press(self, key: str) -> None:
        across = len(self._columns)
        row, column = divmod(self._at, across)
        tens, self._tens = self._tens, 0
        steps = {"left": -1, "shift+tab": -1, "backspace": -1, "right": 1, "tab": 1, "space": 1}
        if key == "enter":
            self._run()
        elif not self._rows:
            return
        elif step := {**steps, "up": -across - column, "down": across - column}.get(key):
            self._move(step)
        elif step := {"+": 1, "=": 1, "-": -1}.get(key):
            self._put(max(0, self._rows[row][1][column] + step))
        elif len(key) == 1 and key in "0123456789":
            self._type(int(key), tens)

    def click(self, x: int, y: int) -> None:
        """The cursor goes to that cell, or to the first of that row."""
        if y > 0 and self._top + y <= len(self._rows):
            ends = accumulate(max(4, cells(name)) + 2 for name in self._columns[:-1])
            self._at = (self._top + y - 1) * len(self._columns) + sum(x - self._left >= end for end in ends)
            self._tens = 0

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % (len(self._rows) * len(self._columns))

    def _room(self) -> int:
        """The most that the cell under the cursor can hold."""
        row, column = divmod(self._at, len(self._columns))
        share, figures = self._rows[row]
        return figures[column - 1] if column >= self._shares else share.total - sum(figures[:column])

    def _type(self, digit: int, tens: int) -> None:
        if tens and 10 * tens + digit > self._room():
            self._move(1)
            tens = 0
        self._put(10 * tens + digit)
        if not tens and 0 < 10 * digit <= self._room():
            self._tens = digit
        else:
            self._move(1)

    def _put(self, figure: int) -> None:
        """Sets a cell. The later ones give way, and the last share takes whatever is left."""
        row, column = divmod(self._at, len(self._columns))
        share, figures = self._rows[row]
        figures[column] = figure
        for later in range(column + 1, len(figures)):
            left = figures[later - 1] if later >= self._shares else max(0, share.total - sum(figures[:later]))
            figures[later] = left if later == self._shares - 1 else min(figures[later], left)

    def _run(self) -> None:
        if not self._rows:
            self.page.dialogs.clear()
            return
        changed = any(tuple(figures) != share.figures for share, figures in self._rows)
        words = (str(word) for share, figures in self._rows if changed for word in (share.word, *figures))
        self._play.submit(" ".join((self._line, *words)), self._moment)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._rows:
            return [[("None of this is for you to share out.", "dim")]]
        labels = min(_WIDEST_LABEL, max(cells(share.label) for share, _ in self._rows)) + 2
        room = max(1, height - 1)
        top = max(0, min(self._at // len(self._columns) - room // 2, len(self._rows) - room))
        self._top, self._left = top, 2 + labels + 4
        heading = [gap(self._left), *((f" {name:^4} ", "dim") for name in self._columns)]
        if len(self._rows) > room:
            heading.append((f"  {top + 1}-{top + room} of {len(self._rows)}", "dim"))
        rows = (self._row(at, labels) for at in range(top, min(top + room, len(self._rows))))
        return [cut(line, width) for line in (heading, *rows)][-height:]

    def _row(self, at: int, labels: int) -> Line:
        share, figures = self._rows[at]
        row, column = divmod(self._at, len(self._columns))
        line = [("▶ " if at == row else "  ", "key"), *fit([(share.label, share.tone)], labels)]
        line.append((f"{share.total:>2}: ", "dim"))
        for place, (name, figure) in enumerate(zip(self._columns, figures, strict=True)):
            role = "cursor" if (at, place) == (row, column) else "strong" if figure else "dim"
            line += [gap(1), (str(figure).center(max(4, cells(name))), role), gap(1)]
        return [*line, gap(1), self._balance(share, figures)]

    def _balance(self, share: Share, figures: list[int]) -> tuple[str, str]:
        left = share.total - sum(figures[: self._shares])
        if left < 0:
            return f"✗ {-left} too many", "bad"
        return (f"{left} left over", "warn") if left else (share.detail, "dim")
