"""A fighter's sheet to fill in."""

from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.views.paper import GEAR, PURSE, Listing, Paper, Row, Table, own_in_library, single
from encounter_tui.engine.views.queries import Listed
from encounter_tui.systems.crom.figures.fighters import Fighter


def paper(table: Table, shelf: Shelf) -> Paper:
    def named(collection: str) -> tuple[Listed, ...]:
        entries = shelf.entries(collection).items()
        return tuple(
            Listed(name=name, about=str(stock.given(entry, "text") or ""))
            for name, entry in sorted(entries)
            if not stock.given(entry, "trap")
        )

    pool = (
        single("Dice", "dice", figure="dice", low=1, usual=29),
        single("Hits", "hits", figure="hits", low=1, usual=29, aside=True, about="If not as many as the dice."),
        Row(label="Pool with items", figure="pool"),
    )
    monstrous = tuple(single(key.title(), key, aside=True) for key in ("daunts", "regenerates", "feeds"))
    listings = (Listing(key.title(), key, named(key), about=own_in_library("crom", key)) for key in ("items", "powers"))
    return Paper(table, (pool, monstrous, PURSE), (), (*listings, GEAR), _figures)


def _figures(who: Fighter) -> dict[str, str]:
    return {"dice": str(who.full), "hits": str(who.hits or who.full), "pool": str(who.most)}
