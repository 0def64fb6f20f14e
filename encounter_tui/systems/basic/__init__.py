"""BaSIC in the Hyborian Age: d100 fights and sorcery."""

from encounter_tui.engine.core import CORE, autoplay
from encounter_tui.procedures import SHARED
from encounter_tui.systems.basic import panes, system
from encounter_tui.systems.basic.combat import attacks, defences, turn
from encounter_tui.systems.basic.dice import checks, closing, rolling
from encounter_tui.systems.basic.files import rulings, upkeep
from encounter_tui.systems.basic.magic import commands, judging, lasting

SYSTEM = system.Basic(
    attacks.RULES,
    defences.RULES,
    commands.RULES,
    judging.RULES,
    turn.RULES,
    checks.RULES,
    # Before the core, so that an effect does its last round's harm before its condition runs out.
    lasting.RULES,
    *CORE,
    autoplay.RULES,
    *SHARED,
    rolling.RULES,
    closing.RULES,
    rulings.RULES,
    upkeep.RULES,
    panes.RULES,
    system.RULES,
)
