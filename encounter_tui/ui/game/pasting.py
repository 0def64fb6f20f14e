"""What is pasted into a fight: commands, or stat blocks."""

import json
from collections.abc import Callable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.library import Library
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.pages.page import words_in


def place(play: Play, text: str, open_command_line: Callable[[], object]) -> None:
    """Shows a paste that nothing open would take. It runs nothing."""
    first = next((line.strip() for line in text.splitlines() if line.strip() and line.strip()[0] != "#"), "")
    word, question = first.partition(" ")[0], play.sight.question
    if word.isdecimal() and question and question.typed and words_in(text) < 3:
        text = f"{question.typed} {text.strip()}"
    elif words_in(text) >= 3 and not (word.startswith(":") or _is_command(play, word)):
        review(play, text)
        return
    open_command_line()
    play.page.paste(text)


def _is_command(play: Play, word: str) -> bool:
    """Only in small letters: a stat block may be headed `Guard captain`."""
    return word in ("force", *(each.id for each in play.sight.commands), *play.sight.guide.complete(word))


def review(play: Play, text: str) -> None:
    from encounter_tui.ui.dialogs.review import Fight, Review, Tables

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
