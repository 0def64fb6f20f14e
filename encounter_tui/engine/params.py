"""The kinds of argument that a command declares. Each can read itself and list its candidates."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold, fold_key, match
from encounter_tui.engine.state import Combatant, State

if TYPE_CHECKING:
    from encounter_tui.engine.system import System


@dataclass
class Context:
    """What an argument's candidates may depend on: the state as this seat sees it, and earlier arguments."""

    system: System
    state: State
    shelf: Shelf
    args: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Word:
    text: str
    raw: str
    """As typed, with its quotes and the spaces before it."""

    @property
    def bare(self) -> bool:
        return self.text == self.raw.strip()


Offers = Callable[[Context], Iterable[str | tuple[str, str]]]
"""Names for a pick list, each alone or with a detail."""


@dataclass(frozen=True, eq=False, repr=False)
class Param:
    name: str
    """The rule's own parameter. One that was left out is not passed."""
    _: KW_ONLY
    after: str = ""
    """The word that introduces it, such as `with`."""
    optional: bool = False
    ask: bool = False
    """Pick lists ask for it even though it is optional."""
    label: str = ""
    """What the pick list asks."""
    unsaid: str = "As it is"
    """What the pick list calls leaving it out; nothing, if that is not to be offered."""
    offers: Offers | None = None

    @property
    def typed(self) -> bool:
        """Whether anything beyond the candidates may be typed."""
        return True

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        offered = self.offers(context) if self.offers else ()
        return [(offer, "") if isinstance(offer, str) else offer for offer in offered]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        """The value, and how many words it took."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False, repr=False)
class Pick(Param):
    """One of the names that `offers` gives; with `open`, a made-up one too."""

    open: bool = False
    noun: str = ""
    """What a refusal calls one of these, if not by the argument's name."""

    @property
    def typed(self) -> bool:
        return self.open

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(name, name) for name, _ in self.candidates(context)]

    @property
    def what(self) -> str:
        return self.noun or self.name.replace("_", " ")

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        known = self.known(context)
        exact = {fold_key(name) for name, _ in known}
        for taken in range(min(len(words), 8), 1, -1):
            if all(word.bare for word in words[:taken]) and fold_key(_joined(words[:taken])) in exact:
                return match(_joined(words[:taken]), known, self.what), taken
        taken = len(words) if last and all(word.bare for word in words) else 1
        typed = _joined(words[:taken])
        if self.open and fold_key(typed) not in exact:
            return name_of(typed), taken
        return match(typed, known, self.what), taken


@dataclass(frozen=True, eq=False, repr=False)
class Who(Pick):
    """A combatant. `among` narrows the pick list, not what may be typed."""

    among: Callable[[Context], Iterable[Combatant]] | None = None

    @property
    def what(self) -> str:
        return "combatant"

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(who.name, who) for who in context.state.present()]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        people = self.among(context) if self.among else context.state.present()
        return [(who.name, who.zone or "") for who in people if not who.removed]


@dataclass(frozen=True, eq=False, repr=False)
class Where(Pick):
    """A zone's name; with `or_who`, a Combatant may be named instead."""

    or_who: bool = False

    @property
    def what(self) -> str:
        return "zone or combatant" if self.or_who else "zone"

    def known(self, context: Context) -> list[tuple[str, Any]]:
        zones = {fold(name): (name, name) for name in context.state.zones}
        people = context.state.present() if self.or_who else ()
        return [*zones.values(), *((who.name, who) for who in people if fold(who.name) not in zones)]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return super().candidates(context) if self.offers else [(name, "") for name, _ in self.known(context)]


@dataclass(frozen=True, eq=False, repr=False)
class Number(Param):
    """A whole number. `prefix` is a letter that may stand before it, as in `D2`."""

    low: int = 0
    high: int = limits.NUMBER
    prefix: str = ""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        if self.offers or self.high - self.low > 9:
            return super().candidates(context)
        return [(f"{self.prefix}{number}", "") for number in range(self.low, self.high + 1)]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        found = re.fullmatch(f"(?:{self.prefix})?([+-]?[0-9]{{1,9}})", words[0].text, re.IGNORECASE)
        if not found:
            raise Refusal("not-a-number", f'"{words[0].text}" is not a whole number, which {self.name} must be.')
        if not self.low <= (number := int(found[1])) <= self.high:
            raise Refusal("out-of-range", f"The {self.name} must be from {self.low} to {self.high}, not {number}.")
        return number, 1


@dataclass(frozen=True)
class Change:
    """`3` sets a figure; `+3` and `-3` move it."""

    number: int
    relative: bool

    @classmethod
    def read(cls, text: str) -> Change:
        if not re.fullmatch("[+-]?[0-9]{1,6}", text.strip()):
            raise Refusal("not-a-number", f'"{text}" is not a number. Write 3 to set it, or +3 or -3 to move it.')
        return cls(int(text), text.strip()[0] in "+-")

    def of(self, value: int | None) -> int:
        if self.relative and value is None:
            raise Refusal("unknown-stat", "That figure is not known yet, so give it outright, without + or -.")
        return self.number + (value or 0) if self.relative else self.number


@dataclass(frozen=True, eq=False, repr=False)
class Amount(Param):
    """A Change."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return Change.read(words[0].text), 1


@dataclass(frozen=True, eq=False, repr=False)
class Text(Param):
    """The rest of the line, as typed."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return "".join(word.raw for word in words).strip(), len(words)


@dataclass(frozen=True, eq=False, repr=False)
class Name(Param):
    """A new name: every word up to the first `field=value` or number-only argument that follows."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        taken = 1
        while words[0].bare and taken < len(words) and (last or not re.search(r"=|^[0-9]", words[taken].text)):
            taken += 1
        return name_of(_joined(words[:taken])), taken


def one_of(*names: str) -> Offers:
    return lambda _: names


def name_of(text: str) -> str:
    name = " ".join(text.split())
    if not fold(name):
        raise Refusal("bad-name", "A name needs at least one letter, digit or sign.")
    if len(name) > limits.NAME:
        raise Refusal("bad-name", f"A name may have up to {limits.NAME} characters, and this has {len(name)}.")
    return name


def split(line: str) -> list[Word]:
    """Words, in which "double quotes" and a leading 'single' pair hold spaces."""
    return list(_words(line))


@lru_cache(maxsize=256)
def _words(line: str) -> tuple[Word, ...]:
    words = []
    for found in re.finditer(r"""\s*(?:'([^']*)'(?!\S)|((?:"[^"]*"|“[^”]*”|\S)+))""", line):
        text = found[1] if found[1] is not None else re.sub('"([^"]*)"|“([^”]*)”', r"\1\2", found[2])
        words.append(Word(text, found[0]))
    return tuple(words)


def _joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
