"""The frame as a Line API widget, for tests and pictures. A real terminal is sent the frame by `Wire`."""

from collections.abc import Callable

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from encounter_tui.ui.look.text import Line
from encounter_tui.ui.look.themes import Theme
from encounter_tui.ui.tty.frame import Frame


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, frame: Frame, draw: Callable[[int, int], None], theme: Callable[[], Theme]) -> None:
        super().__init__()
        self._frame = frame
        self._draw = draw
        self._theme = theme

    @property
    def frame(self) -> list[Line]:
        return self._frame.lines

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._frame.size != self.size:
            self._draw(*self.size)
        strips = (Strip([Segment(text, self._theme().style(role)) for text, role in line]) for line in self.frame)
        return [strip.simplify().crop(crop.x, crop.right) for strip in strips][crop.y : crop.bottom]
