"""A figure as people type it: given outright, or moved."""

import re
from typing import Self

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal

_MOST = 999_999
_DASHES = str.maketrans("−–—‑", "----")


def signed(text: str) -> str:
    """With a plain minus in place of a typeset one."""
    return text.translate(_DASHES)


class Change(Value):
    """`3` sets a figure; `+3` and `-3` move it."""

    number: int
    relative: bool

    @classmethod
    def read(cls, text: str) -> Self:
        if not re.fullmatch("[+-]?[0-9]{1,6}", plain := signed(text.strip())):
            raise Refusal("not-a-number", f'"{text}" is not a number. Write 3 to set it, or +3 or -3 to move it.')
        return cls(int(plain), plain[0] in "+-")

    @classmethod
    def rolled(cls, dice: str, total: int) -> Self:
        """Of dice such as `+1d6`, whose sign says that they move the figure."""
        return cls(max(-_MOST, min(total, _MOST)), signed(dice.strip())[0] in "+-")

    def __str__(self) -> str:
        return f"{self.number:+}" if self.relative else str(self.number)

    def of(self, value: int | None) -> int:
        if self.relative and value is None:
            raise Refusal("unknown-stat", "That figure is not known yet, so give it outright, without + or -.")
        return self.number + (value or 0) if self.relative else self.number

    def capped(self, value: int | None, maximum: int | None) -> int:
        """As `of`, but a move stops at the maximum. Only a figure given outright goes past it."""
        moved = self.of(value)
        return min(moved, max(maximum, value or 0)) if self.relative and maximum is not None else moved
