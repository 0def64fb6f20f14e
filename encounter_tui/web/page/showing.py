"""What one seat's page shows, as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.secrets import public_ids
from encounter_tui.engine.state import State
from encounter_tui.engine.views.pieces import Split
from encounter_tui.engine.views.questions import Choice
from encounter_tui.store.save import Entry
from encounter_tui.table import company, first_round
from encounter_tui.table.awaiting import marked_away
from encounter_tui.table.no_gm.meanwhile import meanwhile
from encounter_tui.table.offers.foremost import foremost, in_order
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.offers.picking import is_ruling, own_shares
from encounter_tui.table.table import Table
from encounter_tui.web.page.wording import ALONE, for_a_thumb, unticked

Json = dict[str, Any]
_STORY = 40
"""Entries in a view. The page asks for earlier ones."""
_BUILT_IN = ("dice", "say", "whisper", "sheet", "help", "state", "undo")
"""Commands for which the page has a place of its own."""


def lean(value: Any, ids: Mapping[str, str]) -> Any:
    """Records as plain data, without the fields that say nothing, and with `ids` in place of the true ones."""
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name)) for name in value.__struct_fields__)
        return {
            name: ids.get(each, "") if name == "who" else lean(each, ids)
            for name, each in fields
            if each is not None and each is not False and each != ("plain" if name == "tone" else "")
        }
    return [lean(each, ids) for each in value] if isinstance(value, tuple) else value


def button(guide: Guide, choice: Choice) -> Json:
    form = choice.form
    parts = {
        "detail": unticked(guide, choice.detail),
        "asks": choice.asks,
        "first": choice.first,
        "blocked": for_a_thumb(guide, choice.blocked),
        "forceable": choice.forceable,
        "ruling": is_ruling(choice),
        "options": buttons(guide, choice.options),
        "split": _shares(guide, form) if isinstance(form, Split) else None,
        "ticks": None if isinstance(form, Split) else lean(form, {}),
    }
    return {"label": choice.label, "line": choice.line, **{name: part for name, part in parts.items() if part}}


def _shares(guide: Guide, split: Split) -> Any:
    return lean(split.but(rows=own_shares(guide, split)), public_ids(guide.state))


def buttons(guide: Guide, choices: Iterable[Choice]) -> list[Json]:
    return [button(guide, choice) for choice in choices]


def told(entries: Sequence[Entry]) -> list[list[str]]:
    """Each entry is a kind and a text. Steps' numbers stay here, since a gap in them would show a secret."""
    lines = []
    for earlier, entry in zip((None, *entries), entries, strict=False):
        opens = not earlier or earlier.action != entry.action or earlier.kind in ("round", "scene")
        kind = "action" if entry.kind in ("result", "dice") and opens else entry.kind
        lines.append([kind, " · ".join(filter(None, entry.text.split("\t")))])
    return lines


def story(table: Table, most: int = _STORY) -> Json:
    entries = first_round.latest(table, most)
    return {"story": told(entries), "whole": len(entries) < most}


def menu(offering: Offering) -> list[Json]:
    """Every command that can be used now."""
    usable = (each for each in in_order(offering.commands) if not each.blocked and each.id not in _BUILT_IN)
    return [{**button(offering.guide, each), "group": each.group} for each in usable]


_latest_board: tuple[State, Json] | None = None


def _board(table: Table) -> Json:
    """No page is a GM's, so all have the same board, and it is made once."""
    global _latest_board
    if not (latest := _latest_board) or latest[0] is not table.state:
        latest = _latest_board = table.state, lean(table.board(), table.ids())
    return latest[1]


def view(table: Table) -> Json:
    offering, board, seat = Offering(table), _board(table), table.viewer
    seen = offering.guide.seen
    mine, ids, connected = seat.heroes(seen), table.ids(), table.connected()
    played = (who.id for who in seen.present() if who.id in mine)
    return {
        "seat": {"name": seat.name, "role": seat.role},
        "moment": table.moment,
        "call": offering.call,
        "board": board,
        "heroes": [{"who": ids[id], "sheet": lean(table.sheet(id), ids)} for id in played],
        **story(table),
        "meanwhile": [each.text for each in meanwhile(table)] if no_gm(seen) else [],
        "company": marked_away(table.state, seat, connected, company.beside(seat, connected)),
        **_asked(offering, decided="decided" in board),
    }


def _asked(offering: Offering, *, decided: bool) -> Json:
    guide, question = offering.guide, offering.question
    lines = [for_a_thumb(guide, line) for line in question.lines] if question else []
    asked: Json = {"question": question and {"title": question.title, "lines": lines}}
    if guide.seat.role == "spectator":
        return {**asked, "default": None, "choices": [], "dice": None}
    default = offering.default
    choices = tuple(
        each.but(detail=f"costs {each.detail}") if each.detail.isdigit() else each
        for each in offering.choices
        if not offering.repeats(each)
    )
    if not question:
        shown = len(choices) + bool(default)
        deeds, others = foremost(guide, in_order(offering.commands), (default, *choices), shown, decided=decided)
        likely = (each for each in (*deeds, *others) if each.id not in _BUILT_IN and each.group != "Notes")
        choices = (*choices, *(each.but(detail="", label=ALONE.get(each.id, each.label)) for each in likely))
    dice = None
    if question and question.typed:
        keys = [list(each) for each in guide.system.callouts(question.typed).items()]
        dice = {"stem": question.typed, "hint": unticked(guide, question.hint), "keys": keys}
    return {**asked, "default": default and button(guide, default), "choices": buttons(guide, choices), "dice": dice}
