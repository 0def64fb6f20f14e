"""Telling a paste that the terminal did not mark from keys typed ahead. Keys seldom spell words."""

import re
from collections.abc import Callable

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|.+")
_WORD = re.compile(r"(?<![^\W_])([^\W\d_])(?!\1+\b)[^\W\d_]{2,}")
"""Three letters or more, but not one key held down."""


def lines_of(burst: str) -> list[str]:
    """Each with its Enter."""
    return _LINE.findall(burst)


def is_prose(burst: str, opens_command_line: Callable[[str], bool]) -> bool:
    """Whether it has two lines of several words, which nobody types ahead but as commands."""
    return sum(len(_WORD.findall(line)) >= 3 and not opens_command_line(line[0]) for line in lines_of(burst)) >= 2


def is_text(line: str, starts_typing: Callable[[str], bool]) -> bool:
    """Whether it has words, and no key before them opens a place to type them."""
    word = _WORD.search(line)
    if not word or not (_WORD.search(line, word.end()) or re.match(r":? \S", line[word.end() :])):
        return False
    # The key for a note runs straight into its first word, and other keys may run into it: `nNrain falls`.
    keys = line[: word.start() + 1] + "".join(filter(str.isupper, word[0][1:-2]))
    return not any(map(starts_typing, keys))
