"""Attacks as a sheet lists them, their qualities, and combat dice."""

import re
from functools import cache
from typing import Annotated, Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.names import exactly
from encounter_tui.engine.specs import DiceCount, Label, Positive
from encounter_tui.engine.text import count

Kind = Literal["melee", "ranged", "threaten"]
RANGES = ("Close", "Medium", "Long", "Extreme")
SKILL_FOR = {"melee": "melee", "ranged": "ranged-weapons", "threaten": "persuade"}
DEFENCE_AGAINST = {"melee": "parry", "ranged": "acrobatics", "threaten": "discipline"}
BONUS_FROM = {"melee": "brawn", "ranged": "awareness", "threaten": "personality"}
RATED = (
    *("Backlash", "Cavalry", "Fearsome", "Hidden", "Incendiary", "Persistent"),
    *("Piercing", "Shield", "Spread", "Subtle", "Unforgiving", "Vicious"),
)
UNRATED = (
    *("Area", "Blinding", "Fragile", "Grappling", "Improvised", "Intense"),
    *("Knockdown", "Non-lethal", "Parrying", "Stun", "Thrown", "Volley"),
)
LOCATIONS = {"head": 2, "right-arm": 5, "left-arm": 8, "torso": 14, "right-leg": 17, "left-leg": 20}
"""The highest d20 face that strikes each."""
CD_DAMAGE = (0, 1, 2, 0, 0, 1, 1)


class Weapon(Record):
    name: str
    kind: Kind = "melee"
    reach: int = 1
    range: int | None = None
    """Its best range, in zones. None for a missile that only its player's sheet describes."""
    damage: int | None = None
    qualities: dict[str, int] = {}
    two_handed: bool = False
    listed: bool = True
    """False for the blow and the glare that everyone has."""
    dropped: bool = False

    def has(self, quality: str) -> int:
        """The quality's rating, 1 if it has none, or 0."""
        return self.qualities.get(quality, 0)

    def quality_names(self) -> tuple[str, ...]:
        return tuple(f"{name} {rating}" if name in RATED else name for name, rating in self.qualities.items())

    def describe(self) -> str:
        how = f"Reach {self.reach}" if self.kind == "melee" else "" if self.range is None else RANGES[self.range]
        damage = "damage as called" if self.damage is None else f"{self.damage} cd"
        extras = ("two-handed" if self.two_handed else "", "dropped" if self.dropped else "")
        return ", ".join(filter(None, (self.kind, how, damage, *self.quality_names(), *extras)))


def read_quality(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*?)[\s(]*([0-9]{1,2})?\)?", text.strip())
    assert found
    name = exactly(found[1], (*RATED, *UNRATED), "quality")
    if (name in RATED) != bool(found[2]):
        mend = f'needs a rating, like "{name} 1"' if name in RATED else f'has no rating: write "{name}"'
        raise Refusal("bad-quality", f"{name} {mend}.")
    return name, int(found[2] or 1)


def read_qualities(texts: tuple[str, ...]) -> dict[str, int]:
    """Each text may list several, with commas."""
    return dict(read_quality(part) for text in texts for part in text.split(",") if part.strip())


def _qualities(text: str) -> str:
    read_qualities((text,))
    return text


Quality = Annotated[str, Check(_qualities, choices=(*UNRATED, *(f"{name} 1" for name in RATED)))]


class AttackBlock(Record):
    name: Label
    kind: Kind | None = None
    reach: Positive | None = None
    range: Literal["close", "medium", "long"] | None = None
    damage: DiceCount | None = None
    base_damage: DiceCount | None = None
    qualities: tuple[Quality, ...] = ()
    two_handed: bool = False

    @property
    def sort(self) -> Kind:
        return self.kind or ("ranged" if self.range else "melee")

    def build(self, bonus: int = 0) -> Weapon:
        if self.damage is not None and self.base_damage is not None:
            raise Refusal("bad-value", f"{self.name} has damage and base_damage. Keep one: damage includes the bonus.")
        if self.range if self.sort == "melee" else self.reach:
            raise Refusal("bad-value", f"{self.name} is a {self.sort} attack. Melee ones have reach, the others range.")
        return Weapon(
            name=self.name,
            kind=self.sort,
            reach=self.reach or (2 if self.sort == "melee" else 1),
            range=RANGES.index((self.range or "close").title()),
            damage=self.damage if self.base_damage is None else self.base_damage + bonus,
            qualities=read_qualities(self.qualities),
            two_handed=self.two_handed,
        )


def read_cd(faces: Faces, *, improvised: bool = False) -> tuple[int, int]:
    """The damage and the Effects that combat dice show."""
    effects = faces.count(5) + faces.count(6)
    return faces.count(1) + 2 * faces.count(2) + (0 if improvised else effects), effects


def free_cd(faces: Faces) -> tuple[int, str]:
    damage, effects = read_cd(faces)
    return damage, count(effects, "Effect")


@cache
def location_of(face: int) -> str:
    return next(name for name, highest in LOCATIONS.items() if face <= highest)
