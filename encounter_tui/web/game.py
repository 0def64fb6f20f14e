"""The save, and each seat's visit to it. One thread does all the work on them, so the network never waits for it.

It is one thread, and not one a seat, since a file's locks belong to the whole process. That also lets the seats share
one reading of each step.
"""

import asyncio
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import Any, ClassVar, TypeVar

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store.save import Entry, Save
from encounter_tui.store.saving.file import LOCK_WAIT_SECONDS
from encounter_tui.table.table import Table
from encounter_tui.web.page.visit import Visit

T = TypeVar("T")
_RETRY_SECONDS = 0.02


class _Guest(Table):
    """One of many on the same `Save`."""

    _read: ClassVar[tuple[object, list[Entry]]] = None, []

    def __init__(self, save: Save, seat: Seat) -> None:
        assert not seat.gm
        self.known: list[Seat] | None = None
        """Who is connected, if that has just been read for all the seats."""
        super().__init__(save, seat)
        self._told = len(save.news)

    def _read_cards(self) -> list[Seat]:
        return super()._read_cards() if self.known is None else self.known

    def _entries(self, most: int) -> list[Entry]:
        """Everyone but a GM has the same, so they are read once for all."""
        if _Guest._read[0] != (key := (self.save, self._version, most)):
            _Guest._read = key, super()._entries(most)
        return _Guest._read[1]

    def news(self) -> str:
        told, self._told = self.save.news[self._told :], len(self.save.news)
        return "\n".join(each.others for each in told)


class Game:
    def __init__(self, path: Path, thread: ThreadPoolExecutor) -> None:
        """`thread` has one worker, on which this process does whatever else it does with the save."""
        self.path = path
        self._thread = thread
        self._exporter = ThreadPoolExecutor(1)
        self._save = thread.submit(Save.open, path).result()
        self._visits: dict[Seat, tuple[_Guest, Visit]] = {}
        self._leaving: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        self._exporter.shutdown(wait=False, cancel_futures=True)
        await asyncio.gather(*self._leaving)
        await self._do(self._save.close)

    async def _do(self, work: Callable[..., T], *given: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *given)

    async def mark(self) -> object:
        """Differs whenever any process has changed the game, or talked."""

        def mark(save: Save) -> object:
            save.watching = False
            save.catch_up()
            return save.swaps, save.revision, save.talked, len(save.news)

        return await self._do(mark, self._save)

    async def view(self, seat: Seat, connected: list[Seat]) -> bytes:
        def view() -> bytes:
            table, visit = self._visit(seat)
            table.refresh()
            table.known = connected
            try:
                return msgspec.json.encode(visit.view())
            finally:
                table.known = None

        # A player is written into the save on first sitting down.
        return await (self._do(view) if seat in self._visits or seat.role == "spectator" else self._writing(view))

    async def answer(self, seat: Seat, request: dict[str, Any], still: Callable[[], object]) -> bytes:
        """`still` is called before each try, and raises if the seat has gone meanwhile."""

        def answer() -> bytes:
            self._save.catch_up()
            return msgspec.json.encode(self._visit(seat)[1].answer(request))

        return await self._writing(answer, still)

    def leave(self, seat: Seat) -> None:
        """Notes, soon, how far a seat has seen, now that its last page has closed."""

        def note() -> bytes:
            self._save.catch_up()
            self._visit(seat)[1].leave()
            return b"noted"

        async def noting() -> None:
            with suppress(Refusal):
                await self._writing(note)

        self._leaving.add(task := asyncio.create_task(noting()))
        task.add_done_callback(self._leaving.discard)

    async def export(self, seat: Seat) -> str:
        """From a copy, on another thread, since a long campaign's takes seconds."""

        def export(copy: Path) -> str:
            with closing(Table(Save.open(copy), seat)) as table:
                return Visit(table).export()

        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            await self._do(self._save.copy_to, copy := Path(folder, self.path.name))
            return await asyncio.get_running_loop().run_in_executor(self._exporter, export, copy)

    def _visit(self, seat: Seat) -> tuple[_Guest, Visit]:
        if seat not in self._visits:
            self._visits[seat] = (table := _Guest(self._save, seat)), Visit(table)
        self._save.watching = seat.role == "spectator"
        return self._visits[seat]

    async def _writing(self, work: Callable[[], bytes], still: Callable[[], object] = lambda: None) -> bytes:
        """Waits for a busy save here, and not on the thread, which the other seats need meanwhile."""
        deadline = monotonic() + LOCK_WAIT_SECONDS
        while monotonic() < deadline:
            still()
            if done := await self._do(lambda: None if self._save.is_taken() else work()):
                return done
            await asyncio.sleep(_RETRY_SECONDS)
        raise Refusal("save-busy", "Another program is holding the game, so nothing changed. Try again.")
