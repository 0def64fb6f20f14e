"""Sharing the screen among the panes. Each keeps its side and its order for as long as the scene lasts."""

from collections.abc import Sequence

from encounter_tui.ui.panes.pane import Panel
from encounter_tui.ui.panes.stack import Place, Stack

TALL = 20
_TWO_COLUMNS = 64
_LEAST_TRANSCRIPT = 9
_ROOM_FOR_ALL = 30
_GUEST_WIDTH, _GUEST_HEIGHT = 40, 9


def left_width(width: int) -> int:
    return width if width < _TWO_COLUMNS else min(width * 11 // 20, 100)


class Tiling:
    def __init__(
        self,
        width: int,
        height: int,
        fixed: Sequence[Panel],
        transcript: Panel,
        guest: Panel | None,
        *,
        story_first: bool = False,
    ) -> None:
        """The `fixed` panes head the left column, and the second of them is never wholly covered.

        A `guest` comes under them if much room is spare. With `story_first`, a lone column gives the transcript
        nearly half its lines, and if it is short, leaves all but the first pane or two to Tab.
        """
        left, closed = left_width(width), height >= TALL
        self._left = Stack(0, left, height, closed)
        self._right = Stack(left, width - left, height, closed) if left < width else self._left
        self._stacks = list(dict.fromkeys((self._left, self._right)))
        self._fixed, self._transcript, self._guest = fixed, transcript, guest
        self._kept = fixed[:2][-1]
        self._small = not closed
        self._left.panels += fixed
        self._right.panels.append(transcript)
        self._right.reserved[transcript] = max(_LEAST_TRANSCRIPT, height * 2 // 5) if left < width else height // 3
        if story_first and left == width:
            self._right.reserved[transcript] = height * 9 // 20
        self.cramped = story_first and left == width and height < _ROOM_FOR_ALL
        self._own: list[Panel] = []

    def settle(self, own: Sequence[Panel], *, tidy: bool) -> None:
        """Takes in the game's `own` panes. One that has gone keeps its frame while another lies under it."""
        for stack in self._stacks:
            while (last := [panel for panel in stack.panels if panel in self._own][-1:]) and last[0] not in own:
                stack.panels.remove(last[0])
                self._own.remove(last[0])
        for panel in own:
            if panel not in self._own:
                stack = self._side_for(panel, sum(each.aside and each not in self._own for each in own))
                stack.panels.insert(len(stack.panels) - len(stack.reserved), panel)
                self._own.append(panel)
        left, guest, self._guest = self._left, self._guest, None
        if guest and left is not self._right and left.inner >= _GUEST_WIDTH and left.spare() >= _GUEST_HEIGHT:
            left.panels.append(guest)
            left.reserved[guest] = 0
        if self.cramped:
            left.shut = {*self._fixed[1 if self._small else 2 :], *self._own}
        for stack in self._stacks:
            stack.settle(next(iter(stack.reserved), self._fixed[-1]), tidy=tidy)

    def _side_for(self, panel: Panel, asides: int) -> Stack:
        """Over the Transcript, unless it does not fit there and the left has more to spare."""
        left, right = self._left, self._right
        spare = right.spare() - 2 * asides
        if panel.aside or right.wanted(panel) <= spare:
            return right
        host = self._kept
        folding = host.height_wanted(left.inner, left.room) - host.height_needed(left.inner, left.room)
        return left if left.spare() + folding // 2 > max(spare, 2) else right

    @property
    def panels(self) -> list[Panel]:
        """In the order of Tab."""
        return [panel for stack in self._stacks for panel in stack.panels if not stack.is_guest(panel)]

    def places(self, height: int, focus: Panel | None) -> list[Place]:
        places: list[Place] = []
        for stack in self._stacks:
            asked = 0
            if focus in stack.panels and (self._small or focus is not self._transcript):
                asked = 1 + focus.height_wanted(stack.inner, max(1, height))
            kept = self._kept if stack is self._left else self._transcript
            places += stack.places(height, focus, asked, kept)
        return places
