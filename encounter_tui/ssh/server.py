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
from encounter_tui.ssh import keys
from encounter_tui.ssh.connection import Connection
from encounter_tui.ssh.limits import Limits
from encounter_tui.store import crashes
from encounter_tui.table.seats.door import Door

_CLOSING_SECONDS = 3
_STANDARD_INPUT = 0


class Server:
    def __init__(self, save: Path, door: Door, say: Callable[[str], None], limits: Limits) -> None:
        """`say` gets each line for the GM."""
        self.save = save.resolve()
        self.door = door
        self.say = say
        self.limits = limits
        self.host_key = keys.host_key()
        self._arriving: list[Connection] = []
        self._seated: list[Connection] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def serve(self, where: tuple[str, int] | socket.socket, ready: Callable[[int], None]) -> None:
        """Runs until it is told to stop. `ready` gets the port.

        A socket comes from the app, which also holds our standard input open for as long as it lives.
        """
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(self._report)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                loop.add_signal_handler(number, stop.set)
        if isinstance(where, socket.socket):
            loop.add_reader(_STANDARD_INPUT, stop.set)
        listener = await self._listen(where)
        ready(listener.sockets[0].getsockname()[1])
        following = asyncio.create_task(self.door.follow(self._follow_seats))
        await stop.wait()
        loop.remove_reader(_STANDARD_INPUT)
        following.cancel()
        listener.close()
        for connection in (*self._arriving, *self._seated):
            connection.dismiss("The GM has stopped the server. The game is saved.")
        deadline = loop.time() + _CLOSING_SECONDS
        while (self._tasks or self._seated) and loop.time() < deadline:
            await asyncio.sleep(0.02)

    async def _listen(self, where: tuple[str, int] | socket.socket) -> asyncssh.SSHAcceptor:
        (host, port), given = (where, None) if isinstance(where, tuple) else (("", 0), where)
        try:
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

    def _follow_seats(self) -> None:
        for connection in self._seated:
            connection.follow_seats()
