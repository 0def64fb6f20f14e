"""Lays out a scene from an encounter file's raw tables."""

from collections.abc import Mapping
from typing import Any

from encounter_tui.engine import limits, stock, zones
from encounter_tui.engine.conform import Conformer, Problems, fields_of
from encounter_tui.engine.names import exactly, fold, fold_key, nearest
from encounter_tui.engine.records import Record
from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.shelf import Shelf
from encounter_tui.engine.specs import Header, StatBlock
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.system import System


class Prologue(Part, tag="prologue"):
    """What the file has to say as its scene opens."""

    intro: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()


class Layout(Conformer):
    """A scene being laid out. A chapter's reader changes `state`, and reports problems through `at`."""

    def __init__(self, system: System, shelf: Shelf) -> None:
        super().__init__()
        self.system = system
        self.shelf = shelf
        self.state = State(system=system.name)
        self.blocks: list[tuple[tuple[str, int], StatBlock, list[Combatant]]] = []
        """Each stat block with its place in the file and the combatants made from it."""

    def put(self, part: Part) -> None:
        self.state = self.state.with_part(part)

    def who(self, name: str) -> Combatant:
        people = {who.name: who for who in self.state.present()}
        return people[exactly(name, people, "combatant")]

    def zone(self, name: str) -> str:
        for known in self.state.zones:
            if fold(known) == fold(name):
                return known
        raise Refusal("unknown-name", f'Zone "{name}" is not in this file. {nearest(name, self.state.zones)}')


def file_records(system: System) -> list[type[Record]]:
    """The records whose fields are a file's top-level keys, beside `zones` and the casts."""
    return [Header, *(keys for chapter in system.chapters for keys, _ in chapter.readers)]


def lay_out(system: System, raw: Mapping[str, Any], shelf: Shelf) -> State:
    """The scene, not yet opened; or Problems, all of them."""
    layout = Layout(system, shelf)
    _check_keys(layout, raw)
    header = _section(layout, raw, Header)
    layout.state = layout.state.but(title=header.title)
    layout.put(Prologue(intro=header.intro, secrets=header.secrets))
    _set_options(layout, header.options)
    _lay_zones(layout, _tables(layout, raw, "zones"))
    for at, name in enumerate(header.heroes):
        _bring(layout, next(iter(system.casts)), {"name": name, "rolls": "table"}, ("heroes", at))
    # Casts go in the file's order, which settles ties.
    spelled = {fold_key(key): at for at, key in enumerate(raw)}
    for cast in sorted(system.casts, key=lambda cast: spelled.get(fold_key(cast), 0)):
        for at, table in _tables(layout, raw, cast):
            _bring(layout, cast, table, (cast, at))
    for chapter in system.chapters:
        for keys, reader in chapter.readers:
            with layout.at():
                reader(layout, _section(layout, raw, keys))
    if layout.problems:
        raise Problems(layout.problems)
    return layout.state


def _check_keys(layout: Layout, raw: Mapping[str, Any]) -> None:
    fields = (field.key for record in file_records(layout.system) for field in fields_of(record).values())
    known = {fold_key(key): key for key in ("zones", *layout.system.casts, *fields)}
    seen = set()
    for key in raw:
        if fold_key(key) not in known:
            layout.problem((key,), f'Unknown key "{key}". {nearest(key, known.values())}')
        elif fold_key(key) in seen:
            layout.problem((key,), f'"{known[fold_key(key)]}" is spelled in two ways. Spell it one way throughout.')
        seen.add(fold_key(key))


def _section(layout: Layout, raw: Mapping[str, Any], keys: type[Record]) -> Any:
    mine = {key: value for key, value in raw.items() if fold_key(key) in fields_of(keys)}
    return layout.record(mine, keys) or keys()


def _tables(layout: Layout, raw: Mapping[str, Any], key: str) -> list[tuple[int, Mapping[str, Any]]]:
    found = stock.given(raw, key)
    items = [] if found is None else found if isinstance(found, list) else [found]
    for at, item in enumerate(items):
        if not isinstance(item, dict | str):
            layout.problem((key, at), f"Each of {key} must be a table. Start it with a line [[{key}]].")
    named = [{"name": item} if isinstance(item, str) else item for item in items]
    return [(at, item) for at, item in enumerate(named) if isinstance(item, dict)]


def _set_options(layout: Layout, given: Mapping[str, Any]) -> None:
    # Defaults are written down, so that a save plays the same if one changes.
    options = {name: option.default for name, option in layout.system.options.items()}
    for key, value in given.items():
        with layout.at("options", key):
            name = exactly(key, options, "option")
            options[name] = layout.system.options[name].read(value)
    layout.state = layout.state.but(options=options)


def _lay_zones(layout: Layout, tables: list[tuple[int, Mapping[str, Any]]]) -> None:
    if len(tables) > limits.ZONES:
        layout.problem(("zones", limits.ZONES), f"A scene may have up to {limits.ZONES} zones.")
        raise Problems(layout.problems)
    blocks = []
    for at, table in tables:
        if block := layout.record(table, layout.system.zone_block, ("zones", at)):
            with layout.at("zones", at, "name"):
                layout.state = zones.added(layout.state, block.build().but(notes=block.notes))
                blocks.append((at, block))
    for at, block in blocks:
        for place, name in enumerate(block.adjacent):
            with layout.at("zones", at, "adjacent", place):
                layout.state = zones.linked(layout.state, block.name, layout.zone(name))


def _bring(layout: Layout, cast: str, table: Mapping[str, Any], path: tuple[str, int]) -> None:
    block = None
    with layout.at(*path, "from"):
        block = layout.record(stock.prepared(table, cast, layout.shelf), layout.system.casts[cast], path)
    if block is None:
        return
    zone = None
    with layout.at(*path, "zone"):
        zone = layout.zone(block.zone) if block.zone else None
    if any(fold(name) == fold(block.name) for name in layout.state.roster) or stock.name_taken(
        layout.state, block.name
    ):
        layout.problem((*path, "name"), f'"{block.name}" is here twice. Rename one, or give the first a count.')
        return
    with layout.at(*path):
        who = stock.built(block, layout.shelf).but(zone=zone)
        state, added = stock.joined(layout.state, who, block.count)
        layout.state = state.but(roster={**state.roster, block.name: who})
        layout.blocks.append((path, block, added))
