"""When each step was taken, and in which session of play. This is the game's only clock.

A step with no stamp, such as an older build wrote, goes with the step before it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from encounter_tui.engine.base.records import Value
from encounter_tui.store.rows import OPENING, STANDS, Move, Stamp
from encounter_tui.store.saving import seals
from encounter_tui.store.saving.file import SaveFile

GAP_SECONDS = 4 * 3600
"""A longer pause ends a session."""
_RECENT = 200
"""How many stamps are looked at to tell a pause from a clock that has been put right."""


class _Stamped(Value):
    stamp: Stamp | None = None


def _stamp_in(move: bytes) -> Stamp | None:
    try:
        return msgspec.json.decode(move, type=_Stamped).stamp
    except ValueError:
        return None


def now() -> int:
    return int(time.time())


class Timed(SaveFile):
    _standing_in: Move | None = None

    def stamps(self, *, since: int = OPENING, most: int = -1) -> Iterator[tuple[int, Stamp]]:
        """Of the steps that stand, the latest first. A damaged one is passed over, so that the rest can be read."""
        with self._guarded():
            rows = self._db.execute(
                f"SELECT move, number, scene, action, batch FROM steps WHERE number >= :since AND {STANDS}"
                " AND instr(move, CAST('\"stamp\":{' AS BLOB)) ORDER BY number DESC LIMIT :most",
                {"head": self.head, "since": since, "most": most},
            ).fetchall()
        for move, *place in rows:
            if seals.intact(move, place) and (stamp := _stamp_in(move)):
                yield place[0], stamp

    def _latest_stamp(self) -> Stamp | None:
        """Or the one before, if that is damaged."""
        return next((stamp for _, stamp in self.stamps(most=2)), None)

    def paused(self) -> bool:
        """Whether a long gap has followed the latest step. A game that was only opened has not begun."""
        return self._over(self._latest_stamp())

    def _over(self, latest: Stamp | None) -> bool:
        moment = now()
        if not latest or self.head == OPENING or moment - latest.at <= GAP_SECONDS:
            return False
        # A clock that went back and was put right returns to a time at which the game was being played.
        return all(abs(moment - each.at) > GAP_SECONDS for _, each in self.stamps(most=_RECENT))

    def stamp(self) -> Stamp:
        """For what is done now."""
        latest = self._latest_stamp()
        # All that was played before steps had stamps is one session.
        session = latest.session + self._over(latest) if latest else 1 + (self.head > OPENING)
        return Stamp(at=now(), session=session, revision=self.revision)

    @contextmanager
    def as_of(self, old: Move) -> Iterator[None]:
        """The steps that are added meanwhile stand in for that one, and keep its time."""
        self._standing_in = old
        try:
            yield
        finally:
            self._standing_in = None

    def _stamped(self, move: Move, *, strikes: bool) -> Move:
        if self._standing_in:
            return move.but(stamp=self._standing_in.stamp)
        if move.command or not self.head:
            return move.but(stamp=self.stamp())
        # A correction's first and last steps. One made the next morning starts no session.
        latest = None if strikes else self._latest_stamp()
        return move.but(stamp=latest and latest.but(revision=self.revision))
