"""The pages that are open, and keeping each up with the game.

A page is sent its whole view as a server-sent event. So one that reconnects needs no history, and one that reads
slowly has no queue: it is sent whatever is latest when it is ready.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import msgspec
from starlette.exceptions import HTTPException

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store import crashes
from encounter_tui.table import company
from encounter_tui.table.seats.door import WITHDRAWN, Door
from encounter_tui.web.connection import Connection
from encounter_tui.web.game import Game
from encounter_tui.web.limits import Limits

GM_SEAT = "A GM's seat sees every secret, so it opens only in a terminal. Ask for a spectator's link."
TROUBLE = "The game cannot be opened just now. Tell the GM, whose log says why."
_POLL_SECONDS = 0.05
_COMPANY_SECONDS = 0.5
_FAREWELL_SECONDS = 2


class Page:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.woken = asyncio.Event()
        self.ended: str | None = None
        """Why. With no reason, the table has closed, and the page waits for it to open again."""

    def end(self, why: str) -> None:
        if self.ended is None:
            self.ended = why
            self.woken.set()
            self.connection.drop_in(_FAREWELL_SECONDS)  # whether or not it reads that


class Place:
    """One code's seat, while any page is open on it."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.pages: list[Page] = []
        self.view = b""
        self.stale = asyncio.Event()
        self.keeper: asyncio.Task[None] | None = None

    def end(self, why: str) -> None:
        for page in self.pages:
            page.end(why)


class Room:
    def __init__(self, game: Game, door: Door, say: Callable[[str], None], limits: Limits) -> None:
        self._game = game
        self._door = door
        self._say = say
        self._limits = limits
        self._places: dict[str, Place] = {}
        self._rung = asyncio.Event()
        self._connected: list[Seat] = []

    # Keeping up

    def ring(self) -> None:
        """Has the save looked at now, and not at the next poll."""
        self._rung.set()

    def touch(self, proof: str) -> None:
        """After a tap, which may change its own seat's view even if it leaves the game alone."""
        if place := self._places.get(proof):
            place.stale.set()
        self.ring()

    async def watch(self) -> None:
        before: object = None
        due = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS if self._places else None):
                    await self._rung.wait()
            self._rung.clear()
            if monotonic() > due:
                self._connected, due = company.seats(self._game.path), monotonic() + _COMPANY_SECONDS
            try:
                mark = await self._game.mark()
            except Exception as error:  # each seat's view meets the same, and deals with it
                mark = repr(error)
            if before != (before := (mark, self._connected)):
                for place in self._places.values():
                    place.stale.set()

    async def _keep(self, proof: str, place: Place) -> None:
        """Counts the seat as present, and works out its view once for all its pages."""
        while True:
            with company.seated(self._game.path, seat := place.seat, guest=True):
                self._connected = company.seats(self._game.path)
                while seat == place.seat:
                    place.stale.clear()
                    view = await self._view(place)
                    # Nothing is sent after a withdrawal, even before the page has been told of it.
                    if not seat == place.seat == self._door.seat_of(proof):
                        asyncio.get_running_loop().call_later(_POLL_SECONDS, place.stale.set)
                    elif view != place.view:
                        place.view = view
                        for page in place.pages:
                            page.woken.set()
                    await place.stale.wait()

    async def _view(self, place: Place) -> bytes:
        try:
            return await self._game.view(place.seat, self._connected)
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "save-busy":
                place.stale.set()
            elif any(page.ended is None for page in place.pages):
                self._say(crashes.report(error))
                place.end(TROUBLE)
        return place.view

    def follow_seats(self) -> None:
        for proof, place in self._places.items():
            if (seat := self._door.seats.get(proof)) is None or seat.gm:
                place.end(GM_SEAT if seat else WITHDRAWN)
            elif seat != place.seat:
                place.seat, place.view = seat, b""
                place.stale.set()

    def close(self) -> None:
        for place in self._places.values():
            place.end("")

    # Pages

    @contextmanager
    def opened(self, proof: str, seat: Seat, connection: Connection, address: str) -> Iterator[AsyncIterator[bytes]]:
        """The events for one page."""
        place = self._places.get(proof) or Place(seat)
        if len(staying := [page for page in place.pages if page.ended is None]) >= (most := self._limits.per_seat):
            # The oldest goes, since it may well be this same phone's, from before it lost its signal.
            staying[0].end(f"A seat may have up to {most} pages open at once, and this was the oldest.")
        elif sum(len(each.pages) for each in self._places.values()) >= (most := self._limits.pages):
            raise HTTPException(503, f"The table is full: it takes up to {most} pages at once.")
        if not place.keeper:
            self._places[proof], place.keeper = place, asyncio.create_task(self._keep(proof, place))
            self._say(f"{seat.name} joined from {address}, in a browser.")
            self.ring()
        place.pages.append(page := Page(connection))
        place.stale.set()
        try:
            yield self._events(place, page)
        finally:
            place.pages.remove(page)
            if not place.pages:
                place.keeper.cancel()
                del self._places[proof]
                if place.view:
                    self._game.leave(place.seat)
                self._say(f"{place.seat.name} left.")

    async def _events(self, place: Place, page: Page) -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        sent = b""
        while page.ended is None:
            page.woken.clear()
            if place.view and place.view != sent:
                yield _event("view", sent := place.view)
                continue
            try:
                async with asyncio.timeout(self._limits.beat_seconds):
                    await page.woken.wait()
            except TimeoutError:
                yield _event("beat", b"0")  # by which both ends find a dead line, and a proxy keeps a live one
        yield _event("ended", msgspec.json.encode(page.ended)) if page.ended else _event("closed", b"0")


def _event(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)
