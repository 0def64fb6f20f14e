"""The d100 test: what the chance is made of, and what a roll against it means."""

from dataclasses import dataclass, replace
from typing import Literal

from encounter_tui.engine.dice import sums
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.text import gm_only
from encounter_tui.systems.basic.figures.characters import Character, percent
from encounter_tui.systems.basic.figures.skills import PERCEPTION, PHYSICAL, Characteristic, shown

Outcome = Literal["critical", "success", "failure", "fumble"]
PASSES = ("critical", "success")
FUMBLE_FROM = 96
AVERAGE = 3


def outcome_of(roll: int, chance: int) -> Outcome:
    if roll >= FUMBLE_FROM:
        return "fumble"
    return "critical" if roll * 5 <= chance else "success" if roll <= chance else "failure"


def passing(chance: int) -> tuple[int, int]:
    """How many of the 100 faces succeed, and how many of those are criticals."""
    faces = max(0, min(chance, FUMBLE_FROM - 1))
    return faces, max(0, min(chance // 5, faces))


@dataclass(frozen=True)
class Chance:
    who: Character
    name: str
    base: int | None
    modifiers: sums.Reasons = ()
    missing: tuple[Character, str] | None = None
    """Whose figure, and which, must be given before `base` is known."""
    skill: str = ""
    secret: bool = False
    """It would give away a figure of someone other than the one who rolls."""

    @property
    def total(self) -> int | None:
        return None if self.base is None else self.base + sums.net(self.modifiers)

    def plus(self, reason: str, change: int) -> "Chance":
        return replace(self, modifiers=(*self.modifiers, (reason, change))) if change else self

    def private(self, text: str) -> str:
        return gm_only(text) if self.secret else self.who.private(text)

    def __str__(self) -> str:
        """`Dodge at 30% (60, -30 defence 2)`, without the figures for those who may not know them."""
        changes = [f"{change:+} {reason}" for reason, change in self.modifiers]
        parts = changes if self.base is None else [str(self.base), *changes]
        figures = ("" if self.base is None else f" at {percent(self.total)}") + (
            f" ({', '.join(parts)})" * bool(changes)
        )
        return self.name + self.private(figures)


def of_skill(who: Character, skill: str, *, weapon: bool = False) -> Chance:
    base = who.skill(skill)
    chance = Chance(who, shown(skill), base, missing=(who, skill) if base is None else None, skill=skill)
    physical = weapon or skill in PHYSICAL
    if physical:
        chance = chance.plus(who.armor.name, -who.armor.penalty)
    for influence, rating in who.under():
        effect = influence.effect
        change = effect.skills + effect.physical * physical + effect.perception * (skill in PERCEPTION)
        chance = chance.plus(effect.name, change * ((rating or 1) if effect.per_point else 1))
    return chance


def wields(who: Character, skill: str) -> bool:
    """Whether this is the skill of a weapon that they carry."""
    weapons = (*who.weapons, *filter(None, [who.form]))
    return any(fold_key(weapon.skill_name) == fold_key(skill) for weapon in weapons)


def of_characteristic(who: Character, name: Characteristic, times: int, called: str = "") -> Chance:
    score = who.score(name)
    label = called or f"{name.upper()} × {times}"
    return Chance(who, label, None, missing=(who, name)) if score is None else Chance(who, label, score * times)


def of_resistance(who: Character, name: Characteristic, against: tuple[Character, Characteristic] | int) -> Chance:
    """The active score against the passive one, which is someone's or a plain number."""
    active, missing = who.score(name), None
    if isinstance(against, int):
        passive, label, secret = against, f"{name.upper()} against {against}", False
    else:
        other, theirs = against
        label, secret = f"{name.upper()} against {other}'s {theirs.upper()}", not other.hero
        score = other.score(theirs)
        passive, missing = score or 0, against if score is None else None
    if active is None or missing:
        return Chance(who, label, None, missing=(who, name) if active is None else missing, secret=secret)
    return Chance(who, label, 50 + 5 * (active - passive), secret=secret)
