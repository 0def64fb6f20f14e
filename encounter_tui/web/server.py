"""The server: it listens, with or without TLS, and puts the other parts together."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from uvicorn.config import Config
from uvicorn.server import ServerState

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.seats.addresses import Site
from encounter_tui.table.seats.door import Door
from encounter_tui.table.seats.running import Where, listening_at
from encounter_tui.web.connection import Connection
from encounter_tui.web.cookies import Cookies
from encounter_tui.web.game import Game
from encounter_tui.web.guard import Guard
from encounter_tui.web.limits import Limits
from encounter_tui.web.room import Room
from encounter_tui.web.routes import Routes

_CLOSING_SECONDS = 2


class Server:
    def __init__(
        self,
        save: Path,
        door: Door,
        say: Callable[[str], None],
        limits: Limits,
        where: Where,
        *,
        thread: ThreadPoolExecutor,
        site: Site | None = None,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        """`site` is where browsers find the page, if that is not simply where it listens. See `Game` for `thread`."""
        self.port = 0
        self._limits = limits
        self._where = where
        self._tls = tls
        cookies = Cookies(door)
        self._game = Game(save, thread)
        self._room = Room(self._game, door, say, limits)
        router = Routes(self._game, self._room, door, cookies, site, say).router
        self._config = Config(
            Guard(router, cookies, site, where[0] if isinstance(where, tuple) else "localhost", say, limits),
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_config=None,
            access_log=False,
            h11_max_incomplete_event_size=limits.head_bytes,
        )
        logging.getLogger("uvicorn.error").disabled = True  # it may quote a request, and so a code

    def follow_seats(self) -> None:
        self._room.follow_seats()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Not by uvicorn's own server, which would take over the signals that stop SSH too."""
        loop, state = asyncio.get_running_loop(), ServerState()
        listen = partial(
            loop.create_server,
            partial(Connection, self._limits, {}, config=self._config, server_state=state),
            ssl=self._tls,
            ssl_handshake_timeout=self._tls and self._limits.request_seconds,
        )
        with listening_at(where := self._where, "--web"):
            listener = await (listen(*where) if isinstance(where, tuple) else listen(sock=where))
        self.port = listener.sockets[0].getsockname()[1]
        watching = asyncio.create_task(self._room.watch())
        machine.on_ring(self._room.ring)
        try:
            yield
        finally:
            listener.close()
            watching.cancel()
            self._room.close()
            if state.tasks:
                await asyncio.wait(state.tasks, timeout=_CLOSING_SECONDS)
            for connection in list(state.connections):
                connection.transport.abort()
            for task in state.tasks:
                task.cancel()
            await self._game.close()


def tls_from(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """With no `key`, it is in the certificate's file."""

    def locked() -> str:
        raise Refusal("bad-key", f"{key or certificate} needs a passphrase. Give a key that has none.")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, locked)
    except OSError as error:
        cause = (
            "a certificate and its own key are needed, in PEM" if isinstance(error, ssl.SSLError) else error.strerror
        )
        files = f"{certificate} and {key}" if key else f"{certificate} and no --tls-key"
        raise Refusal("bad-key", f"TLS cannot be served with {files}: {cause}.") from None
    return context
