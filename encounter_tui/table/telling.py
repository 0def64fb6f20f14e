"""Entries that no rule writes, since they are read off the state."""

from encounter_tui.engine.showing import board
from encounter_tui.engine.state import State
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm, for_players_transcript
from encounter_tui.store.save import Entry


def ending(system: System, state: State, *, gm: bool) -> list[Entry]:
    """How the scene that is still open stands."""
    rows = map(for_gm if gm else for_players_transcript, board.standing(state))
    entries = [Entry(0, 0, "standing", row) for row in rows if row]
    if meters := board.board(system, state, gm=gm).meters:
        entries.append(Entry(0, 0, "result", ", ".join(f"{meter.label} {meter.value}" for meter in meters) + "."))
    return entries
