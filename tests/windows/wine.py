"""The installed program on Windows's Python, under the Wine that scripts/wine sets up."""

import os
import re
import subprocess
import termios
from pathlib import Path

import pyte

from tests.ssh.serving import eventually
from tests.ui.terminal import Pty

SCRIPTS = Path(os.environ["WINE_TRIAL"], "venv", "Scripts")
PYTHON, ENCOUNTER = SCRIPTS / "python.exe", SCRIPTS / "encounter.exe"
_EXEC = "import os, sys; os.execvp('wine', ['wine', *sys.argv[1:]])"
_COPYING = """
import sys
from encounter_tui import cli
from encounter_tui.ui.tty.opening import Opening
copy, write = open(sys.argv.pop(1), "ab", buffering=0), Opening.write
Opening.write = lambda self, text: (copy.write(text.encode()), write(self, text))
cli.main()
"""


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def run(program, *arguments, typed=b""):
    return subprocess.run(["wine", program, *arguments], input=typed, capture_output=True, timeout=300)


def encounter(*arguments, typed=b""):
    """What it prints. It must succeed."""
    done = run(ENCOUNTER, *arguments, typed=typed)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


class Console(Pty):
    """Wine's console passes keys on, but garbles xterm's codes. So `screen` is drawn from a copy of what is written."""

    def __init__(self, *arguments, **environment):
        self._copy = Path(f"screen-{os.urandom(4).hex()}")
        self._copy.touch()
        super().__init__("-c", _EXEC, PYTHON, "-c", _COPYING, self._copy, *arguments, size=(100, 30), **environment)
        modes = termios.tcgetattr(self.master)
        modes[6][termios.VSUSP] = b"\0"  # or Ctrl+Z would be Linux's own
        termios.tcsetattr(self.master, termios.TCSANOW, modes)

    @property
    def screen(self):
        pyte.ByteStream(screen := pyte.Screen(100, 30)).feed(self._copy.read_bytes())
        return "\n".join(screen.display)

    def until(self, pattern):
        def shown():
            self.read(0.05)
            return re.search(pattern, self.screen)

        return eventually(shown, lambda: f"{pattern}\n{self.screen}\n{self.received[-600:]}", seconds=60)

    def press(self, keys, then):
        self.send(keys)
        return self.until(then)

    def command(self, line, then):
        self.press(":", "(?m)^.?.?: ")
        self.press(line, re.escape(line))
        return self.press("\r", then)

    def ended(self):
        eventually(lambda: self.read(0.05) is not None and self.process.poll() is not None, lambda: self.screen)
        return self.process.returncode
