"""A player's own hero: how they stand, and what they can do."""

from collections.abc import Callable, Collection, Sequence

from encounter_tui.engine.views.pieces import Row, Section
from encounter_tui.ui.look.text import Line, flow, wrap
from encounter_tui.ui.panes.pane import Panel, out_of_view
from encounter_tui.ui.panes.pointing import Target
from encounter_tui.ui.panes.sheet import sheet_lines

_UNLISTED = ("Notes", "Skills")


class HeroPanel(Panel):
    """In brief, or with the focus, the whole sheet."""

    def __init__(self, load: Callable[[str], Sequence[Section]], prose: Callable[[str], str]) -> None:
        self._load, self._prose = load, prose
        self._who: str | None = None
        self._top = 0
        self.whole = False
        self.hint = ""

    def update(self, own: Sequence[Row], engaged: Collection[str]) -> None:
        """`own` are the seat's rows in Initiative. It follows whichever last acted, or was `engaged` in an action."""
        shown = min(own, key=lambda each: (not each.current, each.who not in engaged, each.who != self._who))
        assert shown.who
        self._who, self._gauges = shown.who, [cell.gauge for cell in shown.cells if cell.gauge]
        self._sections = self._load(shown.who)
        self.title = f"You: {self._sections[0].title}"

    def _lines(self, width: int) -> list[Line]:
        if self.whole:
            return sheet_lines(self._sections, width, self._prose)
        standing, *others = self._sections
        figures = [
            [(f"{each.label} ", "dim"), (f"{each.value}/{each.maximum}" if each.maximum else str(each.value), "strong")]
            for each in self._gauges
            if each.value is not None
        ]
        lines = flow(figures, width, len(figures))
        if facts := [f"{label}: {text}" for label, text in standing.lines if label != "Side"]:
            lines += wrap([(self._prose(" · ".join(facts)), "plain")], width, hang=2)
        # The first of the others has the figures, which would crowd out the rest.
        for section in others[1:] or others:
            if section.title not in _UNLISTED:
                named = len(others) > 1 and section.title != "Belongings"
                items = (_name(label, text) if named else f"{label} {text}" for label, text in section.lines)
                lines += wrap([(f"{section.title}: ", "dim"), (self._prose(", ".join(items)), "plain")], width, hang=2)
        return lines

    def height_wanted(self, width: int, most: int) -> int:
        return min(most, len(self._lines(width)))

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        lines = self._lines(width)
        self._top = max(0, min(self._top, len(lines) - height))
        self.note = out_of_view(self._top, len(lines) - self._top - height) or self.hint
        return lines[self._top :]

    def scroll(self, lines: int) -> None:
        self._top += lines

    def rest(self) -> None:
        self._top = 0

    def pointed(self, x: int, line: int) -> Target | None:
        return ("who", self._who) if self._who else None

    def selected(self) -> str | None:
        return self._who


def _name(label: str, text: str) -> str:
    return label or text.partition(":")[0]
