"""Someone's stat block, lent to a screen to be filled in during play."""

import json
from dataclasses import dataclass
from typing import Any, Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.prep.party import written
from encounter_tui.procedures.editing.revising import shelf_for
from encounter_tui.table.table import Table


@dataclass(frozen=True)
class Revision:
    table: Table
    id: str
    block: dict[str, Any]
    shelf: Shelf
    """All that this seat may pick from."""

    @classmethod
    def of(cls, table: Table, id: str) -> Self:
        system, state = table.system, table.state
        who = state.combatants[id]
        shelf = shelf_for(table.seat, state, who, table.shelf)
        cast, block = written(system, state, who, shelf)
        if cast != next(iter(system.casts)):
            raise Refusal("not-now", f"{who.name} has no sheet to fill in. `set` changes its figures.")
        return cls(table, id, stock.without(block, "now", "conditions"), shelf)

    def keep(self, new: dict[str, Any]) -> None:
        changes = {key: new.get(key) for key in (*self.block, *new) if self.block.get(key) != new.get(key)}
        who = self.table.state.combatants[self.id]
        try:
            self.table.submit(f"revise {who.ref} {json.dumps(changes, ensure_ascii=False)}")
        except Refusal as refusal:
            if refusal.code != "no-change":
                raise
