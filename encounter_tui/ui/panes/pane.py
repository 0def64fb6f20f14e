"""What every pane has: a title, a size that it would like, and a frame."""

from collections.abc import Sequence

from encounter_tui.ui.look.text import Line, apart, block, cut, fit
from encounter_tui.ui.panes.pointing import Target

MARGIN = 4
"""The columns that a frame takes."""


class Panel:
    title = ""
    note = ""
    """A few words for the frame, such as how much is out of view."""
    aside = False
    """It gets little room, unless it is `opened` or has the focus."""

    @property
    def opened(self) -> bool:
        return False

    @property
    def idle(self) -> bool:
        """It has nothing to show yet, so the pane above has its room meanwhile."""
        return False

    def height_wanted(self, width: int, most: int) -> int:
        raise NotImplementedError

    def height_needed(self, width: int, most: int) -> int:
        """To show everything, however plainly."""
        return self.height_wanted(width, most)

    def settle(self, width: int, height: int) -> None:
        """Learns the room that it usually has. It is drawn in less while a long list is open."""

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        raise NotImplementedError

    def scroll(self, lines: int) -> None:
        """Moves the view."""

    def move(self, lines: int) -> None:
        """Moves the cursor, if it has one."""
        self.scroll(lines)

    def rest(self) -> None:
        """Goes back to following the game."""

    def point(self, line: int) -> None:
        """Puts the cursor on a line that was clicked, and opens or closes a group there."""

    def folding(self) -> str:
        """`open` or `close`, if the cursor is on a group."""
        return ""

    def toggle(self) -> bool:
        """Opens or closes the group under the cursor, if there is one."""
        return False

    def pointed(self, x: int, line: int) -> Target | None:
        """What was last drawn at that spot inside the frame, if the pane knows better than its words tell."""
        return None

    def selected(self) -> str | None:
        """The id of the combatant under the cursor."""
        return None


def out_of_view(above: int, below: int) -> str:
    return " ".join(f"{sign}{count}" for sign, count in (("↑", above), ("↓", below)) if count > 0)


def framed(
    title: str,
    lines: Sequence[Line],
    width: int,
    height: int,
    *,
    note: str = "",
    focused: bool = False,
    closed: bool = True,
    joined: bool = False,
) -> list[Line]:
    """Lines in a titled box of exactly that size. One that is not `closed` has no bottom, and one that is `joined`
    has for its top the bottom of the box above."""
    edge = "key" if focused else "border"
    name = [(f" {title} ", "focus" if focused else "title")] if title else []
    inner = max(0, width - 2)
    aside = [(f" {note} ", "dim")] if note and len(note) + len(title) + 5 < inner else []
    left, right = ("├", "┤") if joined else ("╭", "╮")
    top = [(left, edge), *apart(cut(name, inner), aside, inner, ("─", edge)), (right, edge)]
    closed = closed and height > 1
    body = [[("│ ", edge), *line, (" │", edge)] for line in block(lines, max(0, width - MARGIN), height - 1 - closed)]
    box = [top, *body, *([[(f"╰{'─' * inner}╯", edge)]] if closed else [])][:height]
    return box if width >= MARGIN else [fit(line, width) for line in box]
