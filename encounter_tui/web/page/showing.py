"""What one seat's page shows, as plain data."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from encounter_tui.engine.guide import Guide
from encounter_tui.engine.views.pieces import Board, Split
from encounter_tui.engine.views.questions import Choice
from encounter_tui.table.foremost import foremost, in_order
from encounter_tui.table.offering import Offering
from encounter_tui.table.picking import is_ruling, own_shares
from encounter_tui.table.table import Table

Json = dict[str, Any]
_STORY = 40
"""Entries in a view. The page asks for earlier ones."""
_BUILT_IN = ("dice", "say", "whisper", "sheet", "help", "state", "undo")
"""Commands for which the page has a place of its own."""
_ALONE = {"next": "Next turn", "turn": "Pick who goes"}
"""Labels for the commands whose names say too little on a button with no help under it."""


def lean(value: Any) -> Any:
    """Records as plain data, without the fields that say nothing."""
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name)) for name in value.__struct_fields__)
        return {
            name: lean(each)
            for name, each in fields
            if each is not None and each is not False and each != ("plain" if name == "tone" else "")
        }
    return [lean(each) for each in value] if isinstance(value, tuple) else value


def button(guide: Guide, choice: Choice) -> Json:
    form = choice.form
    parts = {
        "detail": choice.detail,
        "asks": choice.asks,
        "first": choice.first,
        "blocked": choice.blocked,
        "forceable": choice.forceable,
        "ruling": is_ruling(choice),
        "options": buttons(guide, choice.options),
        "split": lean(form.but(rows=own_shares(guide, form))) if isinstance(form, Split) else None,
        "ticks": None if isinstance(form, Split) else lean(form),
    }
    return {"label": choice.label, "line": choice.line, **{name: part for name, part in parts.items() if part}}


def buttons(guide: Guide, choices: Iterable[Choice]) -> list[Json]:
    return [button(guide, choice) for choice in choices]


def story(table: Table, most: int = _STORY) -> Json:
    """Each entry is a kind and a text. Steps' numbers stay here, since a gap in them would show a secret."""
    entries, told = table.transcript(most), []
    for earlier, entry in zip((None, *entries), entries, strict=False):
        opens = not earlier or earlier.action != entry.action or earlier.kind in ("round", "scene")
        kind = "action" if entry.kind in ("result", "dice") and opens else entry.kind
        told.append([kind, " · ".join(filter(None, entry.text.split("\t")))])
    return {"story": told, "whole": len(told) < most}


def menu(offering: Offering) -> list[Json]:
    """Every command that can be used now."""
    usable = (each for each in in_order(offering.commands) if not each.blocked and each.id not in _BUILT_IN)
    return [{**button(offering.guide, each), "group": each.group} for each in usable]


_latest_board: tuple[Board, Json] | None = None


def _board(board: Board) -> Json:
    """All the seats share one board."""
    global _latest_board
    if not _latest_board or _latest_board[0] is not board:
        _latest_board = board, lean(board)
    return _latest_board[1]


def view(table: Table) -> Json:
    offering, board, seat = Offering(table), table.board(), table.viewer
    seen = offering.guide.seen
    mine = seat.heroes(seen)
    return {
        "seat": {"name": seat.name, "role": seat.role},
        "moment": table.moment,
        "call": offering.call,
        "board": _board(board),
        "heroes": [{"who": who.id, "sheet": lean(table.sheet(who.id))} for who in seen.present() if who.id in mine],
        **story(table),
        "company": table.company(),
        **_asked(offering, decided=board.decided),
    }


def _asked(offering: Offering, *, decided: bool) -> Json:
    guide, question = offering.guide, offering.question
    asked: Json = {"question": question and {"title": question.title, "lines": list(question.lines)}}
    if guide.seat.role == "spectator":
        return {**asked, "default": None, "choices": [], "dice": None}
    default = offering.default
    choices = tuple(
        each.but(detail=f"costs {each.detail}") if each.detail.isdigit() else each for each in offering.choices
    )
    if not question:
        shown = len(choices) + bool(default)
        deeds, others = foremost(guide, in_order(offering.commands), (default, *choices), shown, decided=decided)
        likely = (each for each in (*deeds, *others) if each.id not in _BUILT_IN and each.group != "Notes")
        choices = (*choices, *(each.but(detail="", label=_ALONE.get(each.id, each.label)) for each in likely))
    dice = None
    if question and question.typed:
        keys = [list(each) for each in guide.system.callouts(question.typed).items()]
        dice = {"stem": question.typed, "hint": question.hint, "keys": keys}
    return {**asked, "default": default and button(guide, default), "choices": buttons(guide, choices), "dice": dice}
