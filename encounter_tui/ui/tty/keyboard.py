"""Reading a real terminal: stray bytes, a line that drops, pastes, and sequences that arrive in pieces."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from time import monotonic
from typing import Literal, NamedTuple

from encounter_tui.engine.base import limits

if sys.platform == "win32":
    from encounter_tui.ui.tty.windows import Device as Device
    from encounter_tui.ui.tty.windows import Modes as Modes
else:
    from encounter_tui.ui.tty.posix import Device as Device
    from encounter_tui.ui.tty.posix import Modes as Modes

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_ALT = {"b": "alt+b", "f": "alt+f", "d": "alt+d", "\x7f": "alt+backspace", "\x08": "alt+backspace"}
"""Alt is sent as Esc and the key. With any other key, that is taken for two presses."""
_KEYPAD = zip("jklmnopqrstuvwxyXM", (*"*+,-./0123456789=", "enter"), strict=True)
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_KEYS = {
    **{f"\x1bO{sign}": key for sign, key in _KEYPAD},
    **{f"\x1b{mode}{sign}": key for mode in "[O" for sign, key in _ARROWS.items()},
}
"""Textual names all other sequences."""
_NAMES = {" ": "space", "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace"}
_SEQUENCE = re.compile(r"\x1b(?:\[(?:\[[A-E]|M...|\d+\$|(?![\[M])[0-?]*[ -/]*[@-~])|O[A-Za-z])", re.DOTALL)
_BEGUN = re.compile(r"\x1b(?:O|\[(?:\[|M.{0,2}|[0-?]*[ -/]*))?", re.DOTALL)
_LATE_ARROW = re.compile(r"\[(?:[A-DFHZ]|\d[\d;]*[A-DFH~u]|<[\d;]+[Mm])|O[A-D]")
_TEXT = re.compile(r"[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")
_ESCAPE_SECONDS, _FAR_ESCAPE_SECONDS = 0.15, 0.35
_STALL_SECONDS = 1.5
_GUSH_BYTES, _GUSH_SECONDS = 32, 0.03


class Sent(NamedTuple):
    kind: Literal["key", "burst", "paste", "sequence"]
    """A `burst` is plain text that came all at once: keys typed ahead, or a paste that the terminal did not mark."""
    text: str


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="ignore"), error.end


codecs.register_error("encounter-latin-1", _as_latin_1)


def key_for(sign: str) -> str:
    """A character, or a name such as `enter`."""
    return _NAMES.get(sign) or (f"ctrl+{chr(ord(sign) + 64).lower()}" if sign < " " else sign)


def escape_seconds(*, remote: bool) -> float:
    """How long an Esc with nothing after it may yet be the start of an arrow."""
    if (given := os.environ.get("ESCDELAY", "")).isdecimal():
        return int(given[:4]) / 1000
    return _FAR_ESCAPE_SECONDS if remote or "SSH_CONNECTION" in os.environ else _ESCAPE_SECONDS


class Decoder:
    """Bytes in, and what they mean out. It is told the time, so that it never waits."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._decode = codecs.getincrementaldecoder("utf-8")("encounter-latin-1").decode
        self._held = ""
        self._pasted: str | None = None
        self._stalled = False
        """A paste was given up on, and its rest may still come."""
        self._heard = 0.0
        self._escaped = False
        """The last thing heard was an Esc that was given up on."""

    def feed(self, data: bytes, now: float) -> list[Sent]:
        """With no `data`, gives up on what has been waited for long enough."""
        quiet = now - self._heard
        if text := self._decode(data, not data and quiet > self._patience):
            self._heard = now
            return list(self._heard_more(text, quiet))
        if data:
            self._heard = now
        elif self._pasted is not None:
            if quiet > _STALL_SECONDS:
                self._stalled, self._held = True, ""
                return [self._end_paste()]
        elif self._held in (_ESC, f"{_ESC}O") and quiet >= self._patience:
            held, self._held, self._escaped = self._held, "", self._held == _ESC
            return [Sent("key", key) for key in ("escape", *held[1:])]
        elif quiet > max(_STALL_SECONDS, self._patience):
            self._held = ""
        return []

    def _heard_more(self, text: str, quiet: float) -> Iterator[Sent]:
        if self._stalled and len(text) > 1 and (_TEXT.match(text) or text.startswith(_PASTE_END)):
            self._pasted = ""
        elif self._escaped and quiet < _STALL_SECONDS and _LATE_ARROW.match(text):
            self._held = _ESC
        elif self._pasted is None and self._held == _ESC and text[0] not in "[O":
            # Alt and its key are sent together.
            self._held = ""
            yield Sent("key", "escape")
        elif self._pasted is not None and text == "\x03":
            text = _PASTE_END
        self._stalled = self._escaped = False
        text, self._held = self._held + text, ""
        while text:
            sent, text = self._next(text) if self._pasted is None else self._more_paste(text)
            if sent:
                yield sent

    def _next(self, text: str) -> tuple[Sent | None, str]:
        """The first thing in the text, and the rest."""
        if plain := _TEXT.match(text):
            return Sent("burst", plain[0]), text[plain.end() :]
        if text[0] != _ESC:
            return Sent("key", key_for(text[0])), text[1:]
        if text.startswith(_PASTE_START):
            self._pasted = ""
            return None, text.removeprefix(_PASTE_START)
        if found := _SEQUENCE.match(text):
            key = _KEYS.get(found[0])
            return Sent("key", key) if key else Sent("sequence", found[0]), text[found.end() :]
        if _BEGUN.fullmatch(text):
            self._held = text
            return None, ""
        if text[1] == "[":
            return None, text[2:].lstrip("0123456789;<?")  # cut short
        return (Sent("key", _ALT[text[1]]), text[2:]) if text[1] in _ALT else (Sent("key", "escape"), text[1:])

    def _more_paste(self, text: str) -> tuple[Sent | None, str]:
        text, ended, rest = text.partition(_PASTE_END)
        if not ended and (at := text.rfind(_ESC)) >= 0 and _PASTE_END.startswith(text[at:]):
            text, self._held = text[:at], text[at:]
        # One more than may be read, so that it is refused and not silently cut.
        self._pasted = f"{self._pasted}{text}"[: limits.PASTE + 1]
        return self._end_paste() if ended else None, rest

    def _end_paste(self) -> Sent:
        text, self._pasted = self._pasted or "", None
        return Sent("paste", text.replace("\0", ""))


class Keyboard:
    def __init__(self, device: Device, patience: float) -> None:
        self._device = device
        self._decoder = Decoder(patience)

    def read(self, seconds: float) -> list[Sent] | None:
        """What is sent in that time, or None once the line has dropped."""
        data = more = self._device.read(seconds)
        # An unmarked paste is told by its shape, so it is gathered whole.
        while data and more and _GUSH_BYTES <= len(data) <= limits.PASTE:
            data += (more := self._device.read(_GUSH_SECONDS) or b"")
        return None if data is None else self._decoder.feed(data, monotonic())
