"""JSON, read a piece at a time, so that a list or table that is too long is refused before it is in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from encounter_tui.engine.base import limits

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_PIECES = (4_000, 40_000)
"""Values to try at one go: enough for most actors, and then for any."""
_STRIDE = 4096
_DEEPEST = 5
"""As far in as an adventure's walls."""
_LONGEST_WORD = len("-Infinity")


class TooLong(Exception):
    """A list or table has more than `limits.ITEMS` entries."""


def values_in(text: str) -> int:
    """No fewer than there are, told without parsing."""
    return sum(map(text.count, ",{["))


class Scanner:
    """Raises what `json` does, or TooLong."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def next(self) -> str:
        """The next sign, or nothing at the end."""
        self.at = gap.end() if (gap := _SPACE.match(self.text, self.at)) else self.at
        return self.text[self.at : self.at + 1]

    def entries(self) -> Iterator[None]:
        """Stops at each entry of the list or table that begins here, for the caller to read it."""
        closer = "]" if self._take("[{") == "[" else "}"
        if self.next() == closer:
            self.at += 1
            return
        yield
        while self._take("," + closer) == ",":
            yield

    def value(self, depth: int = 0) -> Any:
        first = self.next()
        if first not in ("[", "{"):
            found, self.at = _DECODER.raw_decode(self.text, self.at)
            return found
        if (found := self._at_one_go()) is not None:
            return found
        if depth > _DEEPEST:
            raise RecursionError
        read: list[Any] = []
        for _ in self.entries():
            if len(read) == limits.ITEMS:
                raise TooLong
            read.append(self.value(depth + 1) if first == "[" else (self._key(), self.value(depth + 1)))
        return read if first == "[" else dict(read)

    def _at_one_go(self) -> Any:
        """None if it is too large for that."""
        text, end, values = self.text, self.at, 0
        for most in (0, *_PIECES):
            while values <= most and end < len(text):
                values, end = values + values_in(text[end : end + _STRIDE]), end + _STRIDE
            try:
                found, length = _DECODER.raw_decode(text[self.at : end])
            except json.JSONDecodeError as error:
                cut = error.pos >= len(error.doc) - _LONGEST_WORD or error.msg.startswith("Unterminated")
                if end >= len(text) or not cut:
                    raise json.JSONDecodeError(error.msg, text, self.at + error.pos) from None
            else:
                self.at += length
                return found
        return None

    def _key(self) -> str:
        if self.next() != '"':
            raise json.JSONDecodeError("Expecting property name enclosed in double quotes", self.text, self.at)
        key: str = self.value()
        self._take(":")
        return key

    def _take(self, signs: str) -> str:
        if not (sign := self.next()) or sign not in signs:
            raise json.JSONDecodeError(f"Expecting '{signs[0]}' delimiter", self.text, self.at)
        self.at += 1
        return sign
