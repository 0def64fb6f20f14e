"""Attacks as a sheet lists them, their qualities, and combat dice."""

from functools import cache
from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.specs import DiceCount, Label, Positive, mirrored
from encounter_tui.engine.text import count
from encounter_tui.systems.conan.figures.qualities import QUALITIES, Quality, named, read_qualities

Kind = Literal["melee", "ranged", "threaten"]
RANGES = ("Close", "Medium", "Long", "Extreme")
SKILL_FOR = {"melee": "melee", "ranged": "ranged-weapons", "threaten": "persuade"}
DEFENCE_AGAINST = {"melee": "parry", "ranged": "acrobatics", "threaten": "discipline"}
BONUS_FROM = {"melee": "brawn", "ranged": "awareness", "threaten": "personality"}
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
        return named(self.qualities)

    @property
    def shield(self) -> int:
        """Its dice of Cover, if it is a shield."""
        for name, rating in self.qualities.items():
            if QUALITIES[name].shields:
                return rating
        return 0

    def describe(self) -> str:
        how = f"Reach {self.reach}" if self.kind == "melee" else "" if self.range is None else RANGES[self.range]
        damage = "damage as called" if self.damage is None else f"{self.damage} cd"
        extras = ("two-handed" if self.two_handed else "", "dropped" if self.dropped else "")
        return ", ".join(filter(None, (self.kind, how, damage, *self.quality_names(), *extras)))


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
        return mirrored(
            self,
            Weapon,
            kind=self.sort,
            reach=self.reach or (2 if self.sort == "melee" else 1),
            range=RANGES.index((self.range or "close").title()),
            damage=self.damage if self.base_damage is None else self.base_damage + bonus,
            qualities=read_qualities(self.qualities),
        )


def read_cd(faces: Faces, *, blunt: bool = False) -> tuple[int, int]:
    """The damage and the Effects that combat dice show."""
    effects = faces.count(5) + faces.count(6)
    return faces.count(1) + 2 * faces.count(2) + (0 if blunt else effects), effects


def free_cd(faces: Faces) -> tuple[int, str]:
    damage, effects = read_cd(faces)
    return damage, count(effects, "Effect")


@cache
def location_of(face: int) -> str:
    return next(name for name, highest in LOCATIONS.items() if face <= highest)
