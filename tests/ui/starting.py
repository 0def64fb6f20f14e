"""The first frame comes before Textual has set the terminal up, so a test of silence must wait for that."""

import time

_LAST_OF_THE_START = b"\x1b]22;default\x07"


def until_started(pty):
    deadline = time.monotonic() + 30
    while _LAST_OF_THE_START not in pty.received:
        assert time.monotonic() < deadline, f"Textual never started:\n{pty.screen}"
        pty.read(0.02)
