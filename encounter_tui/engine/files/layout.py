"""Lays out a scene from an encounter file's raw tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from encounter_tui.engine import zones
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Path, Problem, Problems, fields_of
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.stock import Raw
from encounter_tui.engine.names import exactly, fold, fold_key, nearest
from encounter_tui.engine.specs import Format, Header, StatBlock
from encounter_tui.engine.state import EARNINGS, Combatant, Part, State
from encounter_tui.engine.step import Referee

Party = Mapping[str, Sequence[Raw]]
"""A party file's tables, by cast or collection."""


class Prologue(Part, tag="prologue"):
    """What the file has to say as its scene opens."""

    intro: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()


class Layout(Conformer):
    """A scene being laid out. A chapter's reader changes `state`, and reports problems through `at`."""

    def __init__(self, system: Referee, shelf: Shelf) -> None:
        super().__init__()
        self.system = system
        self.shelf = shelf
        self.state = State(system=system.name)
        self.blocks: list[tuple[tuple[str, int], StatBlock, list[Combatant]]] = []
        """Each stat block with its place in the file and the combatants made from it."""

    def unknown_key(self, path: Path, typed: str, known: Iterable[str]) -> None:
        if len(path) == 2 and not self.full and fold_key(typed) in top_keys(self.system):
            self.problem((*path, typed), f'"{typed}" belongs at the top of the file. Move it above the first [table].')
        else:
            super().unknown_key(path, typed, known)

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


def file_records(system: Format) -> list[type[Record]]:
    """The records whose fields are a file's top-level keys, beside `zones` and the casts."""
    return [Header, *(keys for chapter in system.chapters for keys, _ in chapter.readers)]


def collections_of(system: Format) -> dict[str, type[Record]]:
    """The kinds of table that a library or a file may hold beside stat blocks."""
    return {key: kind for chapter in system.chapters for key, kind in chapter.collections.items()}


def top_keys(system: Format) -> dict[str, str]:
    """Every top-level key of a file, by its folded spelling."""
    fields = (field.key for record in file_records(system) for field in fields_of(record).values())
    return {fold_key(key): key for key in ("zones", *system.casts, *fields, *collections_of(system))}


def lay_out(system: Referee, raw: Raw, shelf: Shelf, party: Party | None = None) -> State:
    """The scene, not yet opened; or Problems, all of them. `party` is what the file's `party` key led to."""
    party = party or {}
    own = {key: [*party.get(key, ()), *stock.as_list(stock.given(raw, key))] for key in collections_of(system)}
    layout = Layout(system, stock.Stacked(shelf, own))
    check_keys(layout, raw, top_keys(system))
    header = _section(layout, raw, Header)
    layout.state = layout.state.but(title=header.title)
    layout.put(Prologue(intro=header.intro, secrets=header.secrets))
    _set_options(layout, header.options)
    _lay_zones(layout, tables_of(layout, raw, "zones", limits.ZONES))
    _check_collections(layout, raw)
    for cast, table, path in _cast(layout, raw, header, party):
        _bring(layout, cast, table, path)
    for chapter in system.chapters:
        for keys, reader in chapter.readers:
            with layout.at():
                reader(layout, _section(layout, raw, keys))
    if layout.problems:
        raise Problems(layout.problems)
    shelved, read = stock.Stacked(shelf, own), {key for record in file_records(system) for key in fields_of(record)}
    return stock.keeping(layout.state, {key: shelved.own(key).values() for key in own if fold_key(key) not in read})


def check_keys(conformer: Conformer, raw: Raw, known: Mapping[str, str]) -> None:
    seen = set()
    for key in raw:
        if fold_key(key) not in known:
            conformer.unknown_key((), key, known.values())
        elif fold_key(key) in seen:
            conformer.problem((key,), f'"{known[fold_key(key)]}" is spelled in two ways. Spell it one way throughout.')
        seen.add(fold_key(key))


def _check_collections(layout: Layout, raw: Raw) -> None:
    """Those that no reader takes up are checked all the same."""
    read = {key for record in file_records(layout.system) for key in fields_of(record)}
    for key, kind in collections_of(layout.system).items():
        for at, table in tables_of(layout, raw, key) if fold_key(key) not in read else ():
            with layout.at(key, at, "from"):
                layout.record(stock.entry(table, key, kind, layout.shelf), kind, (key, at))


def _cast(layout: Layout, raw: Raw, header: Header, party: Party) -> list[tuple[str, Raw, tuple[str, int]]]:
    """Every stat block with its place: the party's, then the file's in its order, which settles ties."""
    casts = layout.system.casts
    if len(header.heroes) > limits.COMBATANTS:
        raise Problems([Problem(("heroes",), f"A scene may have up to {limits.COMBATANTS} combatants.")])
    members = {_name_of(table): (cast, table, ("party", 0)) for cast in casts for table in party.get(cast, ())}
    names = [stock.name_in(table) for _, table, _ in members.values()]
    for at, name in enumerate(header.absent):
        with layout.at("absent", at):
            members.pop(fold(exactly(name, names, "member of the party")), None)
    own: list[tuple[str, Raw, tuple[str, int]]] = [
        (next(iter(casts)), stock.hero_named(name), ("heroes", at)) for at, name in enumerate(header.heroes)
    ]
    spelled = {fold_key(key): at for at, key in enumerate(raw)}
    for cast in sorted(casts, key=lambda cast: spelled.get(fold_key(cast), 0)):
        for at, table in tables_of(layout, raw, cast, limits.COMBATANTS):
            key = _name_of(table)
            if key in members and members[key][0] == cast and members[key][2][0] == "party":
                members[key] = cast, stock.overlaid(members[key][1], table), (cast, at)
            elif key not in map(fold, header.absent) or key not in map(fold, names):
                with layout.at(cast, at, "name"):
                    _check_not_misspelt(table, names)
                own.append((cast, table, (cast, at)))
    return [*members.values(), *own]


def _check_not_misspelt(table: Raw, members: list[str]) -> None:
    """A table with no stats and nearly a member's name was meant to amend that member, and would make a stranger."""
    if not members or stock.without(
        table, "name", "zone", "now", "hidden", "alias", "conditions", "rolls", "notes", *EARNINGS, "gear"
    ):
        return
    from difflib import get_close_matches  # slow to import

    name, by_fold = stock.name_in(table), {fold(member): member for member in members}
    if fold(name) not in by_fold and (close := get_close_matches(fold(name), by_fold, n=1, cutoff=0.75)):
        advice = f'Did you mean "{by_fold[close[0]]}"? If this is someone else, give them a side.'
        raise Refusal("unknown-name", f'"{name}" is not in the party. {advice}')


def _name_of(table: Raw) -> str:
    return fold(stock.name_in(table))


def _section(layout: Layout, raw: Mapping[str, Any], keys: type[Record]) -> Any:
    mine = {key: value for key, value in raw.items() if fold_key(key) in fields_of(keys)}
    return layout.record(mine, keys) or keys()


def tables_of(conformer: Conformer, raw: Raw, key: str, most: int | None = None) -> list[tuple[int, Raw]]:
    """The tables under a key, each with its place. A bare name stands for a table that has only that."""
    items = stock.as_list(stock.given(raw, key))
    if most is not None and len(items) > most:
        raise Problems([Problem((key, most), f"A scene may have up to {most} {key}.")])
    for at, item in enumerate(items):
        if not isinstance(item, dict | str):
            conformer.problem((key, at), f"Each of {key} must be a table. Start it with a line [[{key}]].")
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
    block, before, source = None, len(layout.problems), stock.given(table, "from")
    with layout.at(*path, "from"):
        block = layout.record(stock.prepared(table, cast, layout.shelf), layout.system.casts[cast], path)
    for at, problem in enumerate(layout.problems[before:] if source else (), before):
        if len(problem.path) > 2 and stock.given(table, str(problem.path[2])) is None:
            blame = f'In the library\'s "{source}": {problem.message} `encounter check --library` gives the line.'
            layout.problems[at] = Problem((*path, "from"), blame)
    if block is None:
        return
    zone = None
    with layout.at(*path, "zone"):
        zone = layout.zone(block.zone) if block.zone else None
    again = any(fold(name) == fold(block.name) for name in layout.state.roster)
    # More of a library's creature, perhaps in another zone, go on with its numbers.
    if (again or stock.name_taken(layout.state, block.name)) and stock.given(table, "name") is not None:
        layout.problem((*path, "name"), f'"{block.name}" is here twice. Rename one, or give the first a count.')
        return
    with layout.at(*path):
        who = stock.built(block, layout.shelf).but(zone=zone)
        state, added = stock.joined(layout.state, who, block.count)
        layout.state = state if again else state.but(roster={**state.roster, block.name: who})
        layout.blocks.append((path, block, added))
