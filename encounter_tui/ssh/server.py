"""The server: it listens, keeps up with the seats file, and counts who is there. The game itself is in the save."""

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import asyncssh

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.ssh import keys, seating
from encounter_tui.ssh.connection import Connection
from encounter_tui.ssh.limits import Limits
from encounter_tui.store import crashes

_POLL_SECONDS = 0.2
_CLOSING_SECONDS = 3


class Server:
    def __init__(
        self,
        save: Path,
        seats_file: Path,
        say: Callable[[str], None],
        describe: Callable[[tuple[seating.Booking, ...]], str],
        limits: Limits,
    ) -> None:
        """`say` gets each line for the GM, among them what `describe` makes of the seats when they change."""
        self.save = save.resolve()
        self.say = say
        self.limits = limits
        self.host_key = keys.host_key()
        self._describe = describe
        self._file = seats_file
        self._stamp = self._stamped()
        self.bookings = seating.read(seats_file)
        self.seats = seating.by_key(self.bookings)
        self._arriving: list[Connection] = []
        self._seated: list[Connection] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def serve(self, host: str, port: int, ready: Callable[[int], None]) -> None:
        """Runs until it is told to stop. `ready` gets the port."""
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(self._report)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                loop.add_signal_handler(number, stop.set)
        listener = await self._listen(host, port)
        ready(listener.sockets[0].getsockname()[1])
        following = asyncio.create_task(self._follow_seats())
        await stop.wait()
        following.cancel()
        listener.close()
        for connection in (*self._arriving, *self._seated):
            connection.dismiss("The GM has stopped the server. The game is saved.")
        deadline = loop.time() + _CLOSING_SECONDS
        while (self._tasks or self._seated) and loop.time() < deadline:
            await asyncio.sleep(0.02)

    async def _listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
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
        except (socket.gaierror, UnicodeError):
            raise Refusal("cannot-listen", f'"{host}" is no address. Give --host one that this machine has.') from None
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else "This machine has no such address"
            flag = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
            raise Refusal(
                "cannot-listen", f"Cannot listen on {host} port {port}: {cause}. Try another {flag}."
            ) from None

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self.say(crashes.report(context.get("exception") or RuntimeError(context["message"])))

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

    # The seats file

    def seat_of(self, key: bytes) -> Seat | None:
        self._read_seats()
        return self.seats.get(key)

    async def _follow_seats(self) -> None:
        before = self._stamp
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            # Only a file that has stood still drops anyone: an editor may leave it empty for a moment.
            if before == (before := self._stamped()):
                self._read_seats()
                for connection in self._seated:
                    connection.follow_seats()

    def _stamped(self) -> tuple[int, ...]:
        try:
            found = self._file.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def _read_seats(self) -> None:
        if self._stamp == (stamp := self._stamped()):
            return
        self._stamp = stamp
        try:
            bookings = seating.read(self._file)
        except Refusal as refusal:
            self.say(f"{refusal.message}\nThe seats stay as they were until this is mended.")
            return
        if bookings != self.bookings:
            self.bookings, self.seats = bookings, seating.by_key(bookings)
            self.say(self._describe(bookings))
