"""Writing the heroes of a game back out as a party file."""

from contextlib import suppress
from typing import Any, NamedTuple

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
from encounter_tui.procedures import leaving
from encounter_tui.procedures.campaigns import Conclusion, defeated, victor
from encounter_tui.procedures.triggers import Triggers


def after_the_scene(system: System, state: State, shelf: Shelf) -> State:
    """With whatever the end of a scene returns. A campaign that has ended has had that already."""
    if defeated(state) or state.part(Conclusion).closed:
        return state
    return close_scene(Step(system, state.but(stack=(), ledgers=()), SeededDice(), shelf=shelf))


def remark(state: State) -> list[str]:
    """Why the end of the scene has returned nothing, if a GM would wonder."""
    return ["No rest or reward follows a lost campaign."] * defeated(state)


class Unearned(NamedTuple):
    lines: list[str]
    """The file's commands for the end of the scene, in sentences."""
    without: State
    """The scene ended by the game's own rules alone."""


def unearned(system: System, state: State, shelf: Shelf) -> Unearned | None:
    """What a file would do to heroes who have lost. Only the GM knows whether that is a reward or a price."""
    beaten = won == "foes" if (won := victor(state)) else not any(who.hero for who in state.able())
    if not beaten:
        return None
    over, bare = (after_the_scene(system, each, shelf) for each in (state, state.with_part(Triggers())))
    if party_of(system, over, shelf) == party_of(system, bare, shelf):
        return None
    return Unearned(list(leaving.closing(system, state, gm=True)), bare)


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
