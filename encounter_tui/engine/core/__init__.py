"""The commands of every game."""

from encounter_tui.engine import conditions
from encounter_tui.engine.core import (
    belongings,
    cast,
    dialogue,
    history,
    notes,
    rounds,
    rulings,
    secrecy,
    talk,
    upkeep,
    waiving,
)
from encounter_tui.engine.core.no_gm import chair, stand_in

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
