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
    """The name of a creature in the library or in this file."""
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    """How many come."""
    resists: bool = False
    """The creature is neutral, and obeys only if the caster wins POW against POW."""
    until_sunrise: bool = True
    """The creature leaves at the next `sunrise`."""


class Revival(Record):
    hp: Positive = 1
    """The Hit Points that the dead come back with."""
    mp: Count = 1
    """The Magic Points that the dead come back with."""
    skills: Modifier = 0
    """A lasting change to all their skills, in percent. No skill falls below its base."""
    characteristics: dict[Characteristic, Modifier] = {}
    """Lasting changes to their characteristics, such as `{ con = -1 }`."""


class Spell(Record):
    """Spells that stat blocks can name. One may draw on another with `from`. A spell does what its keys say, in the
    order in which they are listed here."""

    name: Label
    """The spell's name."""
    school: str = ""
    """A word for lists and sheets, such as "Set"."""
    text: str = ""
    """What it does, in a few words for lists and sheets."""
    range: Literal["touch", "sight"] = "sight"
    """A touch reaches as far as a blow does, and sight reaches any zone."""
    cost: Annotated[int | str, Check(_checked)] = 0
    """Its Magic Points, written as 3, "1-5" or "any"."""
    pow: Count = 0
    """The POW that the caster loses for good."""
    delay: str = ""
    """How long a slow spell takes, in words such as "10 minutes". The GM says when that time has passed."""
    area: Literal["anyone", "enemies"] | None = None
    """The spell lays its `effect` on those whom the GM puts inside it, and does nothing else. This says who is ticked
    at first."""
    caster_only: bool = False
    """It cannot be cast on another."""
    evil_only: bool = False
    """It does nothing unless the target is evil."""
    resisted: bool = False
    """It does nothing unless the caster wins POW against POW."""
    damage: Expression | None = None
    """Dice of Hit Points that the target loses. Armor does not stop them."""
    dodged: Expression | None = None
    """The dice of damage if the spell is dodged. Without this key it cannot be dodged."""
    drain: Expression | None = None
    """Dice of Magic Points that the target loses."""
    heals: Count = 0
    """The Hit Points that it gives back for each Magic Point."""
    cures: bool = False
    """It ends the target's worst poison or disease, if the caster wins POW against the virulence."""
    detects_evil: bool = False
    """It reveals those whom the GM ticks as evil, and does nothing else."""
    revives: Revival | None = None
    """It brings back someone who has been dead for less than a day."""
    summons: Summons | None = None
    """The creatures that it calls to the caster's side."""
    effect: Effect | None = None
    """The condition that it leaves on the target."""
    form: Weapon | None = None
    """The target's only weapon while the `effect` lasts."""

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
