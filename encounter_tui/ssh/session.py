"""One screen: an SSH channel joined to a seat's terminal. It gives the game, and nothing else."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

import asyncssh

from encounter_tui.ssh.terminal import Terminal, environment
from encounter_tui.table import absence

if TYPE_CHECKING:
    from encounter_tui.ssh.connection import Connection

# What the app would have sent had it ended by itself: mouse, paste and key modes off, and the old screen back.
_RESTORE = b"\x1b[?2026l\x1b[<u\x1b[?1000l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: "Connection") -> None:
        self._connection = connection
        self._server = connection.server
        self._terminal: Terminal | None = None
        self._stalled = False
        self._again = False
        self._last_words = ""
        self._minute, self._typed = 0.0, 0
        self._typed_ahead = b""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.sessions.discard(self)
        self._hang_up()

    # Starting

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so as to say why not."""
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self._end(1, "This server runs no commands and moves no files. Join with ssh and nothing after the host.")
        elif self._channel.get_terminal_type() is None:
            self._end(1, "A seat needs a terminal. Join with `ssh -t`.")
        else:
            self._server.start(self._play())

    async def _play(self) -> None:
        status, self._again = 1, True
        try:
            while self._again and (seat := self._connection.seat) and not self._channel.is_closing():
                self._again = False
                self._terminal = terminal = Terminal(self._show)
                self.terminal_size_changed(*self._channel.get_terminal_size())
                terminal.type(self._typed_ahead)
                self._typed_ahead = b""
                if self._stalled:
                    terminal.pause()
                if self._last_words:
                    terminal.hang_up()
                status = await terminal.run(self._server.save, seat, self._environment())
                if status < 0:
                    self._show(_RESTORE)
                    await asyncio.to_thread(absence.cut_off, self._server.save, seat)
        except OSError as error:
            self._server.say(f"A seat could not be started: {error.strerror}.")
            self._last_words = "The server could not start this seat. Tell the GM."
        finally:
            self._terminal = None
        words = self._last_words or ("This seat stopped. The game is saved: join again." if status < 0 else "")
        self._end(1 if words else status, words)

    def _environment(self) -> dict[str, str]:
        sent = {
            name.decode("latin-1"): value.decode("latin-1")
            for name, value in self._channel.get_environment_bytes().items()
        }
        return environment({**sent, "TERM": self._channel.get_terminal_type() or ""})

    # Playing

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if monotonic() > self._minute:
            self._minute, self._typed = monotonic() + 60, 0
        self._typed += len(data)
        if self._typed > (most := self._server.limits.typed_per_minute):
            self.dismiss(f"A seat may send up to {most:,} bytes a minute, and this sent more. Join again.")
        elif self._terminal:
            self._terminal.type(data)
        else:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        """A client with nothing more to type may still be watching."""
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        limits = self._server.limits
        if self._terminal:
            self._terminal.resize(min(width or 80, limits.columns), min(height or 24, limits.rows))

    def pause_writing(self) -> None:
        self._stalled = True
        if self._terminal:
            self._terminal.pause()

    def resume_writing(self) -> None:
        self._stalled = False
        if self._terminal:
            self._terminal.resume()

    def _show(self, data: bytes) -> None:
        with suppress(OSError):  # the client has gone
            self._channel.write(data)

    # Ending

    def reseat(self) -> None:
        """Starts the screen again, for a seat whose role or heroes have changed."""
        self._again = True
        self._hang_up()

    def dismiss(self, why: str) -> None:
        if not self._last_words:
            self._last_words, self._again = why, False
            self._hang_up()

    def _hang_up(self) -> None:
        if self._terminal:
            self._terminal.hang_up()

    def _end(self, status: int, words: str) -> None:
        with suppress(OSError):
            if words:
                self._channel.write_stderr(f"{words}\r\n".encode())
            self._channel.exit(status)
