"""One client, from its first byte. uvicorn speaks HTTP with it; this sees to it that none hangs about."""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from encounter_tui.web.limits import Limits

# Each system's option for giving up on bytes that go unacknowledged, and how many of its units make a second.
_GIVE_UP = {"linux": (18, 1000), "darwin": (0x80, 1), "win32": (5, 1)}


class Connection(H11Protocol):
    def __init__(self, limits: Limits, idle: dict["Connection", None], **uvicorns: Any) -> None:
        """`idle` has the connections that carry no request of a seat's, the oldest first."""
        super().__init__(app_state={"connection": self}, **uvicorns)
        self._limits = limits
        self._idle = idle
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if sys.platform in _GIVE_UP:
            option, unit = _GIVE_UP[sys.platform]
            with suppress(OSError):
                line = transport.get_extra_info("socket")
                line.setsockopt(socket.IPPROTO_TCP, option, self._limits.silent_seconds * unit)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self.keep()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def _await_request(self) -> None:
        self.keep()
        self._idle[self] = None
        self.drop_in(self._limits.request_seconds)
        if len(self._idle) > self._limits.connections:
            # The oldest goes, so that connections left hanging never keep a player out.
            next(iter(self._idle)).drop()

    def keep(self) -> None:
        """For as long as a seat's request takes."""
        self._idle.pop(self, None)
        if self._timer:
            self._timer.cancel()

    def drop_in(self, seconds: float) -> None:
        self._timer = self.loop.call_later(seconds, self.drop)

    def drop(self) -> None:
        self.keep()
        self.transport.abort()
