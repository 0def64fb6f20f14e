"""The life of `encounter serve`: every kind of server opens, follows the one seats file, and closes together."""

import asyncio
import errno
import signal
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager, suppress
from typing import Any, Protocol

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import crashes
from encounter_tui.table.seats.door import Door

Where = tuple[str, int] | socket.socket
"""A host and a port, or a socket that is listening already."""


class Server(Protocol):
    def listening(self) -> AbstractAsyncContextManager[None]:
        """At its end, the seats are let go."""

    def follow_seats(self) -> None:
        """Takes in any change to the seats file."""


async def run(
    servers: Sequence[Server], door: Door, say: Callable[[str], None], ready: Callable[[], None], *, tied: bool
) -> None:
    """Until it is told to stop. If `tied`, the end of standard input stops it too."""
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has ended already
            loop.call_soon_threadsafe(stopped.set)

    def stop_with_input() -> None:
        machine.await_end_of_input()
        stop()

    def report(_: object, context: dict[str, Any]) -> None:
        say(crashes.report(context.get("exception") or RuntimeError(context["message"])))

    def follow() -> None:
        for server in servers:
            server.follow_seats()

    loop.set_exception_handler(report)
    for number in machine.ENDINGS:
        if not (number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # as it is under nohup
            signal.signal(number, stop)
    if tied:
        threading.Thread(target=stop_with_input, daemon=True).start()
    async with AsyncExitStack() as opened:
        for server in servers:
            await opened.enter_async_context(server.listening())
        ready()
        opened.callback(asyncio.create_task(door.follow(follow)).cancel)
        await stopped.wait()


@contextmanager
def listening_at(where: Where, flag: str) -> Iterator[None]:
    """Puts a failure to listen into words. `flag` is the one that gave the port."""
    host, port = where if isinstance(where, tuple) else where.getsockname()[:2]
    try:
        yield
    except (socket.gaierror, UnicodeError):
        raise Refusal("cannot-listen", f'"{host}" is no address. Give --host one that this machine has.') from None
    except OSError as error:
        cause = machine.socket_trouble(error.errno) if error.errno else "This machine has no such address"
        flag = flag if error.errno in (*machine.PORT_TAKEN, errno.EACCES) else "--host"
        raise Refusal("cannot-listen", f"Cannot listen on {host} port {port}: {cause}. Try another {flag}.") from None
