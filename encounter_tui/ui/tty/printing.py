"""Printing a text on the terminal's ordinary screen, where any terminal can select and copy it."""

import os
import sys
import termios
import tty
from contextlib import suppress

from encounter_tui.engine.text import printable

_PROMPT = "--- Select the text above and copy it. Any key goes back to the game. ---"


def print_and_wait(text: str) -> None:
    """The app must have given up the terminal."""
    lines = ["", *map(printable, text.splitlines()), "", _PROMPT, ""]
    with suppress(OSError, termios.error):  # the line has dropped
        keys = sys.stdin.fileno()
        before = termios.tcgetattr(keys)
        tty.setraw(keys)  # so that Ctrl+C and Ctrl+Z are only keys
        try:
            with open(keys, "wb", closefd=False) as screen:
                screen.write("\r\n".join(lines).encode(errors="replace"))
            os.read(keys, 1024)
        finally:
            termios.tcsetattr(keys, termios.TCSAFLUSH, before)
