"""Picking out the combatants' names in a sentence, in their side's colour."""

import re
from functools import lru_cache

from encounter_tui.engine.views.pieces import Board
from encounter_tui.ui.look.text import Line

_CHANGE = r"[0-9]+ (?:→|->) [0-9]+"
_MOST = 60


class Names:
    def __init__(self, tones: tuple[tuple[str, str], ...] = ()) -> None:
        self._tones = dict(tones)
        longest_first = sorted(self._tones, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join((*map(re.escape, longest_first), _CHANGE))})(?!\w)")

    def line(self, line: Line) -> Line:
        """With each name coloured, and each `before → after` made strong."""
        return [
            (part, f"{role} {self._tones.get(part, 'strong')}" if at % 2 else role)
            for text, role in line
            for at, part in enumerate(self._pattern.split(text))
            if part
        ]


_known = lru_cache(maxsize=1)(Names)


def names_on(board: Board) -> Names:
    """The same object for as long as the names are the same. In a crowd, only the heroes stand out."""
    tokens = [token for zone in board.zones for group in zone.groups for token in group]
    wanted = ("hero", "foe") if len(tokens) <= _MOST else ("hero",)
    return _known(tuple(sorted((token.name, token.side) for token in tokens if token.side in wanted)))
