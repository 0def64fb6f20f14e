"""The real program in a real pty, read through a terminal emulator."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

_OPEN = {}
"""Every terminal, by its descriptor. A pty holds about 20 KB, and an ssh client that cannot print sends no keys."""


class Pty:
    def __init__(self, *arguments, size=(80, 24), **environment):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **environment},
        )
        os.close(slave)
        self.emulator = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.emulator)
        self.received = b""
        self._unread = b""
        _OPEN[self.master] = self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            _OPEN.pop(self.master, None)
            os.close(self.master)
            self.master = None

    def resize(self, width, height):
        self.emulator.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, data):
        os.write(self.master, data if isinstance(data, bytes) else data.encode())

    def stall(self):
        """Stops taking what is sent, as a frozen terminal does, until it is next read."""
        del _OPEN[self.master]

    def _take(self):
        try:
            self._unread += os.read(self.master, 65536)
        except OSError:
            del _OPEN[self.master]  # its program has ended

    def read(self, seconds):
        """What arrives before the line has been quiet for that long. The other terminals are kept flowing meanwhile."""
        _OPEN[self.master] = self
        start, quiet_at = len(self.received), time.monotonic() + seconds
        while True:
            if data := self._unread:
                self._unread, self.received = b"", self.received + data
                # pyte does not know the requests for the kitty keyboard, and would print their tails.
                self._stream.feed(data.replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b""))
                quiet_at = time.monotonic() + seconds
            for ready in select.select(list(_OPEN), [], [], max(0, quiet_at - time.monotonic()))[0]:
                _OPEN[ready]._take()
            if not self._unread and (self.master not in _OPEN or time.monotonic() >= quiet_at):
                return self.received[start:]

    @property
    def screen(self):
        return "\n".join(self.emulator.display)

    def until(self, text):
        deadline = time.monotonic() + 30
        while text not in self.screen:
            assert time.monotonic() < deadline, f"{text!r} never came:\n{self.screen}"
            self.read(0.02)
        return self.screen
