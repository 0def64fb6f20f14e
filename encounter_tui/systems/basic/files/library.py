"""Looking up gear, spells, peoples and professions by name."""

from collections.abc import Mapping
from typing import Any, TypeVar

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problems, conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import exactly, fold_key
from encounter_tui.systems.basic.figures.gear import Armor, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import skill_name
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files.origins import People, Profession

R = TypeVar("R", bound=Record)
COLLECTIONS: dict[str, type[Record]] = {
    "weapons": Weapon,
    "shields": Shield,
    "armors": Armor,
    "spells": Spell,
    "peoples": People,
    "professions": Profession,
}
_COLLECTION_OF = {kind: collection for collection, kind in COLLECTIONS.items()}


def entries(shelf: Shelf, kind: type[Record]) -> Mapping[str, Mapping[str, Any]]:
    return shelf.entries(_COLLECTION_OF[kind])


def has(shelf: Shelf, kind: type[Record], name: str) -> bool:
    return fold_key(name) in map(fold_key, entries(shelf, kind))


def look_up(shelf: Shelf, kind: type[R], name: str) -> R:
    what = kind.__name__.lower()
    if kind is Shield and has(shelf, kind, f"{name} shield"):
        name = f"{name} shield"
    name = exactly(name, entries(shelf, kind), what)
    table = stock.entry({"from": name}, _COLLECTION_OF[kind], kind, shelf)
    try:
        return conformed(table, kind)
    except Problems as found:
        raise Refusal("bad-table", f'The library\'s {what} "{name}" needs mending. {found.message}') from None


def about(shelf: Shelf, kind: type[Record], name: str) -> str:
    """What a pick list says of an entry. A faulty one stays on the list, and says what is wrong when it is picked."""
    try:
        entry = look_up(shelf, kind, name)
    except Refusal:
        return "This entry has a mistake."
    match entry:
        case Spell():
            return f"{', '.join(filter(None, ('Spell', entry.school, entry.price)))}. {entry.text}".strip()
        case Weapon():
            venom = entry.venom.name if entry.venom else ""
            facts = [entry.damage or "damage called", "missile" * entry.missile, venom, _structure(entry)]
        case Shield():
            facts = [f"{entry.bonus:+}% to parry", "ripostes" * entry.ripostes, _structure(entry)]
        case Armor():
            facts = [f"stops {entry.protection}", f"-{entry.penalty}% on physical skills" * bool(entry.penalty)]
        case _:
            return ""
    return f"{kind.__name__}: {', '.join(filter(None, facts))}."


def _structure(item: Weapon | Shield) -> str:
    return "" if item.structure is None else f"structure {item.structure}"


def weapon_skills(shelf: Shelf) -> list[str]:
    tables = entries(shelf, Weapon).items()
    return list(dict.fromkeys(skill_name(str(stock.given(table, "skill") or name)) for name, table in tables))
