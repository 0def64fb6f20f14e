"""What each condition does, a row for each."""

from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.systems.conan.figures.modifiers import Modifier

BLIND, BURNING, CONFIDENT, DAZED, EXPLOITING = "blind", "burning", "confident", "dazed", "exploiting"
GRAPPLED, GUARD_BROKEN, PERSISTENT, PRONE, READY = "grappled", "guard broken", "persistent", "prone", "ready"
RECOVERING, SPRINTING, STAGGERED, UNAWARE = "recovering", "sprinting", "staggered", "unaware"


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
    listed: bool = True
    """False for one that only an action gives, which the GM's pick list leaves out."""


# (house) The skills that need each sense.
_SIGHT = (
    *("acrobatics", "alchemy", "craft", "healing", "melee"),
    *("observation", "parry", "ranged-weapons", "sailing", "thievery"),
)
_HEARING = ("counsel", "insight", "linguistics", "observation")
_FROM_AN_ACTION = ConditionRule(cleared_with=(), listed=False)

CONDITIONS = {
    DAZED: ConditionRule(modifier=Modifier(name="Dazed", difficulty=1), cleared_with=("discipline",)),
    "hindered": ConditionRule(slows=True, cleared_with=("athletics",)),
    STAGGERED: ConditionRule(hampers=True),
    "poisoned": ConditionRule(hampers=True),
    PRONE: ConditionRule(guardless=True, cleared_with=()),
    GRAPPLED: ConditionRule(holds=True, cleared_with=("acrobatics", "athletics")),
    BURNING: ConditionRule(hurts_at="turn-end", fire=True, cleared_with=("acrobatics",)),
    BLIND: ConditionRule(modifier=Modifier(name="Blind", skills=_SIGHT, difficulty=2), onset=3),
    "deaf": ConditionRule(modifier=Modifier(name="Deaf", skills=_HEARING, difficulty=2), onset=3),
    GUARD_BROKEN: ConditionRule(guardless=True, cleared_with=()),
    UNAWARE: ConditionRule(guardless=True, unready=True, cleared_with=()),
    PERSISTENT: ConditionRule(hurts_at="turn-start"),
    SPRINTING: _FROM_AN_ACTION.but(modifier=Modifier(name="Sprinting", spares_defend=True, difficulty=1)),
    CONFIDENT: _FROM_AN_ACTION.but(modifier=Modifier(name="Confident", morale=1)),
    RECOVERING: _FROM_AN_ACTION,
    READY: _FROM_AN_ACTION,
    EXPLOITING: _FROM_AN_ACTION,
}
LISTED = tuple(name for name, rule in CONDITIONS.items() if rule.listed)
_MADE_UP = ConditionRule()


def rule_of(name: str) -> ConditionRule:
    return CONDITIONS.get(name, _MADE_UP)
