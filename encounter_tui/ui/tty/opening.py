"""The terminal while Textual is still being imported, so that the first frame and keys need not wait for it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from encounter_tui import machine
from encounter_tui.ui.tty.keyboard import Device, Keyboard, Modes, Sent

T = TypeVar("T")
OWN_SCREEN = "\x1b[?1049h"
MOUSE = "\x1b[?1000h\x1b[?1006h"
"""Clicks and the wheel only: reports of every movement would keep an idle seat busy."""
_TAKE = f"{OWN_SCREEN}{MOUSE}\x1b[?2004h\x1b[?7l"
_GIVE_BACK = "\x1b[?7h\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?1049l\x1b[?25h"


class Opening:
    """As a context manager it holds the terminal, and gives it back as it was unless Textual has taken over."""

    def __init__(self, patience: float) -> None:
        self.device = Device()
        self._screen = sys.stdout  # Textual puts another in its place
        self.keyboard = Keyboard(self.device, patience)
        self._before: Modes | None = None
        self._unanswered: list[Sent] = []

    def __enter__(self) -> "Opening":
        with suppress(OSError):
            if all(os.get_terminal_size()):
                # Textual would believe these before the terminal itself.
                os.environ.pop("COLUMNS", None)
                os.environ.pop("LINES", None)
        for number in machine.ENDINGS:
            signal.signal(number, lambda *_: sys.exit(0))
        self.take()
        return self

    def __exit__(self, *_: object) -> None:
        self.give_back()

    def take(self) -> None:
        self._before = self.device.take()
        self.write(_TAKE)

    def give_back(self) -> None:
        if before := self.hand_over():
            with suppress(OSError):
                self.write(_GIVE_BACK)  # first, while a console still understands it
            self.device.give_back(before)

    @property
    def holds(self) -> bool:
        return self._before is not None

    def hand_over(self) -> Modes | None:
        """The settings to put back, for whoever now has that duty."""
        before, self._before = self._before, None
        return before

    def write(self, text: str) -> None:
        self._screen.write(text)
        self._screen.flush()

    def heard(self) -> Iterator[Sent]:
        """What has been sent, as far as the first thing that only Textual can answer."""
        if (heard := self.keyboard.read(0)) is None:
            sys.exit(0)
        self._unanswered += heard
        while self._unanswered and self._unanswered[0].kind != "sequence" and self._unanswered[0].text != "ctrl+z":
            yield self._unanswered.pop(0)

    def take_unanswered(self) -> list[Sent]:
        unanswered, self._unanswered = self._unanswered, []
        return unanswered

    # What the stage may ask for

    def exit(self) -> None:
        sys.exit(0)

    def copy_to_clipboard(self, text: str) -> None:
        from base64 import b64encode

        self.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")
        self.device.copy(text)

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        then(work())

    def away(self, work: Callable[[], T]) -> T:
        self.give_back()
        try:
            return work()
        finally:
            self.take()
