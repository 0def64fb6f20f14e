"""The names of characteristics and skills, and the groups that modifiers apply to."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

from encounter_tui.engine.conform import Check, Unit
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.params import name_of
from encounter_tui.engine.text import titled

Characteristic = Literal["str", "con", "siz", "dex", "app", "int", "pow"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
SCORES: dict[str, Characteristic] = {name: name for name in CHARACTERISTICS}
"""For telling whether a word names one."""
DODGE, SHIELD = "dodge", "shield"
PHYSICAL = (DODGE, SHIELD, "climb", "jump", "swim", "move quietly")
"""Beside the weapons."""
PERCEPTION = ("alertness", "search")
SKILLS = (
    *PHYSICAL,
    *PERCEPTION,
    "administration and customs",
    "alchemy",
    "animal handling",
    "art/craft",
    "bargaining",
    "command",
    "culture lore",
    "disguise",
    "first aid",
    "foreign language",
    "horsemanship",
    "intuition",
    "languages",
    "martial arts",
    "myths and legends",
    "nature lore",
    "orientation",
    "persuasion",
    "pickpocket",
    "potions and herbs",
    "religious lore",
    "scholarship",
    "survival",
    "traps",
    "wagon handling",
)
_SPELLED = {fold_key(name).replace("/", ""): name for name in SKILLS}


def skill_name(text: str) -> str:
    """`Long_Sword` as `long sword`."""
    return _SPELLED.get(fold_key(text).replace("/", "")) or name_of(re.sub("[_-]", " ", text.casefold()))


def shown(name: str) -> str:
    """A skill or a characteristic, as a sheet writes it."""
    return name.upper() if name in CHARACTERISTICS else titled(name).replace(" And ", " and ").replace("/c", "/C")


SkillName = Annotated[str, Check(skill_name, choices=SKILLS)]
Percent = Annotated[int, Meta(ge=0, le=500), Unit(" ?%")]
Modifier = Annotated[int, Meta(ge=-500, le=500), Unit(" ?%")]
Score = Annotated[int, Meta(ge=0, le=200)]
