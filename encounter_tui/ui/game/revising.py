"""Filling in someone's sheet in the middle of a fight."""

import json
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.prep.party import written
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.sheet.filling import Filling
from encounter_tui.ui.sheet.screen import SheetScreen


def revise(play: Play, id: str) -> None:
    table, state = play.table, play.table.state
    system, who, shelf = table.system, state.combatants[id], stock.with_own(state, table.shelf)
    cast, block = written(system, state, who, shelf)
    if cast != next(iter(system.casts)):
        raise Refusal("not-now", f"{who.name} has no sheet to fill in. `set` changes its figures.")
    if any(frame.concerns(id) for frame in state.stack):
        raise Refusal("not-now", f"{who.name} is in the middle of an action. Finish or cancel that first.")
    old = stock.without(block, "now", "conditions")

    def keep(new: dict[str, Any]) -> None:
        changes = {key: new.get(key) for key in (*old, *new) if old.get(key) != new.get(key)}
        try:
            table.submit(f"revise {table.state.combatants[id].ref} {json.dumps(changes, ensure_ascii=False)}")
        except Refusal as refusal:
            if refusal.code != "no-change":
                raise
        play.look_again()
        play.page.dialogs.clear()

    title = f"{system.title}: {who.name}. Wounds, conditions and position stay."
    play.page.open(SheetScreen(play.page, title, Filling(system, shelf, old), keep))
