"""Attributes, skills and Fields."""

import re
from typing import Annotated

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, among

ATTRIBUTES = {
    "agility": ("acrobatics", "melee", "stealth"),
    "awareness": ("insight", "observation", "survival", "thievery"),
    "brawn": ("athletics", "resistance"),
    "coordination": ("parry", "ranged-weapons", "sailing"),
    "intelligence": ("alchemy", "craft", "healing", "linguistics", "lore", "warfare"),
    "personality": ("animal-handling", "command", "counsel", "persuade", "society"),
    "willpower": ("discipline", "sorcery"),
}
PHYSICAL = ("agility", "brawn", "coordination")
"""Wounds raise the difficulty of these attributes' skills, and Trauma that of the rest."""
ATTRIBUTE_OF = {skill: attribute for attribute, skills in ATTRIBUTES.items() for skill in skills}
SKILLS = tuple(sorted(ATTRIBUTE_OF))
FIELDS = {
    "combat": ("melee", "parry", "ranged-weapons", "warfare"),
    "fortitude": ("discipline", "resistance", "survival"),
    "knowledge": ("alchemy", "craft", "healing", "linguistics", "lore", "sorcery"),
    "movement": ("acrobatics", "athletics", "sailing", "stealth"),
    "senses": ("insight", "observation", "thievery"),
    "social": ("animal-handling", "command", "counsel", "persuade", "society"),
}
MOST_EXPERTISE = 5


class Skill(Record):
    tn: int
    focus: int = 0
    untrained: bool = False
    """No Expertise and no Focus, so that a 19 is a Complication too."""

    def __str__(self) -> str:
        return f"{self.tn}/{self.focus}"

    def successes(self, faces: tuple[int, ...]) -> int:
        found = 0
        for face in faces:
            found += 2 if face <= self.focus else 1 if face <= self.tn else 0
        return found


def _figures(text: str) -> tuple[bool, int, int]:
    """Whether it says `TN`, and its two numbers."""
    found = re.fullmatch(r"(tn\s*)?([0-9]{1,2})\s*(?:/\s*([0-9]{1,2}))?", text.strip(), re.IGNORECASE)
    if not found:
        raise Refusal("bad-skill", f'"{text}" is not a skill. Write the target number and the Focus, like "14/3".')
    return bool(found[1]), int(found[2]), int(found[3] or 0)


def read_skill(text: str, attribute: int | None = None) -> Skill:
    """`14/3`, or `9` for no Focus. With no attribute to tell by, no Focus means untrained (house)."""
    _, tn, focus = _figures(text)
    if not 1 <= tn <= 30 or focus > tn:
        raise Refusal("bad-skill", f'In "{text}" the target number comes first: from 1 to 30, and at least the Focus.')
    return Skill(tn=tn, focus=focus, untrained=not focus and (attribute is None or tn <= attribute))


def read_rating(text: str, attribute: int | None, *, hero: bool) -> Skill:
    """A stat block's skill. No target number is below its attribute, so a sheet's `3/3` is Expertise and Focus.

    A foe's low number with no Focus may be meant as it stands, and `TN 3/3` always is.
    """
    exact, first, focus = _figures(text)
    if exact or attribute is None or first > MOST_EXPERTISE or first >= attribute or not (hero or focus or not first):
        return read_skill(text, attribute)
    return Skill(tn=attribute + first, focus=focus, untrained=not (first or focus))


def written_rating(skill: Skill) -> str:
    """What `read_rating` takes for this very target number."""
    return f"TN {skill}" if skill.tn <= MOST_EXPERTISE else str(skill)


def _rating(text: str) -> str:
    exact, first, focus = _figures(text)
    if not exact and max(first, focus) <= MOST_EXPERTISE:
        return f"{first}/{focus}"
    return written_rating(read_skill(text))


def bonus_dice(attribute: int | None) -> int:
    """Extra combat dice: one at 9, two at 10, and one more for every 2 points up to five."""
    return sum((attribute or 0) >= least for least in (9, 10, 12, 14, 16))


SkillName = Annotated[str, among(SKILLS, "skill")]
AttributeName = Annotated[str, among(ATTRIBUTES, "attribute")]
FieldName = Annotated[str, among(FIELDS, "Field")]
Rating = Annotated[str, Check(lambda text: str(read_skill(text)))]
SheetRating = Annotated[str, Check(_rating)]
"""As `Rating`, where there may be attributes to add an Expertise to."""
