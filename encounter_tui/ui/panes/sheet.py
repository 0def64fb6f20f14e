"""A combatant's sheet laid out, and the pane that shows the acting one's where a screen has room to spare."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from encounter_tui.engine.views.pieces import Section
from encounter_tui.ui.look.text import Line, beside, block, cells, fit, gap, wrap
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.panes.pointing import Target

_WIDEST_LABEL = 22
_COLUMN = 36


class SheetPanel(Panel):
    def __init__(self, load: Callable[[str], Sequence[Section]], prose: Callable[[str], str]) -> None:
        self._load = load
        self._prose = prose
        self.who: str | None = None

    @property
    def idle(self) -> bool:
        return not self.who

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        assert self.who
        first, *sections = self._load(self.who)
        # The first section holds only what the other panes show.
        lines = sheet_lines(sections or [first], width, self._prose)
        self.title, self.note = first.title, out_of_view(0, len(lines) - height)
        return lines

    def pointed(self, x: int, line: int) -> Target | None:
        return ("who", self.who) if self.who else None


def sheet_lines(sections: Sequence[Section], width: int, prose: Callable[[str], str]) -> list[Line]:
    """The first section goes without its title."""
    lines: list[Line] = []
    for at, section in enumerate(sections):
        lines += [fit([(f"{section.title} ", "title")], width, ("─", "border"))] if at else []
        lines += _facts(tuple((label, prose(text)) for label, text in section.lines), width)
    return lines


@lru_cache(maxsize=32)
def _facts(facts: tuple[tuple[str, str], ...], width: int) -> list[Line]:
    """Labels and their texts. Short ones go in columns."""
    labels = min(_WIDEST_LABEL, width // 2, max(cells(label) for label, _ in facts))
    lines: list[Line] = []
    for label, text in facts:
        lead = [(label, "dim"), gap(max(0, labels - cells(label)) + 2)] if label else []
        lines += wrap([*lead, (text, "plain")], width, hang=labels + 2 if label else 0)
    widest = labels + 2 + max(cells(text) for _, text in facts) + 3
    columns = min(len(facts), width // widest) if widest <= _COLUMN and len(lines) == len(facts) else 1
    if columns < 2:
        return lines
    rows = -(-len(lines) // columns)
    return beside(*(block(lines[start:], width // columns, rows) for start in range(0, len(lines), rows)))
