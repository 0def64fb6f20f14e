"""Weapons, shields and armor, and the lasting effects that a weapon or a spell may leave."""

from typing import Annotated

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Check
from encounter_tui.engine.specs import Count, Expression, Label, Positive
from encounter_tui.systems.basic.figures.skills import Characteristic, Modifier, Percent, SkillName

ConditionName = Annotated[Label, Check(str.casefold)]
VIRULENCE = 12


class Avoidance(Record):
    """The roll that spares someone one round's damage."""

    characteristic: Characteristic
    times: Positive = 3


class Bonds(Record):
    """What a struggle costs the captive, and what breaking free costs the caster."""

    struggle: Expression = "0"
    caster_mp: Expression = "0"
    caster_hp: Count = 0


class Ward(Record):
    """What an evil creature loses by touching the bearer's object."""

    damage: Expression = "0"
    drain: Expression = "0"
    once: bool = False


class Effect(Record):
    """The rules behind a condition."""

    name: ConditionName
    text: str = ""
    rounds: Positive | None = None
    rounds_from: Characteristic | None = None
    """It lasts as many rounds as this score of the caster's."""
    days: Expression | None = None
    each_round: Expression | None = None
    """Damage at the end of each round."""
    unless: Avoidance | None = None
    until_dead: bool = False
    """That damage kills at 0 HP."""
    kills_in: Positive | None = None
    """Rounds until it kills outright."""
    virulence: Positive | None = None
    """Given for a poison or a disease, which can then be cured."""
    skills: Modifier = 0
    physical: Modifier = 0
    perception: Modifier = 0
    per_point: bool = False
    """Those three modifiers count once for each Magic Point."""
    characteristics: dict[Characteristic, Modifier] = {}
    turns_on_friends: bool = False
    holds: Bonds | None = None
    ward: Ward | None = None


class Weapon(Record):
    name: Label
    damage: Expression | None = None
    """None where the player calls it out."""
    structure: Count | None = None
    """None for what cannot break."""
    skill: SkillName = ""
    chance: Percent | None = None
    """For a wielder who does not list the skill."""
    kind: str = ""
    """A family, such as "sword", by which a people's bonus may name it."""
    missile: bool = False
    """It reaches other zones."""
    parries: bool = True
    venom: Effect | None = None
    """Left by any blow that gets past armor."""

    @property
    def skill_name(self) -> str:
        return self.skill or self.name.casefold()


class Shield(Record):
    name: Label = "shield"
    bonus: Modifier = 0
    structure: Count | None = None
    ripostes: bool = False
    """Any successful parry with it earns a riposte."""


class Armor(Record):
    name: Label = "armor"
    protection: Count = 0
    penalty: Percent = 0
    """Taken from physical skills."""


PLAIN_WEAPON = Weapon(name="weapon")
FISTS = Weapon(name="fists", damage="1d3", skill="martial arts", parries=False)
RULED = {
    effect.name: effect
    for effect in (
        Effect(name="poisoned", each_round="1", until_dead=True, virulence=VIRULENCE),
        Effect(name="envenomed", kills_in=5, virulence=VIRULENCE),
        Effect(name="diseased", virulence=VIRULENCE),
        Effect(name="blessed", days="1", skills=5, per_point=True),
        Effect(name="held", holds=Bonds()),
    )
}
"""What these conditions mean when the GM or a file gives them, with no spell behind them."""
