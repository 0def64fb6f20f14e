"""One client, from its first byte. A code or a key lets it in; asyncssh refuses every kind of forwarding."""

import asyncio
import socket
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.ssh.session import Session
from encounter_tui.table.seats import codes
from encounter_tui.table.seats.bookings import Proof
from encounter_tui.table.seats.door import WITHDRAWN

if TYPE_CHECKING:
    from encounter_tui.ssh.server import Server

# The kernel finds a dead line within about a minute, without a byte of SSH from an idle seat.
_KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 4}
_FAREWELL_SECONDS = 2


class Connection(asyncssh.SSHServer):
    def __init__(self, server: "Server") -> None:
        self.server = server
        self.seat: Seat | None = None
        self.sessions: set[Session] = set()
        self._offered: Proof = b""
        self._proved: Proof = b""
        self._stranger = ""
        self._name = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn = conn
        self._address = (conn.get_extra_info("peername") or ("nowhere",))[0]
        for name, value in _KEEPALIVE.items():
            with suppress(AttributeError, OSError):
                conn.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        seconds = self.server.limits.login_seconds
        why = f"Logging in may take up to {seconds:g} seconds. Try again."
        self._timer = asyncio.get_running_loop().call_later(seconds, self.turn_away, why)
        self.server.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self.server.leave(self)
        if self._name:
            self.server.say(f"{self._name} left.")
        elif self._stranger:
            self.server.say(f"Turned away {self._address}: {self._stranger}.")

    async def begin_auth(self, username: str) -> bool:
        """Whether a key is needed. A user name that is no code may be a key holder's own."""
        if not codes.resembles(username):
            return True
        try:
            self._offered = await self.server.door.knock(username, self._address)
        except Refusal as refusal:
            with suppress(OSError):
                self._conn.send_auth_banner(f"{refusal.message}\r\n")
            self._stranger = "no seat has that code" if refusal.code == "bad-key" else "too many wrong codes"
            return True
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Asked again with each signature, so the key that was last asked about is the one that was proved."""
        self._offered = key.public_data
        known = self.server.door.seat_of(self._offered) is not None
        self._stranger = "" if known else self._stranger or f"no seat has the key {key.get_fingerprint()}"
        return known

    def auth_completed(self) -> None:
        self._timer.cancel()
        self._proved = self._offered
        seat = self.server.door.seat_of(self._proved)
        if seat is None:
            self.turn_away(self._withdrawn, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        elif why := self.server.crowded(seat):
            self.server.say(f"Turned away {seat.name}: {why}")
            self.turn_away(why)
        else:
            self.seat, self._name = seat, seat.name
            self.server.admit(self)
            self.server.say(f"{seat.name} joined from {self._address}.")

    def session_requested(self) -> Session:
        why = "This connection has no seat." if not self.seat else self.sessions and self.server.crowded(self.seat)
        if why:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, why)
        self.sessions.add(session := Session(self))
        return session

    def follow_seats(self) -> None:
        """Takes in a change to the seats file."""
        if not self.seat or (seat := self.server.door.seats.get(self._proved)) == self.seat:
            return
        if seat is None:
            self.dismiss(self._withdrawn)
            return
        self.seat, self._name = seat, seat.name
        for session in self.sessions:
            session.reseat()

    @property
    def _withdrawn(self) -> str:
        by_code = isinstance(self._proved, str)
        return WITHDRAWN if by_code else "The GM has removed this seat."

    def dismiss(self, why: str) -> None:
        """Lets each screen be restored and told why, then cuts the line whether or not the client has read that."""
        self.seat = None
        for session in self.sessions:
            session.dismiss(why)
        wait = _FAREWELL_SECONDS if self.sessions else 0
        self._timer = asyncio.get_running_loop().call_later(wait, self.turn_away, why, asyncssh.DISC_BY_APPLICATION)

    def turn_away(self, why: str, code: int = asyncssh.DISC_TOO_MANY_CONNECTIONS) -> None:
        self._conn.disconnect(code, why)
