"""When each step was taken, and in which session of play. This is the game's only clock.

A step with no stamp, such as an older build wrote, goes with the step before it.
"""

import time
from collections.abc import Callable, Iterable

import msgspec

from encounter_tui.engine.base.records import Value
from encounter_tui.store.rows import Stamp

GAP_SECONDS = 4 * 3600
"""A longer pause ends a session."""
RECENT = 200
"""How many stamps are looked at to tell a pause from a clock that has been put right."""


class _Stamped(Value):
    stamp: Stamp | None = None


def stamp_in(move: bytes) -> Stamp | None:
    try:
        return msgspec.json.decode(move, type=_Stamped).stamp
    except ValueError:
        return None


def now() -> int:
    return int(time.time())


def paused(latest: Stamp, earlier: Callable[[], Iterable[tuple[int, Stamp]]]) -> bool:
    """Whether the session of the latest step is over. `earlier` is called only after what seems a gap."""
    moment = now()
    # A clock that went back and was put right returns to a time at which the game was being played.
    return moment - latest.at > GAP_SECONDS and all(abs(moment - each.at) > GAP_SECONDS for _, each in earlier())
