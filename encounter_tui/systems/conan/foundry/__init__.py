"""Conan's actors, as either of Foundry VTT's two `conan2d20` systems exports them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.foundry import Converted, Importer, Node
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.text import count, titled
from encounter_tui.systems.conan.foundry import abbreviated, spelled_out
from encounter_tui.systems.conan.foundry.sheet import Sheet, unique
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTES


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

    def convert(self, actors: Sequence[Node]) -> list[Converted]:
        sheets = [read(actor) for actor in actors if (read := _reader(actor))]
        _name(sheets)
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


def _reader(actor: Node) -> Callable[[Node], Sheet] | None:
    data = actor.payload
    if actor["type"].word == "watercraft" and data["health.physical"]:
        return abbreviated.ship
    # Many other games have an Agility, among attributes that Conan has not.
    keys = data["attributes"].parts().keys()
    if data["attributes.agility"] and ("brawn" in keys or keys <= ATTRIBUTES.keys()):
        return spelled_out.person
    if data["attributes.agi"] and ("bra" in keys or keys <= {name[:3] for name in ATTRIBUTES}):
        return abbreviated.person
    return None


def _name(sheets: list[Sheet]) -> None:
    """A tier is dropped from a name, unless it is what tells two actors apart."""
    bearers = Counter(fold(sheet.table["name"]) for sheet in sheets)
    taken: list[str] = []
    for sheet in sheets:
        name = sheet.table["name"] if bearers[fold(sheet.table["name"])] == 1 else sheet.actor["name"].text
        taken.append(unique(name if fold(name) else "Unnamed", taken))
        sheet.table["name"] = taken[-1]
        if taken[-1] != name:
            cause = "missing" if not fold(name) else "taken" if taken[-1].startswith(name) else "too long"
            sheet.guessed.append(f"its name, since its own is {cause}")


def _summary(sheet: Sheet) -> str:
    table = sheet.table
    sort = "ship" if sheet.cast == "ships" else titled(table["tier"]) if "tier" in table else "hero"
    figures = (f"{titled(key)} {table[key]}" for key in ("vigor", "resolve", "structure", "mob") if key in table)
    parts = ("attributes", "fields", "skills", "attacks", "engines", "notes")
    counts = (count(len(table[key]), key[:-1]) for key in parts if key in table)
    squad = [count(table["followers"]["count"], "follower")] if "followers" in table else []
    return f"{table['name']}: {', '.join((sort, *figures, *squad, *counts))}"
