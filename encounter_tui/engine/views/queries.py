"""Making something up from a few pick lists, which play and the builder both follow."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from encounter_tui.engine.base.records import Record, Value

NONE = "none"
"""The value of a key that was asked for and passed over."""
Answers = Mapping[str, str]
"""A file's keys, as answered so far. An empty value is still owed."""


class Answer(Record):
    label: str
    gives: dict[str, str]


class Query(Record):
    title: str
    answers: tuple[Answer, ...] = ()
    typed: str = ""
    """The key that a typed answer goes to, if one may be typed."""


class Listed(Record):
    """An entry of the library, for a pick list."""

    name: str
    about: str = ""
    ranks: int = 0
    """How many ranks to offer. One is written after the name."""


class Maker(Value):
    """How one kind of table is picked from the library, or made up."""

    noun: str
    listing: Callable[[Any], Iterable[Listed]]
    """Takes a Shelf."""
    ask: Callable[[Answers], Query | None] | None = None
    """The next question, or None when it is whole."""


def answered(answers: Answers) -> dict[str, str]:
    return {key: value for key, value in answers.items() if value != NONE}
