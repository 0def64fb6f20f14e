"""Making a character: the rolls, a people, a profession, and two budgets of skill points."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Dice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold_key, match
from encounter_tui.engine.text import listed
from encounter_tui.systems.basic.figures.gear import Weapon
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, DODGE, SHIELD, SKILLS, Characteristic, shown
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library
from encounter_tui.systems.basic.files.origins import People, Profession, WeaponBonus

PROFESSION_POINTS, FREE_POINTS = 300, 150
SEASONED = 75
"""Spreading takes no skill past this while another has room."""
STARTING_SPELLS = 4
Scores = dict[Characteristic, int]
Spending = dict[str, int]


def rolled_scores(dice: Dice) -> Scores:
    return {name: sum(dice.roll(name, "maker", 3, 6)) for name in CHARACTERISTICS}


def read_scores(text: str) -> Scores:
    """Seven totals of real dice, in the sheet's order."""
    words = text.replace(",", " ").split()
    if len(words) != len(CHARACTERISTICS):
        order = " ".join(CHARACTERISTICS).upper()
        raise Refusal("dice-count", f"Give {len(CHARACTERISTICS)} scores, for {order}, not {len(words)}.")
    for word in words:
        if not (re.fullmatch("[0-9]{1,2}", word) and 3 <= int(word) <= 18):
            raise Refusal("bad-face", f'"{word}" is not a total of 3d6, which is 3 to 18.')
    return dict(zip(CHARACTERISTICS, map(int, words), strict=True))


def read_spending(text: str, skills: Iterable[str], left: int) -> Spending:
    """`long sword 60, shield 40`, if it comes to no more than is left."""
    known, spending = [(shown(name), name) for name in skills], Spending()
    for part in filter(str.strip, re.split("[,;]", text)):
        found = re.fullmatch(r"\s*(.*?[^\s=+])[\s=]+\+?([0-9]{1,6})%?\s*", part)
        if not found:
            raise Refusal("bad-spending", f'"{part.strip()}" is not a skill and its points. Write them like climb 40.')
        skill = match(found[1], known, "skill to spend on called")
        spending[skill] = spending.get(skill, 0) + int(found[2])
    if (total := sum(spending.values())) > left:
        parts = f"{' + '.join(map(str, spending.values()))} = " if len(spending) > 1 else ""
        raise Refusal("overspent", f"That is {parts}{total} points, and {left} are left: {total - left} too many.")
    return spending


class Draft:
    """A character who is being made."""

    def __init__(self, name: str, rolled: Scores, people: People, shelf: Shelf) -> None:
        self.name = name
        self.people = people
        self.scores = {key: max(1, score + people.characteristics.get(key, 0)) for key, score in rolled.items()}
        self.skills: Spending = {DODGE: 2 * self.scores["dex"]}
        self.profession = Profession(name="")
        self.trained: list[str] = []
        """The profession's skills, with the combat skills that were chosen."""
        self.gear: dict[str, Any] = {}
        self.weapons = [library.look_up(shelf, Weapon, name) for name in library.entries(shelf, Weapon)]
        self.add(people.skills)

    def add(self, spending: Mapping[str, int]) -> None:
        for name, points in spending.items():
            key = next((key for key in self.skills if fold_key(key) == fold_key(name)), name)
            self.skills[key] = self.skills.get(key, 0) + points

    def weapon_skills(self, bonus: WeaponBonus | None = None) -> list[str]:
        """All of them, or those that a people's bonus may go to."""
        among = set(map(fold_key, bonus.among if bonus else ()))
        fits = (each for each in self.weapons if not among or among & {fold_key(each.name), fold_key(each.kind)})
        return list(dict.fromkeys(weapon.skill_name for weapon in fits)) or list(bonus.among if bonus else ())

    def combat_skills(self) -> list[str]:
        """Those that the profession leaves to choose, the likeliest first."""
        best, *others = self.likeliest(self.weapon_skills()) or [DODGE]
        every = dict.fromkeys((best, DODGE, *others, SHIELD))
        return [name for name in every if name not in self.profession.skills]

    def likeliest(self, skills: Iterable[str]) -> list[str]:
        """Weapon skills by how much is already in them, and then by how sturdy the weapon is."""
        heft = {each.skill_name: (each.structure or 0) for each in self.weapons}
        return sorted(skills, key=lambda name: (-self.skills.get(name, 0), -heft.get(name, 0)))

    def take_up(self, combat: Iterable[str]) -> None:
        self.trained = list(dict.fromkeys((*combat, *self.profession.skills)))

    def any_skills(self) -> list[str]:
        return list(
            {fold_key(name): name for name in (*self.skills, *self.trained, *SKILLS, *self.weapon_skills())}.values()
        )

    def favoured(self) -> list[str]:
        """Where free points are spread: a weapon, Dodge, Alertness and the profession's skills."""
        weapon = self.likeliest(self.weapon_skills())[:1]
        return list(dict.fromkeys((*weapon, DODGE, "alertness", *self.trained[:3])))

    def room(self, skill: str) -> int:
        ceiling = min(SEASONED, 5 * self.scores["dex"]) if skill == DODGE else SEASONED
        return ceiling - self.skills.get(skill, 0)

    def spread(self, points: int, favoured: Sequence[str], allowed: Sequence[str]) -> Spending:
        """Evenly, in fives, and the earlier skills first. What the favoured have no room for goes to the others."""
        spending = Spending()
        trained = [name for name in self.trained if name in allowed]
        while points:
            share = min(5, points)
            tiers = (favoured, trained, allowed)
            roomy = ([name for name in tier if spending.get(name, 0) + share <= self.room(name)] for tier in tiers)
            name = min(next(filter(None, roomy), favoured), key=lambda name: spending.get(name, 0))
            spending[name] = spending.get(name, 0) + share
            points -= share
        return spending

    def likely_spells(self, spells: Sequence[Spell]) -> list[str]:
        """The profession's first few that can be paid for; or, if it names none, the library's."""
        payable = {fold_key(each.name): each.name for each in spells if each.points[0] <= self.scores["pow"]}
        wanted = [fold_key(name) for name in self.profession.spells] or list(payable)
        return [payable[key] for key in wanted if key in payable][:STARTING_SPELLS]

    def armed_with(self) -> list[str]:
        """The weapons worth carrying, the best first."""
        names = {weapon.skill_name: weapon.name for weapon in reversed(self.weapons)}
        return [names[skill] for skill in self.likeliest(names) if self.skills.get(skill, 0) >= 20][:3]

    def told(self, skills: Iterable[str]) -> str:
        return listed((f"{shown(name)} {self.skills.get(name, 0)}%" for name in skills), most=100)

    def table(self) -> dict[str, Any]:
        """The stat block, as in an encounter file."""
        return {
            "name": self.name,
            "side": "heroes",
            "people": self.people.name,
            "profession": self.profession.name,
            "characteristics": self.scores,
            "skills": {name: value for name, value in sorted(self.skills.items()) if value},
            **{key: value for key, value in self.gear.items() if value},
        }
