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
    count: Few = 1
    among: tuple[SkillName, ...] = ()


class People(Record):
    name: Label
    characteristics: dict[Characteristic, Modifier] = {}
    skills: dict[SkillName, Percent] = {}
    weapons: tuple[WeaponBonus, ...] = ()

    @property
    def gives(self) -> str:
        scores = (f"{name.upper()} {change:+}" for name, change in self.characteristics.items())
        skills = (f"{shown(name)} {points}" for name, points in self.skills.items())
        arms = (f"{' or '.join(each.among) or count(each.count, 'weapon')} {each.points}" for each in self.weapons)
        return ", ".join((*scores, *skills, *arms))


class Profession(Record):
    name: Label
    skills: tuple[SkillName, ...] = ()
    combat_skills: Few = 0
    """How many more the player chooses."""
    casts: bool = False
    """The character maker asks for spells."""
    spells: tuple[Label, ...] = ()
    """Those that it suggests, the likeliest first."""

    @property
    def gives(self) -> str:
        combat = [count(self.combat_skills, "combat skill")] if self.combat_skills else []
        return ", ".join((*map(shown, self.skills), *combat, *["spells"] * self.casts))
