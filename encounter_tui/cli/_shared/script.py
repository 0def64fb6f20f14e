"""A script of commands, as any editor saves it, read a line at a time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Vocabulary, Word, find
from encounter_tui.engine.params import Text
from encounter_tui.store.text import decoding

_PROSE = ("text", "meaning", "reason", "plan", "rows")
"""The arguments that are kept in the writer's own words."""


def commands(stream: BufferedIOBase, system: Vocabulary) -> Iterator[tuple[int, str]]:
    """Each with the number of its line, as soon as that line has come."""
    for number, whole in decoding.lines(stream):
        if (line := whole.strip()) and not line.startswith("#"):
            yield number, _uncommented(line, system)


def _uncommented(line: str, system: Vocabulary) -> str:
    """A `#` that stands alone starts a comment, unless it is in quotes or in free text. `Guard #2` is a name."""
    if "#" not in line:
        return line
    try:
        command, words, _ = find(system, line)
    except Refusal:
        return line  # to be refused in its turn
    at = next((at for at, word in enumerate(words) if re.fullmatch("#+", word.raw.strip())), None)
    if at is None or command.lengthy or _ends_in_prose(kept := line[: -_length(words[at:])], system):
        return line
    return kept


def _length(words: Sequence[Word]) -> int:
    return sum(len(word.raw) for word in words)


def _ends_in_prose(line: str, system: Vocabulary) -> bool:
    command, words, _ = find(system, line)
    typed = {"", *(word.text.casefold() for word in words if word.bare)}
    rest = {param.name for param in command.params if isinstance(param, Text) and param.after in typed}
    if "command" in rest and len(words) > 1:  # as in `correct 3 next ; note room # 4`
        with suppress(Refusal):
            return _ends_in_prose(line[-_length(words[1:]) :].rpartition(" ; ")[2], system)
    return command.name == "dice" or not rest.isdisjoint(_PROSE)  # a free roll's last words are its label
