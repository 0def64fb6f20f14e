"""A spell, as the library or a stat block gives it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Refers
from encounter_tui.engine.specs import Count, Expression, Label, Positive
from encounter_tui.systems.basic.figures.gear import Effect, Weapon
from encounter_tui.systems.basic.figures.skills import Characteristic, Modifier

MOST_POINTS = 200


def read_cost(cost: int | str) -> tuple[int, int]:
    """The fewest and the most Magic Points."""
    text = str(cost).replace(" ", "").casefold()
    found = re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", f"1-{MOST_POINTS}" if text == "any" else text)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise Refusal("bad-value", f'"{cost}" is not a cost. Write 3, "1-5" or "any".')
    return int(found[1]), int(found[2] or found[1])


def _checked(cost: int | str) -> int | str:
    read_cost(cost)
    return cost


class Summons(Record):
    creature: Annotated[Label, Refers("combatants")]
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    resists: bool = False
    """It obeys only after POW against POW."""
    until_sunrise: bool = True


class Revival(Record):
    hp: Positive = 1
    mp: Count = 1
    skills: Modifier = 0
    characteristics: dict[Characteristic, Modifier] = {}


class Spell(Record):
    name: Label
    school: str = ""
    text: str = ""
    range: Literal["touch", "sight"] = "sight"
    cost: Annotated[int | str, Check(_checked)] = 0
    """Magic Points: 3, "1-5" or "any"."""
    pow: Count = 0
    """POW that the caster loses for good."""
    delay: str = ""
    """How long it takes, such as "10 minutes"."""
    area: Literal["anyone", "enemies"] | None = None
    """Its effect lies on those of this kind whom the GM puts inside it."""
    caster_only: bool = False
    """It cannot be cast on another."""
    evil_only: bool = False
    resisted: bool = False
    """It needs POW against POW."""
    damage: Expression | None = None
    dodged: Expression | None = None
    """The damage if it is dodged. Without this it cannot be."""
    drain: Expression | None = None
    """Magic Points that the target loses."""
    heals: Count = 0
    """Hit Points for each Magic Point."""
    cures: bool = False
    detects_evil: bool = False
    revives: Revival | None = None
    summons: Summons | None = None
    effect: Effect | None = None
    form: Weapon | None = None
    """The only weapon of whoever is under the effect."""

    @property
    def points(self) -> Sequence[int]:
        fewest, most = read_cost(self.cost)
        return range(fewest, most + 1)

    @property
    def worthwhile(self) -> Sequence[int]:
        """The points that are worth offering: more do nothing for a spell that only cures."""
        return self.points[:1] if self.cures and not (self.heals or self.effect) else self.points

    @property
    def price(self) -> str:
        points = "" if self.points[-1] == 0 else f"{self.cost if len(self.worthwhile) > 1 else self.points[0]} MP"
        return " and ".join(filter(None, (points, f"{self.pow} POW" if self.pow else ""))) or "free"

    @property
    def aimed(self) -> bool:
        """Whether it is cast on one person, whom the caster picks."""
        return not (self.caster_only or self.area or self.summons or self.detects_evil)

    @property
    def hostile(self) -> bool:
        effect = self.effect
        harms = effect and (effect.each_round or effect.kills_in or effect.holds or effect.skills < 0)
        return bool(self.resisted or self.damage or self.drain or harms)

    def __str__(self) -> str:
        return self.name
