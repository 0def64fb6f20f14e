"""What each condition does, a row for each."""

from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.systems.conan.sheet.condition_names import (
    BLIND,
    BURNING,
    CONFIDENT,
    DAZED,
    DEAF,
    EXPLOITING,
    GRAPPLED,
    GUARD_BROKEN,
    HINDERED,
    PERSISTENT,
    POISONED,
    PRONE,
    READY,
    RECOVERING,
    SPRINTING,
    STAGGERED,
    UNAWARE,
)
from encounter_tui.systems.conan.sheet.modifiers import Modifier


class ConditionRule(Record):
    modifier: Modifier | None = None
    """A `ranked` one grows with the condition's rating."""
    holds: bool = False
    """Its bearer can neither move nor attack (house)."""
    slows: bool = False
    """Each move costs one grade more."""
    hampers: bool = False
    """A Standard action costs 1 Doom."""
    guardless: bool = False
    unready: bool = False
    """Its bearer has no reactions."""
    hurts_at: Literal["turn-start", "turn-end"] | None = None
    """When it deals its rating in combat dice."""
    fire: bool = False
    """That damage is both physical and mental, and ignores Armor."""
    onset: int = 0
    """Combat dice of mental damage on gaining it."""
    cleared_with: tuple[str, ...] = ("resistance",)
    """The skills for Clear (house, except for Grappled). With none, it is no ailment."""


# (house) The skills that need each sense.
_SIGHT = (
    *("acrobatics", "alchemy", "craft", "healing", "melee"),
    *("observation", "parry", "ranged-weapons", "sailing", "thievery"),
)
_HEARING = ("counsel", "insight", "linguistics", "observation")
_FROM_AN_ACTION = ConditionRule(cleared_with=())

CONDITIONS = {
    DAZED: ConditionRule(modifier=Modifier(name="Dazed", on=("test",), difficulty=1), cleared_with=("discipline",)),
    HINDERED: ConditionRule(slows=True, cleared_with=("athletics",)),
    STAGGERED: ConditionRule(hampers=True),
    POISONED: ConditionRule(hampers=True),
    PRONE: ConditionRule(guardless=True, cleared_with=()),
    GRAPPLED: ConditionRule(holds=True, cleared_with=("acrobatics", "athletics")),
    BURNING: ConditionRule(hurts_at="turn-end", fire=True, cleared_with=("acrobatics",)),
    BLIND: ConditionRule(modifier=Modifier(name="Blind", on=("test",), skills=_SIGHT, difficulty=2), onset=3),
    DEAF: ConditionRule(modifier=Modifier(name="Deaf", on=("test",), skills=_HEARING, difficulty=2), onset=3),
    GUARD_BROKEN: ConditionRule(guardless=True, cleared_with=()),
    UNAWARE: ConditionRule(guardless=True, unready=True, cleared_with=()),
    PERSISTENT: ConditionRule(hurts_at="turn-start"),
    SPRINTING: _FROM_AN_ACTION.but(
        modifier=Modifier(name="Sprinting", on=("test",), while_=("not defending",), difficulty=1)
    ),
    CONFIDENT: _FROM_AN_ACTION.but(modifier=Modifier(name="Confident", on=("hit",), ranked=True, morale=1)),
    RECOVERING: _FROM_AN_ACTION,
    READY: _FROM_AN_ACTION,
    EXPLOITING: _FROM_AN_ACTION,
}
_MADE_UP = ConditionRule()


def rule_of(name: str) -> ConditionRule:
    return CONDITIONS.get(name, _MADE_UP)
