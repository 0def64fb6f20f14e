"""With no GM, what has happened since the latest key that a player pressed."""

from itertools import groupby

from encounter_tui.engine.base.records import Value
from encounter_tui.procedures.pressing_on import PRESS_ON
from encounter_tui.table.table import Table

_TOLD = ("action", "result", "cancelled", "note")


class Passage(Value):
    """What one did in a turn, or what came between two."""

    text: str
    gist: str
    """What was set about, without what came of it. Empty if it touches a hero or tells the story, and must be whole."""


def meanwhile(table: Table) -> list[Passage]:
    """In the players' words, without the dice. A scene's opening is left to the transcript."""
    save = table.save
    latest = save.step(save.head)
    if not latest or (latest.batch == latest.number and latest.move.command != PRESS_ON):
        return []
    entries = save.entries(gm=False, since=latest.batch)
    if any(entry.kind == "scene" for entry in entries):
        return []
    heroes = [who.known_as for who in table.state.present() if who.hero]
    passages = []
    for between, run in groupby(entries, key=lambda entry: entry.kind in ("turn", "round")):
        if not between and (told := [entry for entry in run if entry.kind in _TOLD]):
            text = " ".join(entry.text for entry in told)
            weighty = any(entry.kind == "note" for entry in told) or any(name in text for name in heroes)
            deeds = " ".join(entry.text for entry in told if entry.kind == "action")
            passages.append(Passage(text, "" if weighty else deeds or text))
    return passages
