"""What a stat block holds of fighting: weapons, read from its skills and notes, and active defences."""

import re
from collections.abc import Iterator
from functools import lru_cache

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.names import fold_key
from encounter_tui.procedures.attitude.minds import level
from encounter_tui.procedures.attitude.modifiers import Modifier
from encounter_tui.systems.gurps.characters import Character, shown
from encounter_tui.systems.gurps.injury import TYPE
from encounter_tui.systems.gurps.rolls import Attempt
from encounter_tui.systems.gurps.stun import ASLEEP, FROZEN, REFLEXES, STUNNED, idle

_DAMAGE = rf"(?i)\b([1-9][0-9]?d6?(?:[+-][0-9]{{1,2}})?)(?![\w/])( ?\([1-9][0-9]?\))?(?: +({TYPE})(?![\w+-]))?"
_MISSILES = "bow|sling|gun|pistol|rifle|musket|throw|blowpipe"
_NATURAL = "bite|claw|tusk|fang|horn|talon|sting|tail|hoo[fv]"
_DEFENCES = ("dodge", "parry", "block")


class Weapon(Record):
    skill: str
    dice: str = ""
    """Nothing, where the damage is called out."""
    manner: str = ""
    """What follows the dice: any armor divisor, and the type of damage."""

    @property
    def name(self) -> str:
        return shown(self.skill)

    @property
    def damage(self) -> str:
        return f"{self.dice}{self.manner}"

    @property
    def missile(self) -> bool:
        return bool(re.search(_MISSILES, self.skill))

    @property
    def parries(self) -> bool:
        return not (self.missile or re.match(_NATURAL, self.skill))


def weapons(who: Character) -> tuple[Weapon, ...]:
    """A weapon is a skill that a note names before some damage, as `bow` in "Short bow 1d-1 imp"."""
    return _noted(who.notes, tuple(who.skills))


@lru_cache(maxsize=256)
def _noted(notes: tuple[str, ...], skills: tuple[str, ...]) -> tuple[Weapon, ...]:
    found: dict[str, Weapon] = {}
    for note in notes:
        start = 0
        for damage in re.finditer(_DAMAGE, note):
            words, start = fold_key(note[start : damage.start()].rpartition(". ")[2]), damage.end()
            if named := [skill for skill in skills if skill not in _DEFENCES and fold_key(skill) in words]:
                skill, manner = max(named, key=len), f"{damage[2] or ''} {damage[3] or ''}".rstrip()
                found.setdefault(skill, Weapon(skill=skill, dice=damage[1], manner=manner))
    return tuple(found.values())


def _scores(who: Character, against: Weapon) -> Iterator[tuple[str, int | None]]:
    """Before Combat Reflexes. Only the round's first defence may be a parry or a block (house)."""
    yield "dodge", None if who.speed is None else int(who.speed) + 3
    if who.reactions:
        return
    yield "block", 3 + who.skills["shield"] // 2 if "shield" in who.skills else None
    if not against.missile:
        yield "parry", max((3 + who.skills[each.skill] // 2 for each in weapons(who) if each.parries), default=None)


def defence(who: Character, against: Weapon) -> Attempt | None:
    """The best active defence, if they can make any. A figure that the sheet gives outright stands as it is."""
    if not who.able or idle(who) in (ASLEEP, FROZEN):
        return None
    reflexes = bool(level(who, REFLEXES))
    scores = {name: who.skills.get(name, score and score + reflexes) for name, score in _scores(who, against)}
    best = max(scores, key=lambda name: scores[name] or 0)
    stun = (Modifier(name=STUNNED, value=-4),) if who.condition(STUNNED) else ()
    return Attempt(who=who.id, skill=best, score=scores[best], modifiers=stun, opposing=True)
