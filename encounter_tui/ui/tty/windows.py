"""A Windows console, made to behave as a terminal. `posix` says what each method is for."""

import codecs
import ctypes
import msvcrt
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_ulong, c_void_p

assert sys.platform == "win32"  # the type checker skips the rest elsewhere

Modes = tuple[int, int]
"""Of input and of output."""

_KERNEL, _USER = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
_KERNEL.GlobalAlloc.restype = _KERNEL.GlobalLock.restype = c_void_p
_COOKED = 0x7
"""Lines are echoed and edited, and Ctrl+C is a signal."""
_XTERM_IN = 0x200 | 0x80 | 0x10
"""Keys come as xterm's codes, and so does the mouse, which no longer selects."""
_XTERM_OUT = 0x4 | 0x1
_TIMED_OUT = 0x102
_RECORD, _MOST_RECORDS = struct.Struct("<H2xiHH2x2s4x"), 4096
_KEY, _ALT, _NO_SIGN = 1, 0x12, b"\0\0"
_MOVES = {0x21: "5~", 0x22: "6~", 0x23: "F", 0x24: "H", 0x25: "D", 0x26: "A", 0x27: "C", 0x28: "B", 0x2E: "3~"}
_CODES = {0x1B: "\x1b", **{key: f"\x1b[{end}" for key, end in _MOVES.items()}}
"""By key, for a console that sends no codes of its own."""
_MOVABLE, _UNICODE_TEXT = 2, 13


def _mode(handle: c_void_p) -> int:
    _KERNEL.GetConsoleMode(handle, byref(mode := c_ulong()))
    return mode.value


class Device:
    def __init__(self) -> None:
        self._keys, self._screen = (c_void_p(msvcrt.get_osfhandle(number)) for number in (0, 1))
        self._records = ctypes.create_string_buffer(_RECORD.size * _MOST_RECORDS)
        self._decode = codecs.getincrementaldecoder("utf-16-le")("ignore").decode

    def take(self) -> Modes:
        before = _mode(self._keys), _mode(self._screen)
        if not self._set((_XTERM_IN, before[1] | _XTERM_OUT)):
            self._set(before)
            sys.exit('This console cannot draw the app. Use Windows Terminal, or turn off "Use legacy console".')
        return before

    def _set(self, modes: Modes) -> bool:
        return all([_KERNEL.SetConsoleMode(self._keys, modes[0]), _KERNEL.SetConsoleMode(self._screen, modes[1])])

    def give_back(self, before: Modes) -> None:
        _KERNEL.FlushConsoleInputBuffer(self._keys)
        self._set(before)

    def read(self, seconds: float) -> bytes | None:
        if _KERNEL.WaitForSingleObject(self._keys, round(seconds * 1000)) == _TIMED_OUT:
            return b""
        if not _KERNEL.ReadConsoleInputW(self._keys, self._records, _MOST_RECORDS, byref(count := c_ulong())):
            return None
        typed = []
        for kind, down, times, key, sign in _RECORD.iter_unpack(self._records.raw[: _RECORD.size * count.value]):
            if kind == _KEY and sign == _NO_SIGN and down and key in _CODES:
                typed.append(_CODES[key] * times)
            # A sign that the keyboard lacks is pasted as Alt and a number, and comes when Alt is let go.
            elif kind == _KEY and sign != _NO_SIGN and (down or key == _ALT):
                typed.append(self._decode(sign * max(1, times)))
        return "".join(typed).encode()

    def show_until_key(self, text: str) -> None:
        before = _mode(self._keys), _mode(self._screen)
        self._set((before[0] & ~_COOKED, before[1]))  # the mouse still selects
        try:
            print(text, end="", flush=True)
            while self.read(1) == b"":
                pass
        finally:
            self.give_back(before)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        _KERNEL.SetConsoleMode(self._screen, (before := _mode(self._screen)) | _XTERM_OUT)
        try:
            yield
        finally:
            _KERNEL.SetConsoleMode(self._screen, before)

    def copy(self, text: str) -> None:
        """Older consoles ignore the terminal's code for the clipboard."""
        data = (text.replace("\n", "\r\n") + "\0").encode("utf-16-le", "replace")
        if not _USER.OpenClipboard(None):
            return
        try:
            if memory := c_void_p(_KERNEL.GlobalAlloc(_MOVABLE, ctypes.c_size_t(len(data)))):
                ctypes.memmove(_KERNEL.GlobalLock(memory), data, len(data))
                _KERNEL.GlobalUnlock(memory)
                _USER.EmptyClipboard()
                if not _USER.SetClipboardData(_UNICODE_TEXT, memory):
                    _KERNEL.GlobalFree(memory)
        finally:
            _USER.CloseClipboard()
