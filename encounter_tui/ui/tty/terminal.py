"""Textual's driver, reading through our own keyboard and taking over from the opening."""

import os
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import ClassVar

from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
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


class _Listener(Driver):
    opening: ClassVar[Opening]

    def _listen(self, goes_on: Callable[[], bool]) -> bool:
        """Whether the line is still there at the end."""
        heard: list[Sent] | None = self.opening.take_unanswered()
        while heard is not None:
            for sent in heard:
                for message in _messages(sent):
                    self.process_message(message)
            if not goes_on():
                return True
            heard = self.opening.keyboard.read(_TICK_SECONDS)
        return False

    def _repaint(self) -> None:
        """Back from the shell or an editor, to a blank screen."""
        self.send_message(Heard(Sent("key", "ctrl+l")))


if sys.platform == "win32":

    class Terminal(_Listener):
        """The opening keeps the console, since Textual's own driver cannot be given another keyboard."""

        _thread: Thread | None = None
        _measured: Size | None = None

        @property
        def can_suspend(self) -> bool:
            return True

        def start_application_mode(self) -> None:
            if not self.opening.holds:
                self.opening.take()
                self._repaint()
            self._stopping = Event()
            self._thread = Thread(target=self._run, daemon=True)
            self._thread.start()

        def _run(self) -> None:
            if not self._listen(self._tick):
                signal.raise_signal(signal.SIGTERM)

        def _tick(self) -> bool:
            # No signal tells of another size.
            if (size := Size(*shutil.get_terminal_size())) != self._measured:
                self._measured = size
                self.send_message(events.Resize(size, size))
            return not self._stopping.is_set()

        def write(self, data: str) -> None:
            with suppress(OSError):  # the window has been closed
                self.opening.write(data)

        def disable_input(self) -> None:
            if self._thread:
                self._stopping.set()
                self._thread.join()

        def stop_application_mode(self) -> None:
            self.disable_input()
            self.opening.give_back()

else:
    from textual.drivers.linux_driver import LinuxDriver

    class Terminal(_Listener, LinuxDriver):
        def start_application_mode(self) -> None:
            self._file = sys.__stdout__  # where the opening painted
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if self.opening.holds:
                self.attrs_before = self.opening.hand_over()
            else:
                self._repaint()

        def write(self, data: str) -> None:
            # Textual's own start would wipe the first frame, and hide its cursor.
            if not (self.opening.holds and data in (OWN_SCREEN, HIDE_CURSOR)):
                super().write(data)

        def _enable_mouse_support(self) -> None:
            self.write(MOUSE)

        def _enable_mouse_pixels(self) -> None:
            """Cells are all that we need."""

        def run_input_thread(self) -> None:
            if not self._listen(lambda: not self.exit_event.is_set()):
                os.kill(os.getpid(), signal.SIGHUP)


def _messages(sent: Sent) -> list[Message]:
    # A parser of its own for each, because Textual's sends on a sequence that it does not know as keys.
    return list(XTermParser().feed(sent.text)) if sent.kind == "sequence" and len(sent.text) < 32 else [Heard(sent)]


def key_of(event: events.Key) -> str:
    """A character, or a name such as `enter`."""
    key = event.character if event.character and event.character.isprintable() else event.key
    return _NAMED.get(key, key)
