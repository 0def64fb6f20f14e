"""Rules that several games share."""

from encounter_tui.procedures import triggers

SHARED = (triggers.RULES,)
