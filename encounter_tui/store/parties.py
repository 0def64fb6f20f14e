"""Party files: the heroes, kept once and named by any number of encounters."""

from pathlib import Path

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Problem, Problems
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Party, collections_of, lay_out, tables_of
from encounter_tui.engine.files.stock import Raw, given
from encounter_tui.engine.names import fold, fold_key, nearest
from encounter_tui.engine.specs import Header
from encounter_tui.engine.system import System
from encounter_tui.store import folders, library
from encounter_tui.store.text import guessing, toml

_HEAD = ("title", "system", "summary", "party", "absent", "heroes")


def own_folder() -> Path:
    return folders.config() / "parties"


def system_of(document: toml.Document, default: str = systems.NAMES[0]) -> System:
    try:
        return systems.load(str(given(document.tables, "system") or default))
    except Refusal as refusal:
        raise document.refusal([Problem(("system",), refusal.message)]) from None


def find(name: str, base: Path) -> Path:
    """A file in `base` or else in the parties folder, with or without `.toml`, in any letter case."""
    name = name.replace("\\", "/")
    try:
        wanted = Path(name).expanduser()
        for path in (base / wanted, own_folder() / wanted):
            if path.is_file():
                return path
            for near in sorted(path.parent.glob("*.[tT][oO][mM][lL]")):
                if fold(path.name) in (fold(near.name), fold(near.stem)) and near.is_file():
                    return near
    except (OSError, RuntimeError, ValueError):
        pass  # no such path can exist
    known = [path.stem for path in library.files_in(own_folder())]
    advice = nearest(name, known) if known else 'To name the heroes themselves, write heroes = ["Amra"].'
    raise Refusal("no-such-party", f'There is no party file "{name}" beside this file or in {own_folder()}. {advice}')


def named_by(document: toml.Document, path: Path, system: System, shelf: Shelf, chain: tuple[Path, ...] = ()) -> Party:
    """The tables of all the parties that a file names."""
    conformer, chain = Conformer(), (*chain, path.resolve())
    named = {key: value for key, value in document.tables.items() if fold_key(key) == "party"}
    paths = []
    for at, name in enumerate((conformer.record(named, Header) or Header()).party[: limits.REFERENCES]):
        with conformer.at("party", at):
            paths.append(find(name, path.parent))
            _check_chain(chain, paths[-1].resolve())
    if conformer.problems:
        raise document.refusal(conformer.problems)
    joined: dict[str, list[Raw]] = {}
    names: set[str] = set()
    for at, found in enumerate(paths):
        for key, tables in read(found, system, shelf, chain).items():
            joined.setdefault(key, []).extend(tables)
            for name in map(stock.name_in, tables if key in system.casts else ()):
                if fold(name) in names:
                    raise document.refusal([Problem(("party", at), f'"{name}" is in the party twice. Keep one.')])
                names.add(fold(name))
    return joined


def _check_chain(chain: tuple[Path, ...], path: Path) -> None:
    if path in chain:
        circle = " → ".join(each.name for each in (*chain[chain.index(path) :], path))
        raise Refusal("circular", f"These files name each other in a circle: {circle}. Break it.")
    if len(chain) > limits.REFERENCES:
        raise Refusal("too-many", f"Parties may name each other up to {limits.REFERENCES} deep.")


def read(path: Path, system: System, shelf: Shelf, chain: tuple[Path, ...] = ()) -> Party:
    """A party file's tables, with those of the parties that it names. Its problems are placed in it."""
    return checked(guessing.read(path, system.name, shelf, scene=False), path, system, shelf, chain)


def checked(document: toml.Document, path: Path, system: System, shelf: Shelf, chain: tuple[Path, ...] = ()) -> Party:
    """As `read`, for a document that is or will be kept at `path`."""
    if (other := system_of(document, system.name)) is not system:
        raise document.refusal([Problem(("system",), f"This party is for {other.title}, not for {system.title}.")])
    inner = named_by(document, path, system, shelf, chain)
    conformer = Conformer()
    own = own_tables(conformer, document.tables, system, inner)
    head = {key: value for key, value in document.tables.items() if fold_key(key) in _HEAD}
    with conformer.at():
        if not conformer.problems:
            lay_out(system, {**head, **own}, shelf, inner)
    if conformer.problems:
        raise document.refusal(conformer.problems)
    party = merged(inner, own, conformer.record(head, Header) or Header(), system)
    if not any(party[cast] for cast in system.casts):
        raise toml.BadFile(f'{path}:1: This party has nobody in it. Add heroes = ["Amra"] or a stat block.')
    return party


def own_tables(conformer: Conformer, raw: Raw, system: System, inner: Party) -> dict[str, list[Raw]]:
    """Whoever names no side is a hero."""
    keys = (*system.casts, *collections_of(system))
    for key in stock.without(raw, *_HEAD, *keys):
        conformer.problem((key,), f'A party file holds only its members, so "{key}" belongs in the encounter.')
    if len({fold_key(key) for key in raw}) < len(raw):
        conformer.problem((), "A key is spelled in two ways here. Spell it one way throughout.")
    try:
        own = {key: [table for _, table in tables_of(conformer, raw, key, limits.COMBATANTS)] for key in keys}
    except Problems as found:
        conformer.problems += found.problems
        return {}
    for cast in system.casts:
        amended = {fold(stock.name_in(table)) for table in inner.get(cast, ())}
        for at, table in enumerate(own[cast]):
            if given(table, "zone") is not None:
                conformer.problem((cast, at, "zone"), "A party has no zones. Place this member in the encounter.")
            if given(table, "side") is None and fold(stock.name_in(table)) not in amended:
                own[cast][at] = {**table, "side": "heroes"}
    return {key: tables for key, tables in own.items() if tables}


def merged(inner: Party, own: Party, header: Header, system: System) -> Party:
    party = {key: [*inner.get(key, ()), *own.get(key, ())] for key in (*system.casts, *collections_of(system))}
    party[next(iter(system.casts))] += map(stock.hero_named, header.heroes)
    for cast in system.casts:
        members: dict[str, Raw] = {}
        for table in party[cast]:
            if (key := fold(stock.name_in(table))) in members and given(table, "name") is None:
                raise Refusal("bad-value", f"{stock.name_in(table)} is in the party twice. Give the first a count.")
            members[key] = stock.overlaid(members.get(key, {}), table)
        party[cast] = [table for key, table in members.items() if key not in map(fold, header.absent)]
    return party
