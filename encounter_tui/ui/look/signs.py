"""The screen's signs for a terminal that has only ASCII."""

import os
import unicodedata
from functools import cache

from encounter_tui.ui.look.text import cells

_STAND_INS = {
    "-": "─–—−╌",
    "|": "│┃",
    "+": "╭╮╰╯├┤┬┴┼✓±",
    ">": "→▶›▸≥",
    "<": "←‹≤",
    "^": "↑▲",
    "v": "↓▼▾",
    "x": "✗×⚔",
    "#": "█■━",
    ".": "░·□…",
    "*": "●•◆★",
    "o": "○◇",
    "~": "≈",
    "=": "↔═",
    "\\": "╲",
    "/": "╱",
    "X": "╳",
    "'": "‘’",
    '"': "“”",
}
_ASCII = {sign: plain for plain, signs in _STAND_INS.items() for sign in signs}


def ascii_wanted() -> bool:
    """Whether the locale names a character set other than UTF-8, or ENCOUNTER_ASCII is set."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    return bool(os.environ.get("ENCOUNTER_ASCII")) or "utf8" not in locale.casefold().replace("-", "")


@cache
def _stand_in(sign: str) -> str:
    letter = unicodedata.normalize("NFKD", sign)[0]
    return _ASCII.get(sign) or (letter if letter.isascii() else "?") * cells(sign)


def in_ascii(text: str) -> str:
    """Text of the same width, in ASCII."""
    if text.isascii():
        return text
    width = cells(text)
    return "".join(map(_stand_in, text))[:width].ljust(width)


def spelled(text: str) -> str:
    """For prose that is yet to be laid out, where a sign can take more room."""
    return text.replace("→", "->").replace("≥", ">=").replace("≤", "<=").replace("…", "...")
