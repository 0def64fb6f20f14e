"""The commands of every game."""

from encounter_tui.engine import conditions
from encounter_tui.engine.core import (
    belongings,
    cast,
    chair,
    dialogue,
    history,
    notes,
    rounds,
    rulings,
    secrecy,
    stand_in,
    talk,
    upkeep,
    waiving,
)

CORE = (
    rounds.RULES,
    dialogue.RULES,
    waiving.RULES,
    chair.RULES,
    stand_in.RULES,
    notes.RULES,
    talk.RULES,
    rulings.RULES,
    cast.RULES,
    secrecy.RULES,
    belongings.RULES,
    upkeep.RULES,
    history.RULES,
    conditions.RULES,
)
