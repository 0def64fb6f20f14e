"""Writing the heroes of a game back out as a party file."""

from typing import Any

from encounter_tui.engine.core.scenes import close_scene
from encounter_tui.engine.dice import SeededDice
from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.shelf import Shelf
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.prep.shapes import as_table


def party_of(system: System, state: State, shelf: Shelf, *, scene_over: bool = False) -> dict[str, Any]:
    """A party file's tables. With `scene_over`, the heroes first get back whatever the end of a scene returns."""
    if scene_over:
        state = close_scene(Step(system, state.but(stack=(), ledgers=()), SeededDice(), shelf=shelf))
    heroes = [who for who in state.present() if who.hero]
    if not heroes:
        raise Refusal("no-heroes", f"{state.title} has no heroes to write out.")
    tables: dict[str, Any] = {"system": system.name, "summary": f"As they left {state.title}"}
    for cast, table in (written(system, state, who) for who in heroes):
        tables.setdefault(cast, []).append(table)
    return tables


def written(system: System, state: State, who: Combatant) -> tuple[str, dict[str, Any]]:
    """A cast's key, and a stat block that builds this combatant again. Conditions that end with the scene do not go."""
    block = system.written(state, who).but(
        name=who.name,
        side=who.side,
        rolls=who.rolls,
        morale=who.morale,
        reaction=who.reaction,
        conditions=tuple(str(each) for each in who.conditions if each.until == "cleared"),
        tags=who.tags,
        notes=who.notes,
    )
    cast = next(cast for cast, kind in system.casts.items() if type(block) is kind)
    table = as_table(block)
    last = {key: table.pop(key) for key in ("now", "conditions", "notes") if key in table}
    return cast, table | last
