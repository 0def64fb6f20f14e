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
    """The characteristic that is tested."""
    times: Positive = 3
    """What it is multiplied by."""


class Bonds(Record):
    """What a struggle costs the captive, and what breaking free costs the caster."""

    struggle: Expression = "0"
    """Dice of damage that the captive takes for each struggle."""
    caster_mp: Expression = "0"
    """Dice of Magic Points that the caster loses when the captive breaks free."""
    caster_hp: Count = 0
    """Hit Points that the caster loses when the captive breaks free."""


class Ward(Record):
    """What an evil creature loses by touching the bearer's object."""

    damage: Expression = "0"
    """Dice of Hit Points that the evil creature loses."""
    drain: Expression = "0"
    """Dice of Magic Points that the evil creature loses."""
    once: bool = False
    """The first touch uses the ward up. A blow that its bearer lands counts as a touch."""


class Effect(Record):
    """The rules behind a condition."""

    name: ConditionName
    """The name of the condition, which `lift` ends."""
    text: str = ""
    """The reminder that is shown on the bearer's turn."""
    rounds: Positive | None = None
    """How many rounds it lasts. With no `rounds`, `rounds_from` or `days`, it stays until it is lifted."""
    rounds_from: Characteristic | None = None
    """It lasts as many rounds as the caster has in this characteristic."""
    days: Expression | None = None
    """How many days it lasts, as a number or dice in quotes. `sunrise` counts them down."""
    each_round: Expression | None = None
    """Dice of damage that the bearer takes at the end of each round."""
    unless: Avoidance | None = None
    """A test that spares the bearer one round's damage."""
    until_dead: bool = False
    """The damage of `each_round` kills at 0 HP."""
    kills_in: Positive | None = None
    """It kills outright after this many rounds."""
    virulence: Positive | None = None
    """The strength of a poison or a disease. Only an effect that has one can be cured."""
    skills: Modifier = 0
    """Added to all of the bearer's skills, in percent."""
    physical: Modifier = 0
    """Added to the weapon skills, Shield, Dodge, Climb, Jump, Swim and Move Quietly, in percent."""
    perception: Modifier = 0
    """Added to Alertness and Search, in percent."""
    per_point: bool = False
    """`skills`, `physical` and `perception` count once for each Magic Point that was spent."""
    characteristics: dict[Characteristic, Modifier] = {}
    """Changes to the bearer's characteristics, such as `{ dex = 5 }`."""
    turns_on_friends: bool = False
    """The bearer's friends come first in the bearer's list of targets."""
    holds: Bonds | None = None
    """The bearer cannot attack, cast, move or defend, but can `struggle`, with STR against the caster's POW."""
    ward: Ward | None = None
    """The bearer has an object that hurts any evil creature that touches it."""


class Weapon(Record):
    """Weapons that stat blocks can name. One may draw on another with `from`."""

    name: Label
    """The weapon's name."""
    damage: Expression | None = None
    """Dice such as "1d6+1". Without them, the player calls out the damage."""
    structure: Count | None = None
    """Its structure points. Without them, it cannot break."""
    skill: SkillName = ""
    """The skill that it is used with, if that is not the weapon's own name."""
    chance: Percent | None = None
    """The chance, in percent, for a wielder who does not list the skill."""
    kind: str = ""
    """A family, such as "sword", by which a people's bonus may name it."""
    missile: bool = False
    """It reaches any zone."""
    parries: bool = True
    """It can parry."""
    venom: Effect | None = None
    """The effect that is left by any blow that gets past armor."""

    @property
    def skill_name(self) -> str:
        return self.skill or self.name.casefold()


class Shield(Record):
    """Shields that stat blocks can name. One may draw on another with `from`."""

    name: Label = "shield"
    """The shield's name."""
    bonus: Modifier = 0
    """Added to the Shield skill for a parry, in percent."""
    structure: Count | None = None
    """Its structure points. Without them, it cannot break."""
    ripostes: bool = False
    """Any successful parry with it earns a riposte."""


class Armor(Record):
    """Kinds of armor that stat blocks can name. One may draw on another with `from`."""

    name: Label = "armor"
    """The armor's name."""
    protection: Count = 0
    """The points of damage that it stops."""
    penalty: Percent = 0
    """Taken from the wearer's physical skills, in percent."""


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
