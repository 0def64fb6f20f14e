"""A pool of dice, shared out among its uses."""

import re
from collections.abc import Iterable
from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal

Use = Literal["movement", "combat", "special", "defence", "any"]
"""What dice are rolled for. Defence takes combat dice."""

SHARES_FOR: dict[Use, tuple[str, ...]] = {
    "movement": ("movement", "loose"),
    "combat": ("combat", "loose"),
    "defence": ("combat", "loose"),
    "special": ("special", "loose"),
    "any": ("movement", "special", "combat", "loose"),
}
LOST_FIRST = ("idle", "movement", "special", "loose", "combat")
MOST_DICE = 100


class Split(Record):
    movement: int = 0
    combat: int = 0
    special: int = 0
    loose: int = 0
    """For any use."""
    idle: int = 0
    """Left out of the split."""

    def __str__(self) -> str:
        allotted = f"{self.movement}/{self.combat}/{self.special}"
        if not self.loose:
            return allotted
        return f"{self.loose} loose" if allotted == "0/0/0" else f"{allotted}+{self.loose}"

    @property
    def total(self) -> int:
        return self.movement + self.combat + self.special + self.loose + self.idle

    def serving(self, use: Use) -> int:
        return sum(getattr(self, share) for share in SHARES_FOR[use])

    def less(self, dice: int, order: Iterable[str] = LOST_FIRST) -> "Split":
        """Without that many dice, or as many as these shares hold."""
        left = {}
        for share in order:
            taken = max(0, min(dice, getattr(self, share)))
            left[share], dice = getattr(self, share) - taken, dice - taken
        return self.but(**left)

    def restored(self, pool: int, full: int) -> "Split":
        """Hits take movement and then special, so dice that come back go there first, as far as the usual shares."""
        usual = usual_split(pool)
        movement = max(0, min(pool - self.total, usual.movement - self.movement))
        special = max(0, min(min(pool, full) - self.total - movement, usual.special - self.special))
        return self.but(movement=self.movement + movement, special=self.special + special)

    def fitted(self, pool: int, magic: int = 0) -> "Split":
        """This split for a pool that has since grown or shrunk. Dice locked in magic were special ones."""
        if pool >= self.total:
            return self.but(combat=self.combat + pool - self.total)
        split = self.less(min(magic, self.total - pool), ("idle", "special"))
        return split.less(split.total - pool)


def usual_split(pool: int) -> Split:
    """What is offered before anyone has chosen: 3/5/2 of ten dice."""
    movement, special = (3 * pool + 2) // 10, (pool + 1) // 5
    return Split(movement=movement, combat=pool - movement - special, special=special)


def read_split(text: str) -> Split:
    found = re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", text)
    split = Split(movement=int(found[1]), combat=int(found[2]), special=int(found[3])) if found else Split()
    if not 0 < split.total <= MOST_DICE:
        mend = f'Write movement, combat and special like "2/2/0", with 1 to {MOST_DICE} dice in all.'
        raise Refusal("bad-value", f'"{text}" is not a split. {mend}')
    return split
