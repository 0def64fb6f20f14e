"""Rules that several games share."""

from encounter_tui.procedures import campaigns, each, flags, pressing_on, stick, strangers, tables, timers, triggers
from encounter_tui.procedures.attitude import minds, modifiers, morale, reaction
from encounter_tui.procedures.editing import revising

_SCRIPTED = (triggers, flags, each, campaigns, pressing_on)
_AROUND_A_FIGHT = (timers, minds, modifiers, reaction, morale, strangers, tables, stick, revising)

SHARED = tuple(module.RULES for module in (*_SCRIPTED, *_AROUND_A_FIGHT))
