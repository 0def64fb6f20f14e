"""Reading a real terminal: stray bytes, a line that drops, and keys that arrive in a burst."""

import codecs
import os
import select
import signal
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_NAMED = {" ": "space", "ctrl+j": "enter", "ctrl+h": "backspace"}


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="ignore"), error.end


codecs.register_error("encounter-latin-1", _as_latin_1)


class Terminal(LinuxDriver):
    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reports of every movement would keep an idle seat busy.
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1006h")

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")("encounter-latin-1").decode
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.1)[0]:
                data = b""
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                text = decode(data)
            else:
                text = decode(b"", True)
            for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(event)


def keys_of(event: events.Key) -> list[str]:
    """The presses in an event: a character, or a name such as `enter`. Esc and a quick key arrive as one."""
    *held, name = event.key.split("+")
    before = ["escape"] if "alt" in held else []
    if event.character and event.character.isprintable():
        key = event.character
    elif before and len(name) == 1 and "ctrl" not in held:
        key = name.upper() if "shift" in held else name
    else:
        key = event.key.replace("alt+", "")
    return [*before, _NAMED.get(key, key)]


def keys_in(text: str) -> list[str]:
    """Pasted text as presses."""
    named = {**_NAMED, "\n": "enter", "\r": "enter", "\t": "tab"}
    return [named.get(sign, sign) for sign in text.replace("\r\n", "\n") if sign in named or sign.isprintable()]
