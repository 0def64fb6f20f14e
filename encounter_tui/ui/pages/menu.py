"""A page that is nothing but dialogs, one at a time, in a box under a heading."""

from encounter_tui.ui.look.text import Line, gap, width_of
from encounter_tui.ui.pages.keys import footer
from encounter_tui.ui.pages.page import Page
from encounter_tui.ui.panes.pane import MARGIN, framed

_WIDEST = 96


class MenuPage(Page):
    def heading(self, width: int, height: int) -> list[Line]:
        """What stands above the box."""
        return []

    def press(self, key: str) -> None:
        if key == "ctrl+c" and len(self.dialogs) == 1:
            self.host.stop()
        else:
            super().press(key)

    def draw(self, width: int, height: int) -> list[Line]:
        assert self.dialog, "a menu always has its first dialog open"
        box = min(width - 2 * (width > 60), _WIDEST)
        inner = max(1, box - MARGIN)
        notice = self.notice_lines(inner)
        heading = self.heading(width, height)
        above = max(0, (height - 24) // 4)
        inside = [*self.dialog.draw(inner, max(2, height - 3 - above - len(heading) - len(notice))), *notice]
        lines = [
            *([[]] * above),
            *([gap(max(0, width - width_of(line)) // 2), *line] for line in heading),
            *([gap((width - box) // 2), *line] for line in framed(self.dialog.title, inside, box, len(inside) + 2)),
        ][-max(1, height - 1) :]
        self.dialog.corner = (width - box + MARGIN) // 2, len(lines) - 1 - len(inside)
        return [*lines, *([[]] * (height - 1 - len(lines))), footer(self.dialog.hints(), width)]
