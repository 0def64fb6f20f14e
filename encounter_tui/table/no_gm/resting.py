"""With no GM, when the heroes' long rest comes to an end."""

from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_players_transcript

_STIRRING = ("action", "note", "ruling")


class Rest:
    """Nothing that players cannot see ends it."""

    def __init__(self, system: System, state: State) -> None:
        tactics = system.tactics()
        assert tactics
        self._gives = tactics.rest_gives
        self._wanting, self._fruitful = self._gives(state), state.round

    def broken_by(self, step: Step) -> bool:
        state, before = step.state, self._wanting
        if state.stack or any(kind in _STIRRING and for_players_transcript(text) for kind, text in step.entries):
            return True
        self._wanting = self._gives(state)
        if self._wanting < before:
            self._fruitful = state.round
        # The round in which it began may already have been spoilt.
        return not 0 < self._wanting <= before or state.round > self._fruitful + 1
