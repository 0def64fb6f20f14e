"""A real server on loopback, and the real OpenSSH client with files of its own and no agent."""

import fcntl
import re
import struct
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, closing

from encounter_tui.store.save import Save
from encounter_tui.table.seats import bookings, keys
from encounter_tui.table.table import Table
from tests.ui.terminal import Pty

ESCAPE, RIGHT = "\x1b[27u", "\x1b[C"
_EXEC = "import os, sys; os.execvp(sys.argv[1], sys.argv[1:])"
_WITH_LIMITS = """
from functools import partial
from encounter_tui import cli
from encounter_tui.ssh import limits
limits.Limits = partial(limits.Limits, **{!r})
cli.main()
"""


def eventually(check, what="", seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"this never came about: {what() if callable(what) else what}"
        time.sleep(0.02)
    return found


class Screen(Pty):
    def command(self, line):
        self.send(f":{line}\r")

    def feed(self, data):
        self._stream.feed(data)

    def until_gone(self, text):
        eventually(lambda: self.read(0.02) is not None and text not in self.screen, lambda: self.screen)

    def resize(self, columns, rows):
        self.emulator.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def ended(self):
        """The exit status, once all that was sent has been read."""
        eventually(lambda: self.read(0.02) is not None and self.process.poll() is not None, lambda: self.screen)
        self.read(0)
        return self.process.returncode


class Served(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.save, self.seats, self._log = folder / "game.save", folder / "seats.toml", folder / "server.log"
        self.port = 0

    def key(self, name):
        path = self.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", path], check=True)
        return path

    def book(self, name, *plays, role="player"):
        key = keys.keys_in(f"{self.key(name)}.pub")
        with self.seats.open("a") as file:
            file.write(bookings.Booking(name=name, role=role, plays=plays, key=key).as_toml())

    def start(self, encounter, *flags, **limits):
        """Starts the server, on the port that it had before if it has run already."""
        program = ("-c", _WITH_LIMITS.format(limits)) if limits else ("-m", "encounter_tui")
        flags = ("--seats", self.seats, "--save", self.save, "--port", self.port, *flags)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, *program, "serve", *map(str, (encounter, *flags))], stdout=log, stderr=log
            )
        self.callback(self._stop, self.process)
        self.port = int(re.search(r"ssh -p (\d+) 127\.0\.0\.1", self.until("Seats:"))[1])
        return self

    @staticmethod
    def _stop(process):
        process.terminate()
        process.wait(30)

    @property
    def log(self):
        return self._log.read_text()

    def until(self, text):
        eventually(lambda: text in self.log, lambda: f"{text!r} in {self.log}")
        return self.log

    def options(self, name):
        """For a client with that one key, or with no name, none."""
        settings = {
            "Port": self.port,
            "IdentityFile": self.key(name) if name else "none",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "none",
            "StrictHostKeyChecking": "accept-new",
            "BatchMode": "yes",
        }
        return ["-F", "none", *(f"-o{key}={value}" for key, value in settings.items())]

    def join(self, name, *flags, wait="Transcript", **terminal):
        line = ("ssh", *self.options(name), *flags, "127.0.0.1")
        screen = self.enter_context(Screen("-S", "-c", _EXEC, *line, **terminal))
        screen.until(wait)
        return screen

    def local(self, *arguments):
        screen = self.enter_context(Screen("-m", "encounter_tui", *arguments))
        screen.until("Transcript")
        return screen

    def client(self, name, *arguments, program="ssh"):
        """Runs a client that is expected to be turned down."""
        line = [program, *self.options(name), *map(str, arguments)]
        return subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)

    def table(self):
        """The GM, at the same save on the machine itself."""
        return self.enter_context(closing(Table(Save.open(self.save))))

    def seat_processes(self):
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True)
        return [int(pid) for pid in listed.stdout.split()]
