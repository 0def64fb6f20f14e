"""Filling in the sheet of someone in the builder, or of a new hero."""

from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold
from encounter_tui.prep.draft import Draft, Entry
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.sheet.filling import Filling
from encounter_tui.ui.sheet.screen import SheetScreen


def has_one(page: BuilderPage) -> bool:
    return bool(page.entry and page.entry.cast == next(iter(page.draft.system.casts)))


def _check_name(draft: Draft, table: dict[str, Any], own: str = "") -> None:
    name = stock.name_in(table)
    if fold(name) != fold(own) and any(fold(each.name) == fold(name) for each in draft.entries):
        raise Refusal("name-taken", f'"{name}" is already here. Choose another name.')


def new_hero(page: BuilderPage) -> None:
    draft = page.draft

    def keep(table: dict[str, Any]) -> None:
        _check_name(draft, table)
        page.settle(draft.with_blocks([(next(iter(draft.system.casts)), table)]))

    filling = Filling(draft.system, draft.shelf, {"side": "heroes"})
    page.open(SheetScreen(page, f"{draft.system.title}: a new hero", filling, keep))


def fill_in(page: BuilderPage) -> None:
    draft, entry = page.draft, page.entry
    assert entry
    filling = Filling(draft.system, draft.shelf, entry.whole)

    def keep(table: dict[str, Any]) -> None:
        _check_name(draft, table, entry.name)
        under = entry.under if entry.in_party or stock.given(entry.own, "from") else {}
        # What lies under an entry shows through wherever the entry says nothing.
        for whole in (table, _blanked(table, under)):
            try:
                who = filling.built(stock.overlaid(under, whole))
                alike = who == filling.built(whole) and filling.paper.figures(who) == filling.figures
            except Refusal:
                alike = False
            if alike:
                page.settle(draft.amended(entry, whole))
                return
        if entry.in_party:
            raise Refusal("in-party", f'The party file gives {entry.name} what you emptied. Use "Make a party" for it.')
        alone = Entry(entry.cast, entry.at, {"name": entry.name}, {})
        page.settle(draft.amended(alone, stock.without(table, "from")))

    where = ", for this encounter only" * entry.in_party
    page.open(SheetScreen(page, f"{draft.system.title}: {entry.name}{where}", filling, keep))


def _blanked(table: stock.Raw, under: stock.Raw) -> dict[str, Any]:
    """With a 0 or an empty list for each thing that was taken out."""
    whole = dict(table)
    for key, was in under.items():
        now = stock.given(table, key)
        if isinstance(was, dict) and isinstance(now, dict | None):
            whole = {**stock.without(whole, key), key: _blanked(now or {}, was)}
        elif now is None and isinstance(was, int | list):
            whole[key] = type(was)()
    return whole
