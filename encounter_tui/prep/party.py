"""Writing the heroes of a game back out as a party file."""

from contextlib import suppress
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import as_table, fields_of
from encounter_tui.engine.core.scenes import close_scene
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.prep.shapes import shapes


def after_the_scene(system: System, state: State, shelf: Shelf) -> State:
    """With whatever the end of a scene returns."""
    return close_scene(Step(system, state.but(stack=(), ledgers=()), SeededDice(), shelf=shelf))


def party_of(system: System, state: State, shelf: Shelf) -> dict[str, Any]:
    """A party file's tables."""
    heroes = [who for who in state.present() if who.hero]
    if not heroes:
        raise Refusal("no-heroes", f"{state.title} has no heroes to write out.")
    tables: dict[str, Any] = {"system": system.name, "summary": f"As they left {state.title}"}
    for cast, table in (written(system, state, who, shelf) for who in heroes):
        tables.setdefault(cast, []).append(table)
    return tables


def written(system: System, state: State, who: Combatant, shelf: Shelf) -> tuple[str, dict[str, Any]]:
    """A cast's key, and a stat block that builds this combatant again. Conditions that end with the scene do not go."""
    block = system.written(state, who).but(
        name=who.name,
        alias=who.alias or None,
        side=who.side,
        rolls=who.rolls,
        orders=who.orders,
        morale=who.morale,
        reaction=who.reaction,
        conditions=tuple(str(each) for each in who.conditions if each.until == "cleared"),
        tags=who.tags,
        notes=who.notes,
        xp=who.xp,
        gold=who.gold,
        renown=who.renown,
        gear=who.gear,
    )
    cast = next(cast for cast, kind in system.casts.items() if type(block) is kind)
    table = as_table(_by_name(block, shelf))
    last = {
        key: table.pop(key) for key in ("xp", "gold", "renown", "gear", "now", "conditions", "notes") if key in table
    }
    return cast, table | last


def _by_name(block: StatBlock, shelf: Shelf) -> StatBlock:
    """Gear and spells go by their names alone, wherever the library would give back the very same."""
    for field in fields_of(type(block)).values():
        many = isinstance(value := getattr(block, field.name), tuple)
        items = list(value) if many else [value]
        if not any(form.refers for form in shapes(shapes(field.hint)[0].item if many else field.hint)):
            continue
        for at, item in enumerate(items):
            named = [*items[:at], getattr(item, "known_as", getattr(item, "name", item)), *items[at + 1 :]]
            shorter = block.but(**{field.name: tuple(named) if many else named[0]})
            with suppress(Refusal):
                if shorter.build(shelf) == block.build(shelf):
                    block, items[at] = shorter, named[at]
    return block
