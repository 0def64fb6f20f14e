"""Conan's actors, as either of Foundry VTT's two `conan2d20` systems exports them."""

from collections.abc import Callable, Mapping, Sequence

from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.preparing.foundry import Converted, Importer, Node
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.text import count, titled
from encounter_tui.systems.conan.foundry import abbreviated, kindred, namesakes, spelled_out, watercraft
from encounter_tui.systems.conan.foundry.sheet import Sheet
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTES

_COUNTED = {
    **{"attributes": "attribute", "fields": "field", "skills": "skill", "attacks": "attack", "engines": "engine"},
    **{"abilities": "ability", "powers": "power", "spells": "spell", "notes": "note"},
}


class Actors(Importer):
    game = "Conan"
    unknown = (
        "is not a watercraft, and does not have Conan's attributes (agi, bra and so on, or agility, brawn and so on)."
        " Export actors from a conan2d20 world."
    )

    def __init__(self, casts: Mapping[str, type[StatBlock]]) -> None:
        self._casts = casts

    def knows(self, actor: Node) -> bool:
        return _reader(actor) is not None

    def other_game(self, actor: Node) -> str:
        return kindred.other_game(actor)

    def convert(self, actors: Sequence[Node], shelf: Shelf) -> list[Converted]:
        sheets = [_sheet(actor, read, shelf) for actor in actors if (read := _reader(actor))]
        namesakes.name(sheets)
        for sheet in sheets:
            sheet.finish(self._casts[sheet.cast])
        return [
            Converted(
                cast=sheet.cast,
                table=sheet.table,
                summary=_summary(sheet),
                guessed=tuple(sheet.guessed),
                left_out=tuple(sheet.left_out),
            )
            for sheet in sheets
        ]


def _sheet(actor: Node, read: Callable[[Sheet], None], shelf: Shelf) -> Sheet:
    sheet = Sheet(actor, shelf)
    if (system := kindred.system_of(actor)) and not kindred.is_conans(system):
        sheet.guessed.append(f'an actor of Conan, going by its shape, although its system is "{system[:40]}"')
    read(sheet)
    return sheet


def _reader(actor: Node) -> Callable[[Sheet], None] | None:
    data = actor.payload
    if kindred.other_game(actor):
        return None
    if actor["type"].word == "watercraft" and data["health.physical"]:
        return watercraft.ship
    # Many other games have an Agility, among attributes that Conan has not.
    keys = data["attributes"].parts().keys()
    if data["attributes.agility"] and ("brawn" in keys or keys <= ATTRIBUTES.keys()):
        return spelled_out.person
    if data["attributes.agi"] and ("bra" in keys or keys <= {name[:3] for name in ATTRIBUTES}):
        return abbreviated.person
    return None


def _summary(sheet: Sheet) -> str:
    table = sheet.table
    sort = "ship" if sheet.cast == "ships" else titled(table["tier"]) if "tier" in table else "hero"
    figures = (f"{titled(key)} {table[key]}" for key in ("vigor", "resolve", "structure", "mob") if key in table)
    counts = (count(len(table[key]), one, key) for key, one in _COUNTED.items() if key in table)
    squad = [count(table["followers"]["count"], "follower")] if "followers" in table else []
    return f"{table['name']}: {', '.join((sort, *figures, *squad, *counts))}"
