"""Attacks as a sheet lists them, their qualities, and combat dice."""

from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, among
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import DiceCount, Label, Positive, mirrored
from encounter_tui.engine.text import count, titled
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.costs import Cost, Uses
from encounter_tui.systems.conan.sheet.qualities import QUALITIES, QUALITY_CHOICES, Edge, edge_of, named, read_qualities
from encounter_tui.systems.conan.sheet.skills import SkillName

Kind = Literal["melee", "ranged", "threaten"]
RANGES = ("Close", "Medium", "Long", "Extreme")
SKILL_FOR = {"melee": "melee", "ranged": "ranged-weapons", "threaten": "persuade"}
DEFENCE_AGAINST = {"melee": "parry", "ranged": "acrobatics", "threaten": "discipline"}
BONUS_FROM = {"melee": "brawn", "ranged": "awareness", "threaten": "personality"}
SIZES = ("1H", "2H", "Unbalanced", "Unwieldy", "Fixed", "Monstrous")
LOCATIONS = {"head": 2, "right-arm": 5, "left-arm": 8, "torso": 14, "right-leg": 17, "left-leg": 20}
"""The highest d20 face that strikes each."""
CD_DAMAGE = (0, 1, 2, 0, 0, 1, 1)


class Weapon(Record, dict=True, gc=True):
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
    skill: str | None = None
    """Its own, as a Display has."""
    size: str = ""
    if_: str = field(default="", name="if")
    cost: tuple[str, ...] = ()
    uses: Uses | None = None

    @cached_property
    def tested(self) -> str:
        """The skill that it is used with."""
        return self.skill or SKILL_FOR[self.kind]

    @property
    def has_terms(self) -> bool:
        return bool(self.if_ or self.cost or self.uses)

    def has(self, quality: str) -> int:
        """The quality's rating, 1 if it has none, or 0."""
        return self.qualities.get(quality, 0)

    def quality_names(self) -> tuple[str, ...]:
        return named(self.qualities)

    @cached_property
    def parries(self) -> bool:
        return any(QUALITIES[name].parries for name in self.qualities)

    @cached_property
    def edge(self) -> Edge:
        """What its own qualities come to, with no Exploit and no charge."""
        return edge_of(tuple(self.qualities.items()))

    @cached_property
    def shield(self) -> int:
        """Its dice of Cover, if it is a shield."""
        for name, rating in self.qualities.items():
            if QUALITIES[name].shields:
                return rating
        return 0

    def describe(self) -> str:
        how = f"Reach {self.reach}" if self.kind == "melee" else "" if self.range is None else RANGES[self.range]
        damage = "damage as called" if self.damage is None else f"{self.damage} cd"
        extras = (
            self.size or ("two-handed" if self.two_handed else ""),
            f"with {titled(self.skill)}" if self.skill else "",
            f"if {self.if_}" if self.if_ else "",
            f"for {costs.worded(self.cost)}" if self.cost else "",
            f"once a {self.uses}" if self.uses else "",
            "dropped" if self.dropped else "",
        )
        return ", ".join(filter(None, (self.kind, how, damage, *self.quality_names(), *extras)))


def _sized(texts: tuple[str, ...]) -> tuple[list[str], tuple[str, ...]]:
    """The sizes among a list of qualities, and the rest."""
    parts = [part for text in texts for part in text.split(",")]
    sizes = {fold(size): size for size in SIZES}
    rest = tuple(part for part in parts if fold(part) not in sizes)
    return [sizes[fold(part)] for part in parts if fold(part) in sizes], rest


def _qualities(text: str) -> str:
    read_qualities(_sized((text,))[1])
    return text


class AttackBlock(Record):
    """Weapons that a stat block can name in its `attacks`."""

    name: Label
    """The attack's name."""
    kind: Kind | None = None
    """The kind of attack. If left out, it is ranged if it has a `range`, and otherwise melee."""
    reach: Positive | None = None
    """A melee weapon's Reach. If left out, it is 2."""
    range: Literal["close", "medium", "long"] | None = None
    """The range at which a missile or a threat is best. If left out, it is Close."""
    damage: DiceCount | None = None
    """Its combat dice, with the bearer's bonus counted in. With no damage given, it is called out at the table."""
    base_damage: DiceCount | None = None
    """Its combat dice without the bearer's bonus, which the app adds. Give either this or `damage`."""
    qualities: tuple[Annotated[str, Check(_qualities, choices=QUALITY_CHOICES)], ...] = ()
    """Its qualities, each with any rating."""
    two_handed: bool = False
    """It is held in both hands, and so costs 3 Momentum to Disarm."""
    size: Annotated[str, among(SIZES, "size")] | None = None
    """Its size, which may stand among the qualities instead. It is only shown, except that 2H is `two_handed`."""
    skill: SkillName | None = None
    """The skill that it is used with, in place of the usual one for its kind, as for a Display."""
    if_: str = field(default="", name="if")
    """When it can be used, in words for the GM to judge. A plain `attack` or `threaten` passes over an attack with an
    `if`, a `cost` or `uses` while another would do."""
    cost: tuple[Cost, ...] = ()
    """What it costs beyond the Standard action."""
    uses: Uses | None = None
    """It can be used only once a round, a scene or a day."""

    @property
    def sort(self) -> Kind:
        return self.kind or ("ranged" if self.range else "melee")

    def build(self, bonus: int = 0) -> Weapon:
        if self.damage is not None and self.base_damage is not None:
            raise Refusal("bad-value", f"{self.name} has damage and base_damage. Keep one: damage includes the bonus.")
        if self.range if self.sort == "melee" else self.reach:
            raise Refusal("bad-value", f"{self.name} is a {self.sort} attack. Melee ones have reach, the others range.")
        sizes, qualities = _sized(self.qualities)
        size, *more = dict.fromkeys([*filter(None, [self.size]), *sizes]) or [""]
        if more:
            raise Refusal("bad-value", f"{self.name} is both {size} and {more[0]}. Keep one size.")
        return mirrored(
            self,
            Weapon,
            kind=self.sort,
            reach=self.reach or (2 if self.sort == "melee" else 1),
            range=RANGES.index((self.range or "close").title()),
            damage=self.damage if self.base_damage is None else self.base_damage + bonus,
            qualities=read_qualities(qualities),
            size=size,
            two_handed=self.two_handed or size == "2H",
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
