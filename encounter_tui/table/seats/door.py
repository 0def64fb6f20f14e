"""The seats of one game, kept up with their file, and the trying of codes on them."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.table.seats import bookings, codes
from encounter_tui.table.seats.bookings import Booking, Proof
from encounter_tui.table.seats.guesses import Guesses

_POLL_SECONDS = 0.2
_HELD_SECONDS = 2
WITHDRAWN = "The GM has withdrawn or replaced this code."
_WRONG = "That code opens no seat here. It may be mistyped, replaced or for another game. Ask the GM for your line."
_TOO_MANY = "Too many wrong codes have been tried. Check yours with the GM: the right one still works."
_TOO_FAST = "Too many codes like that one are being tried. Try again in a minute, or ask the GM for a new one."


class Door:
    def __init__(
        self,
        path: Path,
        groups: Sequence[str],
        say: Callable[[str], None],
        describe: Callable[[tuple[Booking, ...]], str],
    ) -> None:
        """`say` gets each line for the GM, among them what `describe` makes of the seats when they change."""
        self._path = path
        self.groups = groups
        self._say = say
        self._describe = describe
        self._guesses = Guesses()
        self._stamp = self._stamped()
        self.bookings = bookings.claimed(path, groups)
        self.seats = bookings.by_proof(self.bookings)

    def current(self) -> dict[Proof, Seat]:
        """The seats as the file has them this moment."""
        self._read()
        return self.seats

    def seat_of(self, proof: Proof) -> Seat | None:
        return self.current().get(proof)

    async def knock(self, typed: str, address: str) -> str:
        """The proof that a code gives. A wrong one is refused as `bad-key`, or after many, as `too-many`."""
        if (wait := self._guesses.turn(typed)) is None:
            raise Refusal("too-many", _TOO_FAST)
        await asyncio.sleep(wait)
        if self.seat_of(proof := codes.hashed(typed)):
            return proof
        if not self._guesses.too_many(address):
            raise Refusal("bad-key", _WRONG)
        await asyncio.sleep(_HELD_SECONDS)
        raise Refusal("too-many", _TOO_MANY)

    async def follow(self, settled: Callable[[], None]) -> None:
        """Calls `settled` whenever the file has stood still, since an editor may leave it empty for a moment."""
        before = self._stamp
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if before == (before := self._stamped()):
                self._read()
                settled()

    def _stamped(self) -> tuple[int, ...]:
        try:
            found = self._path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def _read(self) -> None:
        if self._stamp == (stamp := self._stamped()):
            return
        self._stamp = stamp
        try:
            found = bookings.claimed(self._path, self.groups)
        except Refusal as refusal:
            self._say(f"{refusal.message}\nThe seats stay as they were until this is mended.")
            return
        if found != self.bookings:
            self.bookings, self.seats = found, bookings.by_proof(found)
            self._say(self._describe(found))
