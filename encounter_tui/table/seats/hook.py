"""The host's command, run whenever the table turns to a player. Only the command line can name it."""

import asyncio
import shutil
import subprocess
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store.save import Save
from encounter_tui.table.awaiting import Awaiting
from encounter_tui.table.seats.door import Door
from encounter_tui.table.table import Table

_POLL_SECONDS = 0.25
_MOST_SECONDS = 30


def words_of(command: str) -> list[str]:
    """Split as a shell would, though no shell runs it. A ValueError says what is wrong."""
    words = machine.words_of(command)
    if not (words and shutil.which(words[0])):
        raise ValueError(f'"{"".join(words[:1])}" is no program that can be run')
    return words


class Hook:
    """It lives as long as the servers do, and in the same way."""

    def __init__(
        self, words: Sequence[str], game: Path, door: Door, say: Callable[[str], None], thread: ThreadPoolExecutor
    ) -> None:
        """`thread` is the one on which this process works on the save."""
        self._words = words
        self._door = door
        self._say = say
        self._thread = thread
        self._table = thread.submit(lambda: Table(Save.open(game), Seat(role="spectator", remote=True))).result()
        self._seats: set[Seat] = set()
        self._called: dict[str, object] = {}

    def follow_seats(self) -> None:
        """The next look takes them in."""

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watching.cancel()
            await asyncio.wrap_future(self._thread.submit(self._table.close))

    async def _watch(self) -> None:
        while True:
            with suppress(Refusal):  # the save is busy or damaged, which the seats are told
                for call in await asyncio.wrap_future(self._thread.submit(self._calls, {*self._door.seats.values()})):
                    await self._run(call)
            await asyncio.sleep(_POLL_SECONDS)

    def _calls(self, seats: set[Seat]) -> list[bytes]:
        """For each seat that is newly awaited, whether or not it is connected."""
        table = self._table
        if not table.refresh() and seats == self._seats:
            return []
        guide, before, calls = table.guide(), self._called, []
        awaiting, seen, connected = Awaiting(guide, seats), guide.seen, {seat.name for seat in table.connected()}
        self._seats, self._called = seats, {}
        for seat in sorted(seats, key=lambda seat: seat.name):
            if not (what := awaiting.wanted(seat)):
                continue
            turn = len(seen.acted) + (not seen.turn)  # the same just before it starts, and after
            self._called[seat.name] = now = what, seen.scene, seen.round, turn, what == "turn" or seen.actions
            if now != before.get(seat.name):
                heroes = [who.name for who in seen.present() if who.id in seat.heroes(seen) and not who.hidden]
                call = {"game": seen.title, "round": seen.round, "seat": seat.name, "heroes": heroes, "awaited": what}
                calls.append(msgspec.json.encode({**call, "connected": seat.name in connected}) + b"\n")
        return calls

    async def _run(self, call: bytes) -> None:
        try:
            process = subprocess.Popen(self._words, stdin=subprocess.PIPE)
        except OSError as error:
            self._say(f"The hook could not be run: {error.strerror}.")
            return
        try:
            # On a thread, since on Windows this loop cannot wait for a process.
            await asyncio.to_thread(process.communicate, call, _MOST_SECONDS)
        except subprocess.TimeoutExpired:
            self._say(f"The hook was stopped after {_MOST_SECONDS} seconds.")
        finally:
            if (status := process.returncode) is None:
                process.kill()
                process.wait()
        if status:
            self._say(f"The hook failed, with status {status}.")
