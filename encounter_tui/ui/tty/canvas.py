"""The one widget: a Line API canvas that holds the frame now on screen."""

from collections.abc import Callable

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from encounter_tui.engine.text import printable
from encounter_tui.ui.look.signs import in_ascii
from encounter_tui.ui.look.text import Line, cells, fit
from encounter_tui.ui.look.themes import Theme
from encounter_tui.ui.tty.wire import Wire


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Line]], theme: Theme, *, ascii_only: bool) -> None:
        super().__init__()
        self._draw = draw
        self._ascii_only = ascii_only
        self._theme = theme
        self._wire: Wire | None = None
        self._drawn_for = (0, 0)
        self.frame: list[Line] = []

    def use(self, theme: Theme) -> None:
        self._theme, self._wire = theme, None
        self.refresh()

    def changes(self) -> str:
        """Draws the next frame, and returns what a terminal that shows the last one must be sent."""
        old, size = self.frame, self._drawn_for
        self._redraw(*self.size)
        if size != self._drawn_for:
            self.refresh()
            return ""
        return self._sent(old)

    def first(self, width: int, height: int) -> str:
        """The whole first frame, which need not wait for Textual to read its style sheets and mount."""
        self._redraw(width, height)
        return self._sent([[]] * height)

    def _sent(self, old: list[Line]) -> str:
        if self._wire is None:
            self._wire = Wire(self._theme, COLOR_SYSTEMS.get(self.app.console.color_system or "", ColorSystem.STANDARD))
        return self._wire.changes(old, self.frame)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._redraw(*self.size)
        strips = (Strip([Segment(text, self._theme.style(role)) for text, role in line]) for line in self.frame)
        return [strip.simplify().crop(crop.x, crop.right) for strip in strips][crop.y : crop.bottom]

    def _redraw(self, width: int, height: int) -> None:
        self._drawn_for = width, height
        lines = self._draw(width, height)[:height] if width and height else []
        lines += [[] for _ in range(height - len(lines))]
        self.frame = [fit([(self._safe(text), role) for text, role in line if text], width) for line in lines]

    def _safe(self, text: str) -> str:
        """The last guard: whatever its source, no text steers the terminal."""
        if not text.isprintable() and (safe := printable(text)) != text:
            text = in_ascii(safe)[: cells(text)]
        return in_ascii(text) if self._ascii_only else text
