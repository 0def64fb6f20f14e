"""Who is giving a command."""

from typing import Literal

from encounter_tui.engine.names import fold
from encounter_tui.engine.records import Record
from encounter_tui.engine.state import Combatant, State


class Seat(Record):
    name: str = ""
    """Empty for the GM at the machine itself."""
    role: Literal["gm", "player", "spectator"] = "gm"
    plays: tuple[str, ...] = ()
    remote: bool = False
    """A remote seat may name no file."""

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    def speaks_for(self, state: State, who: Combatant) -> bool:
        if self.gm:
            return True
        mine = {fold(name) for name in self.plays} if self.role == "player" else set()
        voices = (state.combatants[id] for id in who.voices())
        # A renamed hero keeps their player.
        return any(voice.hero and {fold(voice.name), fold(voice.stock)} & mine for voice in voices)


GM = Seat()
