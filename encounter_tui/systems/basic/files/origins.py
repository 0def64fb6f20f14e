"""Peoples and professions, as the library gives them."""

from typing import Annotated

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.specs import Label
from encounter_tui.engine.text import count
from encounter_tui.systems.basic.figures.skills import Characteristic, Modifier, Percent, SkillName, shown

Few = Annotated[int, Meta(ge=0, le=6)]


class WeaponBonus(Record):
    """Points on `count` weapons of the player's choice, whose name or kind is `among` these, if any are given."""

    points: Percent
    """The bonus, in percent."""
    count: Few = 1
    """How many weapons the player chooses for it."""
    among: tuple[SkillName, ...] = ()
    """The names or kinds of weapon to choose from. With none, any weapon will do."""


class People(Record):
    """Peoples for `encounter character` to offer."""

    name: Label
    """The people's name."""
    characteristics: dict[Characteristic, Modifier] = {}
    """Changes to the rolled characteristics, such as `{ con = 1 }`."""
    skills: dict[SkillName, Percent] = {}
    """Bonuses to skills, in percent."""
    weapons: tuple[WeaponBonus, ...] = ()
    """Bonuses that go to weapons of the player's choice."""

    @property
    def gives(self) -> str:
        scores = (f"{name.upper()} {change:+}" for name, change in self.characteristics.items())
        skills = (f"{shown(name)} {points}" for name, points in self.skills.items())
        arms = (f"{' or '.join(each.among) or count(each.count, 'weapon')} {each.points}" for each in self.weapons)
        return ", ".join((*scores, *skills, *arms))


class Profession(Record):
    """Professions for `encounter character` to offer."""

    name: Label
    """The profession's name."""
    skills: tuple[SkillName, ...] = ()
    """The skills that its 300 points may be spent on."""
    combat_skills: Few = 0
    """How many more skills the player chooses from the weapons, Shield and Dodge."""
    casts: bool = False
    """`encounter character` asks which spells they know."""
    spells: tuple[Label, ...] = ()
    """The spells to suggest. The first four that the character can pay for are offered."""

    @property
    def gives(self) -> str:
        combat = [count(self.combat_skills, "combat skill")] if self.combat_skills else []
        return ", ".join((*map(shown, self.skills), *combat, *["spells"] * self.casts))
