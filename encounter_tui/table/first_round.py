"""Where round 1 begins, to a reader. A save has its heading as the scene opens, ahead of tests made before a fight."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from encounter_tui.store.save import Entry
from encounter_tui.table.table import Table

_FIRST = "Round 1"
_LANDMARKS = ("scene", "round", "turn")
_SPLITTING = re.compile(r" (?:splits?|acts? on) [0-9]")
"""Where pools are split, that begins the round, and turns come later."""


def placed(entries: Sequence[Entry]) -> list[Entry]:
    """With the heading after the actions that came before the first turn; or without it, if no turn has followed."""
    found = list(entries)
    for at in reversed([at for at, entry in enumerate(entries) if (entry.kind, entry.text) == ("round", _FIRST)]):
        heading = entries[at]
        end = next((to for to in range(at + 1, len(entries)) if _ends_the_calm(entries[to], heading)), len(entries))
        then = entries[end] if end < len(entries) else None
        actions = {each.action for each in entries[at:end] if each.kind == "action" and each.step != heading.step}
        if not actions or (then and then.kind == "round"):  # a round without turns, as in a chase
            continue
        if then and then.kind != "scene":
            last = max(to for to in range(at, end) if entries[to].action in actions)
            found.insert(last + 1, replace(heading, step=entries[last].step, action=entries[last].action))
        del found[at]
    return found


def _ends_the_calm(entry: Entry, heading: Entry) -> bool:
    splitting = entry.kind in ("dice", "result") and entry.step != heading.step and _SPLITTING.search(entry.text)
    return entry.kind in _LANDMARKS or bool(splitting)


def latest(table: Table, most: int) -> list[Entry]:
    """As `Table.transcript`, with the heading placed, though the save has it further back than those entries."""
    entries = table.transcript(asked := most + 1)
    if _may_open_round_one(entries, table.state.round):
        while len(entries) >= asked and not any(each.kind in _LANDMARKS for each in entries[: -most or None]):
            entries = table.transcript(asked := 3 * asked)
    # Each heading that is left out makes room for an earlier entry.
    while len(found := placed(entries)) < most and len(entries) >= asked:
        entries = table.transcript(asked := 2 * asked)
    return found[-most:]


def _may_open_round_one(entries: Sequence[Entry], present: int) -> bool:
    """Whether the earliest turn among them is of some scene's first round, whose heading is not among them."""
    first = next((each for each in entries if each.kind in _LANDMARKS or _SPLITTING.search(each.text)), None)
    if not first or first.kind in ("scene", "round"):
        return False
    after = next((each for each in entries if each.kind in ("scene", "round")), None)
    return after.kind == "scene" or after.text == "Round 2" if after else present == 1
