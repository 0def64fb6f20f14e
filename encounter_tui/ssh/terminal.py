"""One seat's process, in a pty of its own. Nothing here ever waits on it."""

import asyncio
import fcntl
import os
import re
import struct
import sys
import termios
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from encounter_tui.engine.edges.seats import Seat

if sys.platform == "win32":
    raise ImportError("Windows has no ptys, and so cannot serve SSH.")

FROM_CLIENT = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "ENCOUNTER_ASCII")
_OF_THE_SERVERS_TERMINAL = re.compile(r"TEXTUAL|TERM|LC_|TTY_|TMUX|(COLUMNS|LINES|FORCE_COLOR|EDITOR|VISUAL)$")
_HARMLESS = re.compile(r"\w[\w.@+-]{0,63}", re.ASCII)
_GRACE_SECONDS = 1


def environment(sent: Mapping[str, str]) -> dict[str, str]:
    """The server's, with the client's say on colours and character set, and on nothing else."""
    ours = (name for name in os.environ if name not in FROM_CLIENT and not _OF_THE_SERVERS_TERMINAL.match(name))
    return {
        **{name: os.environ[name] for name in ours},
        **{name: sent[name] for name in FROM_CLIENT if _HARMLESS.fullmatch(sent.get(name, ""))},
        "PYTHONUTF8": "1",
        "PYTHONCOERCECLOCALE": "0",
    }


def _command(save: Path, seat: Seat) -> list[str]:
    options = (f"--role={seat.role}", *(f"--plays={hero}" for hero in seat.plays))
    # -P: no file in the GM's folder may stand in for a module.
    return [sys.executable, "-P", "-m", "encounter_tui", "seat", "take", *options, "--", str(save), seat.name]


def _take_terminal() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show
        self._loop = asyncio.get_running_loop()
        self._master, self._slave = os.openpty()
        self._typed = bytearray()
        self._process: asyncio.subprocess.Process | None = None
        self._hung_up = False
        # Until the app has started, a key must be neither echoed nor taken for a signal.
        modes = termios.tcgetattr(self._slave)
        modes[0] &= ~(termios.IXON | termios.ICRNL)
        modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
        termios.tcsetattr(self._slave, termios.TCSANOW, modes)
        os.set_blocking(self._master, False)
        self.resume()

    async def run(self, save: Path, seat: Seat, env: Mapping[str, str]) -> int:
        """Runs the seat to its end, and closes the pty."""
        try:
            self._process = await asyncio.create_subprocess_exec(
                *_command(save, seat),
                stdin=self._slave,
                stdout=self._slave,
                stderr=self._slave,
                env=env,
                start_new_session=True,
                preexec_fn=_take_terminal,
            )
            if self._hung_up:
                self.hang_up()
            return await self._process.wait()
        finally:
            while self._read():
                pass
            self._loop.remove_reader(self._master)
            self._loop.remove_writer(self._master)
            os.close(self._master)
            os.close(self._slave)

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def type(self, data: bytes) -> None:
        if not self._hung_up:
            self._typed += data
            self._write()

    def pause(self) -> None:
        """The client has stopped reading, so this seat alone waits for it."""
        self._loop.remove_reader(self._master)

    def resume(self) -> None:
        self._loop.add_reader(self._master, self._read)

    def hang_up(self) -> None:
        self._hung_up = True
        self._typed.clear()
        if self._process:
            with suppress(ProcessLookupError):
                self._process.terminate()
            self._loop.call_later(_GRACE_SECONDS, self._kill, self._process)

    @staticmethod
    def _kill(process: asyncio.subprocess.Process) -> None:
        with suppress(ProcessLookupError):
            process.kill()

    def _read(self) -> bool:
        try:
            data = os.read(self._master, 65536)
        except OSError:
            return False
        self._show(data)
        return bool(data)

    def _write(self) -> None:
        try:
            del self._typed[: os.write(self._master, self._typed)]
        except BlockingIOError:
            pass
        except OSError:
            self._typed.clear()
        if self._typed:
            self._loop.add_writer(self._master, self._write)
        else:
            self._loop.remove_writer(self._master)
