"""The library as a list to search."""

from collections.abc import Iterator
from dataclasses import dataclass

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.system import System
from encounter_tui.engine.text import printable


@dataclass(frozen=True)
class Stocked:
    cast: str
    name: str
    about: str
    problem: str = ""
    hero: bool = False
    tags: tuple[str, ...] = ()


def catalogue(system: System, shelf: Shelf) -> Iterator[Stocked]:
    for cast, kind in system.casts.items():
        for name in sorted(shelf.entries(cast), key=str.casefold):
            try:
                who = stock.from_library(name, cast, kind, shelf)
            except Refusal as refusal:
                yield Stocked(cast, name, "", refusal.message)
            else:
                table = stock.drawn_on({"from": name}, cast, shelf)
                sort = printable(str(next(filter(None, (stock.given(table, key) for key in system.sorts)), "")))
                about = " · ".join(filter(None, (sort, figures(who), *who.tags, *who.notes[:1])))
                yield Stocked(cast, name, about, hero=who.hero, tags=who.tags)


def figures(who: Combatant) -> str:
    known = (gauge for gauge in who.gauges() if gauge.value is not None)
    gauges = (f"{g.label} {g.value}" + ("" if g.maximum in (None, g.value) else f"/{g.maximum}") for g in known)
    return ", ".join((*gauges, *who.badges()))
