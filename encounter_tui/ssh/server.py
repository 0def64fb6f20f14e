"""The server: it listens, and counts who is there. The game itself is in the save."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import asyncssh

from encounter_tui.engine.edges.seats import Seat
from encounter_tui.ssh import keys
from encounter_tui.ssh.connection import Connection
from encounter_tui.ssh.limits import Limits
from encounter_tui.table.seats.door import Door
from encounter_tui.table.seats.running import Where, listening_at

_CLOSING_SECONDS = 3
_CLOSED = "The GM has closed the table. The game is saved.\r\nJoin in the same way when they host again."


class Server:
    def __init__(self, save: Path, door: Door, say: Callable[[str], None], limits: Limits, where: Where) -> None:
        """`say` gets each line for the GM."""
        self.save = save.resolve()
        self.door = door
        self.say = say
        self.limits = limits
        self.host_key = keys.host_key()
        self.port = 0
        self._where = where
        self._arriving: list[Connection] = []
        self._seated: list[Connection] = []
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        listener = await self._listen()
        self.port = listener.sockets[0].getsockname()[1]
        try:
            yield
        finally:
            listener.close()
            for connection in (*self._arriving, *self._seated):
                connection.dismiss(_CLOSED)
            deadline = monotonic() + _CLOSING_SECONDS
            while (self._tasks or self._seated) and monotonic() < deadline:
                await asyncio.sleep(0.02)

    async def _listen(self) -> asyncssh.SSHAcceptor:
        (host, port), given = (self._where, None) if isinstance(self._where, tuple) else (("", 0), self._where)
        with listening_at(self._where, "--port"):
            return await asyncssh.listen(
                host,
                port,
                sock=given,
                server_factory=lambda: Connection(self),
                server_host_keys=[self.host_key],
                config=None,
                reuse_address=True,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
                login_timeout=0,  # asyncssh's own would hang up without saying why
            )

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    # Who is there

    def arrive(self, connection: Connection) -> None:
        self._arriving.append(connection)
        if len(self._arriving) > self.limits.logins:
            # The oldest goes, so that connections left hanging never keep a player out.
            why = f"Up to {self.limits.logins} connections may be logging in, and this was the oldest. Try again."
            self._arriving.pop(0).turn_away(why)

    def crowded(self, seat: Seat) -> str:
        """Why there is no room for one more screen at this seat, if so."""
        screens = [(each.seat, max(1, len(each.sessions))) for each in self._seated]
        if sum(number for at, number in screens if at == seat) >= self.limits.per_seat:
            return f"A seat may have up to {self.limits.per_seat} connections at once. Close one of them."
        if sum(number for _, number in screens) >= self.limits.connections:
            return f"The table is full: it takes up to {self.limits.connections} connections at once."
        return ""

    def admit(self, connection: Connection) -> None:
        self.leave(connection)
        self._seated.append(connection)

    def leave(self, connection: Connection) -> None:
        for group in (self._arriving, self._seated):
            if connection in group:
                group.remove(connection)

    def follow_seats(self) -> None:
        for connection in self._seated:
            connection.follow_seats()
