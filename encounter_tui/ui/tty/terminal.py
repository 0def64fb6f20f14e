"""Textual's driver, reading through our own keyboard and taking over from the opening."""

import os
import signal
import sys
from typing import ClassVar

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from encounter_tui.ui.tty.frame import HIDE_CURSOR
from encounter_tui.ui.tty.keyboard import Sent
from encounter_tui.ui.tty.opening import MOUSE, OWN_SCREEN, Opening

_TICK_SECONDS = 0.05
_NAMED = {
    **{" ": "space", "ctrl+j": "enter", "ctrl+h": "backspace"},
    **{"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "separator": ",", "equal": "="},
}


class Heard(events.Event):
    def __init__(self, sent: Sent) -> None:
        super().__init__()
        self.sent = sent


class Terminal(LinuxDriver):
    opening: ClassVar[Opening]

    def start_application_mode(self) -> None:
        self._file = sys.__stdout__  # where the opening painted
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self.opening.holds:
            self.attrs_before = self.opening.hand_over()
        else:
            # Back from the shell or an editor, to a blank screen.
            self.send_message(Heard(Sent("key", "ctrl+l")))

    def write(self, data: str) -> None:
        # Textual's own start would wipe the first frame, and hide its cursor.
        if not (self.opening.holds and data in (OWN_SCREEN, HIDE_CURSOR)):
            super().write(data)

    def _enable_mouse_support(self) -> None:
        self.write(MOUSE)

    def _enable_mouse_pixels(self) -> None:
        """Cells are all that we need."""

    def run_input_thread(self) -> None:
        heard: list[Sent] | None = self.opening.take_unanswered()
        while heard is not None:
            for sent in heard:
                for message in _messages(sent):
                    self.process_message(message)
            if self.exit_event.is_set():
                return
            heard = self.opening.keyboard.read(_TICK_SECONDS)
        os.kill(os.getpid(), signal.SIGHUP)


def _messages(sent: Sent) -> list[Message]:
    # A parser of its own for each, because Textual's sends on a sequence that it does not know as keys.
    return list(XTermParser().feed(sent.text)) if sent.kind == "sequence" and len(sent.text) < 32 else [Heard(sent)]


def key_of(event: events.Key) -> str:
    """A character, or a name such as `enter`."""
    key = event.character if event.character and event.character.isprintable() else event.key
    return _NAMED.get(key, key)
