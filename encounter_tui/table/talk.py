"""Saying, whispering and handing out, and their place in the transcript."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import cast

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Call
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.names import fold, match, quoted
from encounter_tui.engine.text import listed
from encounter_tui.store import talk
from encounter_tui.store.save import DAMAGED_HERE, Entry, Save
from encounter_tui.store.talk import Manner, Party, Remark
from encounter_tui.table import company

GM, ALL = "gm", "all"
_WATCHING = "players' view"
"""What `watch` is listed as. It is no seat."""
_VERBS = {"say": "says", "whisper": "whispers", "handout": "hands this"}


def sit(save: Save, seat: Seat) -> None:
    """A seat that cannot be enrolled can still be whispered to while it is connected."""
    with suppress(Refusal):
        talk.enrol(save, [seat])


def addressees(save: Save) -> dict[str, Party]:
    """By the names that `whisper` takes."""
    connected = [Party(name=name, role="spectator") for name in company.present(save.path)] if save.path else []
    every = {fold(each.name): each for each in (*connected, *talk.seats(save))}
    named = {each.name: each for key, each in sorted(every.items()) if key not in (GM, fold(_WATCHING))}
    return {GM: Party(name="", role="gm"), **named}


def speak(save: Save, seat: Seat, call: Call, reader: Seat) -> list[str]:
    """Carries out one of the commands of talk. Returns what `reader` may read of it."""
    manner, text, name = cast(Manner, call.command.name), call.args["text"], call.args.get("seat")
    to = None
    if manner == "handout":
        text = re.sub(r"\\([\\n])", lambda found: "\n" if found[1] == "n" else "\\", text).strip("\n")
    if not text.strip():
        raise Refusal("missing-argument", f"`{manner}` needs TEXT: {call.command.usage}")
    if name is not None and not (manner == "handout" and name.casefold() == ALL):
        to = _addressee(save, name, f" `handout {ALL}` gives it to everyone." if manner == "handout" else "")
    remark = talk.keep(save, manner, seat, to, text)
    if save.path:
        company.ring(save.path)
    return _lines(remark) if remark.open_to(reader) else []


def _addressee(save: Save, name: str, advice: str) -> Party:
    known = addressees(save)
    try:
        return match(name, known.items(), "seat")
    except Refusal as refusal:
        if refusal.code != "unknown-name":
            raise
        seats = (
            f"The seats are {listed(map(quoted, known), most=50)}." if known.keys() - {GM} else "Only gm has sat here."
        )
        raise Refusal(refusal.code, f'There is no seat "{name}". {seats}{advice}') from None


def _lines(remark: Remark | None) -> list[str]:
    if remark is None:
        return [DAMAGED_HERE]
    by = remark.by.name or ("The GM" if remark.by.role == "gm" else "The player")
    if remark.manner == "peek":
        return [f"{by} took back a step that had shown a secret."]
    if remark.manner == "undo":
        return [f"{by} took back {remark.text}."]
    to = f" to {remark.to.name or 'the GM'}" if remark.to else " to everyone" * (remark.manner == "handout")
    lead = f"{by} {_VERBS[remark.manner]}{to}:"
    if remark.manner == "handout":
        return [lead, *filter(str.strip, remark.text.split("\n"))]
    return [f"{lead} {remark.text}"]


def woven(
    save: Save,
    entries: Sequence[Entry],
    reader: Seat | None,
    *,
    most: int = -1,
    in_session: Callable[[int], bool] = lambda _: True,
) -> list[Entry]:
    """The entries, with the talk that `reader` may read among them as notes. With `most`, only the latest."""
    stamps = list(save.stamps(since=entries[0].step))[::-1] if entries else []
    revisions, steps = [stamp.revision for _, stamp in stamps], [entry.step for entry in entries]
    before: dict[int, list[Remark | None]] = {}
    at, wanted = len(entries), True
    for remark in islice(talk.heard(save, reader), most if most >= 0 else None):
        if remark:  # a damaged one goes with the next
            later = bisect_left(revisions, remark.stamp.revision)
            at = bisect_left(steps, stamps[later][0]) if later < len(stamps) else len(entries)
            wanted = in_session(remark.stamp.session)
        if wanted:
            before.setdefault(at, []).insert(0, remark)
    whole = list(entries)
    for at in sorted(before, reverse=True):
        step = entries[at - 1].step if at else 0
        # In the midst of an action, it must not cut that in two.
        action = entries[at].action if 0 < at < len(entries) and entries[at - 1].action == entries[at].action else 0
        whole[at:at] = [Entry(step, action, "note", line) for remark in before[at] for line in _lines(remark)]
    return whole[max(0, len(whole) - most) :] if most >= 0 else whole
