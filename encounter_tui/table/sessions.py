"""Sessions of play: the runs of steps between long gaps."""

import time
from itertools import groupby
from textwrap import shorten

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed, printable
from encounter_tui.store.exports.outline import outline
from encounter_tui.store.rows import OPENING
from encounter_tui.store.save import Entry, Save

LAST = "last"
_PREVIOUS_EVENTS = 3
_PREVIOUS_LETTERS = 150
_LOOKED_BACK = 60


class Session(Value):
    number: int
    first: int
    last: int
    """The numbers of its first and last steps."""
    began: int | None
    """None if it was played before steps kept their time."""

    @property
    def day(self) -> str:
        return _day(self.began) if self.began is not None else ""


def _day(at: int) -> str:
    day = time.localtime(at)
    return f"{day.tm_mday} {time.strftime('%B %Y', day)}"


def of(save: Save) -> list[Session]:
    """The earliest first. There is always one."""
    stamped = [(step, stamp) for step, stamp in save.stamps() if step > OPENING][::-1]
    starts: list[tuple[int, int, int | None]] = [
        (number, *next((step, stamp.at) for step, stamp in run))
        for number, run in groupby(stamped, key=lambda each: each[1].session)
    ]
    # The opening goes with the first steps that were played, however long before it was made.
    if starts and starts[0][0] == 1:
        starts[0] = starts[0][0], OPENING, starts[0][2]
    else:
        starts.insert(0, (1, OPENING, None))
    ends = [*(first - 1 for _, first, _ in starts[1:]), save.head]
    return [Session(number, first, last, at) for (number, first, at), last in zip(starts, ends, strict=True)]


def named(every: list[Session], name: str) -> Session:
    """By its number, or `last`."""
    known = {**{str(each.number): each for each in every}, LAST: every[-1]}
    if found := known.get(name.strip().casefold().lstrip("0")):
        return found
    numbers = [each.number for each in every]
    has = f"sessions {listed(numbers)}" if numbers[1:] else f"only session {numbers[0]}"
    if numbers[2:] and numbers[-1] == len(numbers):
        has = f"sessions 1 to {numbers[-1]}"
    raise Refusal(
        "out-of-range", f'There is no session "{printable(name)}". This game has {has}. Give a number, or last.'
    )


def holding(every: list[Session], number: int) -> Session:
    """The session for talk that was stamped with that number, though no step of that session may stand."""
    return next((each for each in reversed(every) if each.number <= number), every[0])


def evening(entries: list[Entry], session: Session) -> tuple[list[Entry], list[Entry]]:
    """What leads into a session, and its own entries. The lead is the scene, round and action that were under way."""
    own = [entry for entry in entries if session.first <= entry.step <= session.last]
    lead: list[Entry] = []
    for entry in entries:
        if entry.step >= session.first:
            break
        if entry.kind == "scene":
            lead = [entry]
        elif entry.kind == "round":
            lead = [*(each for each in lead if each.kind == "scene"), entry]
        elif entry.kind == "action" and own and entry.action == own[0].action:
            lead.append(entry)
    opens = own[0].kind if own else ""
    return [] if opens == "scene" else [each for each in lead if opens != "round" or each.kind == "scene"], own


def previously(save: Save, *, gm: bool) -> str:
    """A few lines on where play stopped, for a save that has `paused`."""
    state, (_, stamp) = save.state_of(save.plain), next(save.stamps(most=2))
    lines = outline(save.entries(gm=gm, most=_LOOKED_BACK), brief=True, title="")
    # The summing up of a scene is labelled. The story is not.
    events = [line.text for line in lines if line.shape in ("item", "note") and not line.label][-_PREVIOUS_EVENTS:]
    short = (f"- {shorten(event, _PREVIOUS_LETTERS, placeholder='…')}" for event in events)
    return "\n".join((f"Previously, in {state.title} ({_day(stamp.at)}):", *short))
