"""Reading a real terminal: stray bytes, a line that drops, and keys that arrive in a burst."""

import codecs
import os
import re
import select
import signal
from time import sleep

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_NAMED = {" ": "space", "ctrl+j": "enter", "ctrl+h": "backspace"}
_LONE_ESCAPE = re.compile(r"\x1b(?!\[|O[A-Z])")
_ESCAPE_KEY = "\x1b[27u"
_ESCAPE_SECONDS = 0.04


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="ignore"), error.end


codecs.register_error("encounter-latin-1", _as_latin_1)


class Terminal(LinuxDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread and (first_frame := getattr(self._app, "first_frame", None)):
            self.write(first_frame(*self._get_terminal_size()))
            sleep(0)  # lets the thread that writes have its turn

    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reports of every movement would keep an idle seat busy.
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1006h")

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")("encounter-latin-1").decode
        while not self.exit_event.is_set():
            data = self._read(0.1)
            if data and data.endswith(b"\x1b"):
                data += self._read(_ESCAPE_SECONDS) or b""
            if data is None:
                os.kill(os.getpid(), signal.SIGHUP)
                return
            # Textual takes Esc and a quick key for Alt and that key, or drops the Esc.
            text = _LONE_ESCAPE.sub(_ESCAPE_KEY, decode(data, not data))
            for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(event)

    def _read(self, seconds: float) -> bytes | None:
        """What arrives in that time, or None once the line has dropped."""
        try:
            return (os.read(self.fileno, 4096) or None) if select.select([self.fileno], [], [], seconds)[0] else b""
        except OSError:
            return None


def key_of(event: events.Key) -> str:
    """A character, or a name such as `enter`."""
    key = event.character if event.character and event.character.isprintable() else event.key
    return _NAMED.get(key, key)


def keys_in(text: str) -> list[str]:
    """Pasted text as presses."""
    named = {**_NAMED, "\n": "enter", "\r": "enter", "\t": "tab"}
    return [named.get(sign, sign) for sign in text.replace("\r\n", "\n") if sign in named or sign.isprintable()]
