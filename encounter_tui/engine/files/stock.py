"""From a raw stat block, and the library's that it draws on, to combatants in the scene."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import json

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed, fields_of
from encounter_tui.engine.edges.shelf import SceneFile, Shelf
from encounter_tui.engine.names import exactly, fold, fold_key
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, Condition, Part, State
from encounter_tui.engine.text import printable

Raw = Mapping[str, Any]
"""A TOML table, as it was read."""
_STATLESS = {"name", "alias", "zone", "rolls", "orders", "notes", "xp", "gold", "renown", "gear"}


def given(raw: Mapping[str, Any], key: str) -> Any:
    """A raw table's value, however its key is spelled."""
    return next((value for typed, value in raw.items() if fold_key(typed) == fold_key(key)), None)


def as_list(raw: Any) -> list[Any]:
    return [] if raw is None else raw if isinstance(raw, list) else [raw]


def shelved(entries: Mapping[str, Raw], tables: Iterable[object]) -> dict[str, Raw]:
    """The entries with more tables, each in place of its namesake. One that is `from` its own name amends that."""
    by_fold = {fold(name): (name, table) for name, table in entries.items()}
    for table in tables:
        if isinstance(table, dict) and isinstance(name := given(table, "name"), str):
            if fold(name) in by_fold and fold(str(given(table, "from") or "")) == fold(name):
                table = overlaid(by_fold[fold(name)][1], without(table, "from"))
            by_fold[fold(name)] = printable(name), table
    return dict(by_fold.values())


class Stacked:
    """A shelf with a file's own tables laid over its library."""

    def __init__(self, under: Shelf, tables: Mapping[str, Sequence[object]]) -> None:
        self._under = under
        self._tables = {fold_key(key): found for key, found in tables.items() if found}
        self._entries: dict[str, dict[str, Raw]] = {}

    def entries(self, collection: str) -> Mapping[str, Raw]:
        if (key := fold_key(collection)) not in self._tables:
            return self._under.entries(collection)
        if key not in self._entries:
            self._entries[key] = shelved(self._under.entries(collection), self._tables[key])
        return self._entries[key]

    def own(self, collection: str) -> dict[str, Raw]:
        """The entries that were laid over the library."""
        names = shelved({}, self._tables.get(fold_key(collection), ()))
        return {name: self.entries(collection)[name] for name in names}

    def scenes(self) -> Sequence[SceneFile]:
        return self._under.scenes()

    def scene(self, name: str) -> State:
        return self._under.scene(name)


class Own(Part, tag="own"):
    """The tables that a file or its party holds beside stat blocks, and those made up in play."""

    entries: dict[str, tuple[str, ...]] = {}
    """By collection, each as JSON."""

    @property
    def tables(self) -> dict[str, list[Raw]]:
        return {key: [json.decode(each) for each in kept] for key, kept in self.entries.items()}


def keeping(state: State, more: Mapping[str, Iterable[Raw]]) -> State:
    """The state with more tables of its own, each in place of its namesake."""
    had = state.part(Own).tables
    every = {key: shelved({}, [*had.get(key, ()), *more.get(key, ())]) for key in (*had, *more)}
    entries = {key: tuple(json.encode(each).decode() for each in kept.values()) for key, kept in every.items() if kept}
    return state.with_part(Own(entries=entries)) if entries else state


def with_own(state: State, shelf: Shelf) -> Stacked:
    return Stacked(shelf, state.part(Own).tables)


def without(raw: Raw, *keys: str) -> dict[str, Any]:
    dropped = {fold_key(key) for key in keys}
    return {key: value for key, value in raw.items() if fold_key(key) not in dropped}


def drawn_on(raw: Mapping[str, Any], collection: str, shelf: Shelf, chain: tuple[str, ...] = ()) -> dict[str, Any]:
    """The table laid over the library entry that its `from` names."""
    source = given(raw, "from")
    if not isinstance(source, str):
        return dict(raw)
    entries = shelf.entries(collection)
    try:
        name = exactly(source, entries, "library entry")
    except Refusal as refusal:
        if not chain:
            raise
        raise Refusal(refusal.code, f'The library\'s "{chain[-1]}" draws on another. {refusal.message}') from None
    if name in chain:
        circle = " → ".join((*chain, name))
        raise Refusal("circular", f"These library entries draw on each other in a circle: {circle}. Break it.")
    if len(chain) >= limits.REFERENCES:
        raise Refusal("too-many", f"Entries may draw on each other up to {limits.REFERENCES} deep.")
    return overlaid(drawn_on(entries[name], collection, shelf, (*chain, name)), raw)


def overlaid(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else in `over` replaces what `base` has."""
    merged, folded = without(base, *over), {fold_key(key): value for key, value in base.items()}
    for key, value in over.items():
        under = folded.get(fold_key(key))
        merged[key] = overlaid(under, value) if isinstance(under, dict) and isinstance(value, dict) else value
    return merged


def entry(raw: Raw, collection: str, kind: type[Record], shelf: Shelf) -> dict[str, Any]:
    """A table of any collection, with what it draws on, ready to be read as its kind of record."""
    whole = drawn_on(raw, collection, shelf)
    return whole if "from" in fields_of(kind) else without(whole, "from")


def name_in(raw: Raw) -> str:
    return printable(str(given(raw, "name") or given(raw, "from") or ""))


def hero_named(name: str) -> Raw:
    """The stat block of one of a file's `heroes`, whose player keeps the sheet and rolls the dice."""
    return {"name": name, "side": "heroes", "rolls": "table"}


def prepared(raw: Mapping[str, Any], collection: str, shelf: Shelf) -> dict[str, Any]:
    """A stat block ready to be read. A name with no stats at all is a hero's."""
    if {fold_key(key) for key in raw} <= _STATLESS:
        return {**raw, "side": "heroes"}
    return drawn_on(raw, collection, shelf)


def built(block: StatBlock, shelf: Shelf) -> Combatant:
    who = block.build(shelf)
    return who.but(
        stock=block.name,
        side=block.side,
        zone=block.zone,
        hidden=block.hidden,
        alias=block.alias or "",
        rolls=block.rolls,
        orders=block.orders,
        morale=block.morale,
        reaction=block.reaction,
        conditions=(*who.conditions, *map(_condition, block.conditions)),
        tags=(*who.tags, *(tag.casefold() for tag in block.tags)),
        notes=(*block.notes, *who.notes),
        xp=block.xp,
        gold=block.gold,
        renown=block.renown,
        gear=block.gear,
    )


def from_library(name: str, collection: str, kind: type[StatBlock], shelf: Shelf) -> Combatant:
    return built(conformed(drawn_on({"from": name}, collection, shelf), kind), shelf)


def _condition(text: str) -> Condition:
    rated = re.fullmatch(r"(.+) ([0-9]{1,3})", text)
    return Condition(name=(rated[1] if rated else text).casefold(), rating=int(rated[2]) if rated else None)


def name_taken(state: State, name: str) -> bool:
    return any(fold(name) in (fold(who.name), fold(who.known_as)) for who in state.present())


def _free_alias(alias: str, others: Iterable[Combatant], *, numbered: bool) -> str:
    """Aliases are numbered among themselves, since a true name's number would tell who is of a kind."""
    taken = {fold(name) for who in others for name in (who.name, who.alias)}
    if not numbered and taken.isdisjoint((fold(alias), fold(f"{alias} 1"))):
        return alias
    first = 2 if fold(alias) in taken else 1
    return next(name for number in count(first) if fold(name := f"{alias} {number}") not in taken)


def joined(state: State, stock: Combatant, copies: int = 1) -> tuple[State, list[Combatant]]:
    """Adds copies of a combatant, numbered if there are or have been others. No number is used twice."""
    if len(state.present()) + copies > limits.COMBATANTS:
        raise Refusal("too-many", f"A scene may have up to {limits.COMBATANTS} combatants.")
    base = stock.stock or stock.name
    everyone = dict(state.combatants)
    names = {fold(who.name) for who in everyone.values()}
    number = max((who.number or 1 for who in everyone.values() if fold(who.stock) == fold(base)), default=0)
    zone = stock.zone if stock.zone in state.zones else next(iter(state.zones), None)
    added = []
    for _ in range(copies):
        name = base
        if copies > 1 or number or fold(name) in names:
            while fold(name := f"{base} {(number := number + 1)}") in names:
                pass
        added.append(stock.but(id=f"c{len(everyone) + 1}", name=name, stock=base, number=number, zone=zone))
        if stock.alias:
            added[-1] = added[-1].but(alias=_free_alias(stock.alias, everyone.values(), numbered=copies > 1))
        everyone[added[-1].id] = added[-1]
    return state.but(combatants=everyone), added
