"""Filling in someone's sheet in the middle of a fight."""

from typing import Any

from encounter_tui.prep.revising import Revision
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.sheet.filling import Filling
from encounter_tui.ui.sheet.screen import SheetScreen


def revise(play: Play, id: str) -> None:
    table = play.table
    revision = Revision.of(table, id)

    def keep(new: dict[str, Any]) -> None:
        revision.keep(new)
        play.look_again()
        play.page.dialogs.clear()

    name = table.state.combatants[id].name
    title = f"{table.system.title}: {name}. Wounds, conditions and position stay."
    filling = Filling(table.system, revision.shelf, revision.block)
    play.page.open(SheetScreen(play.page, title if table.seat.gm else "The GM is told what changes.", filling, keep))
