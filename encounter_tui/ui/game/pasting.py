"""Stat blocks pasted into a fight."""

import json

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.library import Library
from encounter_tui.ui.dialogs.review import Fight, Review, Tables
from encounter_tui.ui.game.play import Play


def review(play: Play, text: str) -> None:
    table = play.table

    def take(tables: Tables) -> None:
        """The command holds the figures themselves, so that it replays the same however text is read by then."""
        play.submit(f"bring {json.dumps(tables)}", play.sight.moment, typed=True)

    def restock() -> None:
        table.shelf.library = Library(table.system.name)

    if not table.seat.gm:
        raise Refusal("not-yours", "Only the GM can paste a stat block.")
    zones = list(play.sight.guide.seen.zones)
    fight = Fight(table.system.name, table.shelf, zones, take, None if table.seat.remote else restock)
    play.page.open(Review(play.page, text, fight))
