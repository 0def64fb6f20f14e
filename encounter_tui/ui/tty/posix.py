"""The terminal itself: its modes, and the bytes that it sends. `windows` has the same for a console."""

import os
import select
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

assert sys.platform != "win32"  # the type checker skips the rest elsewhere

Modes = list[Any]


class Device:
    def __init__(self) -> None:
        self._fileno = 0

    def take(self) -> Modes:
        """Has each key sent at once and unechoed, and Ctrl+C as a key. Returns the modes as they were."""
        before, raw = termios.tcgetattr(self._fileno), termios.tcgetattr(self._fileno)
        raw[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        raw[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
        raw[tty.CC][termios.VMIN] = 1
        termios.tcsetattr(self._fileno, termios.TCSANOW, raw)
        return before

    def give_back(self, before: Modes) -> None:
        """What was typed for the game must not reach the shell."""
        with suppress(termios.error):  # the line has dropped
            termios.tcsetattr(self._fileno, termios.TCSAFLUSH, before)

    def read(self, seconds: float) -> bytes | None:
        """What is sent in that time, or None once the line has dropped."""
        try:
            return (os.read(self._fileno, 4096) or None) if select.select([self._fileno], [], [], seconds)[0] else b""
        except OSError:
            return None

    def show_until_key(self, text: str) -> None:
        with suppress(OSError, termios.error), self._raw():  # the line has dropped
            with open(self._fileno, "wb", closefd=False) as screen:
                screen.write(text.encode(errors="replace"))
            os.read(self._fileno, 1024)

    @contextmanager
    def _raw(self) -> Iterator[None]:
        before = termios.tcgetattr(self._fileno)
        tty.setraw(self._fileno)  # so that Ctrl+C and Ctrl+Z are only keys
        try:
            yield
        finally:
            self.give_back(before)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Colours are understood meanwhile, as a terminal always does."""
        yield

    def copy(self, text: str) -> None:
        """The terminal's own code for the clipboard is the only way."""
