"""A figure as people type it: given outright, or moved."""

import re
from dataclasses import dataclass
from typing import Self

from encounter_tui.engine.base.refusal import Refusal


@dataclass(frozen=True)
class Change:
    """`3` sets a figure; `+3` and `-3` move it."""

    number: int
    relative: bool

    @classmethod
    def read(cls, text: str) -> Self:
        if not re.fullmatch("[+-]?[0-9]{1,6}", text.strip()):
            raise Refusal("not-a-number", f'"{text}" is not a number. Write 3 to set it, or +3 or -3 to move it.')
        return cls(int(text), text.strip()[0] in "+-")

    def of(self, value: int | None) -> int:
        if self.relative and value is None:
            raise Refusal("unknown-stat", "That figure is not known yet, so give it outright, without + or -.")
        return self.number + (value or 0) if self.relative else self.number
