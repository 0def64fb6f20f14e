"""The kinds of argument that a command declares. Each can read itself and list its candidates.

A game imports all that its arguments need from here, so some names of the modules beneath are passed on.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.change import Change as Change
from encounter_tui.engine.base.change import signed
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Context as Context
from encounter_tui.engine.commands import Offers as Offers
from encounter_tui.engine.commands import Param as Param
from encounter_tui.engine.commands import Word as Word
from encounter_tui.engine.commands import split as split
from encounter_tui.engine.dice.expressions import has_dice, read_expression
from encounter_tui.engine.names import fold, fold_key, fold_typed, match
from encounter_tui.engine.names import name_of as name_of
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.views.queries import Answers, Query

C = TypeVar("C", bound=Combatant)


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
        # A made-up name may differ from a known one by a stroke alone.
        folded = fold_key if self.open else fold_typed
        exact = {folded(name) for name, _ in known} if self.open or (len(words) > 1 and words[0].bare) else ()
        for taken in range(min(len(words), 8), 1, -1):
            if all(word.bare for word in words[:taken]) and folded(_joined(words[:taken])) in exact:
                return match(_joined(words[:taken]), known, self.what), taken
        taken = len(words) if last and all(word.bare for word in words) else 1
        typed = _joined(words[:taken])
        if self.open and fold_key(typed) not in exact:
            return name_of(typed), taken
        return match(typed, known, self.what), taken


class Marks(list[C]):
    """What `among` gives where whoever is picked will be attacked. The list then never starts on a friend."""

    def __init__(self, people: Iterable[C], by: Combatant | None) -> None:
        super().__init__(people)
        self.side = by and by.side


@dataclass(frozen=True, eq=False, repr=False)
class Who(Pick):
    """A combatant. `among` narrows the pick list, not what may be typed."""

    among: Callable[[Context], Iterable[Combatant]] | None = None

    @property
    def what(self) -> str:
        return "combatant"

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(who.name, who) for who in context.state.present()]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        """The GM may use an alias too."""
        try:
            return super().read(words, context, last=last)
        except Refusal as refusal:
            masked = {who.alias: who for who in context.state.present() if who.alias}
            if refusal.code == "unknown-name" and masked:
                with suppress(Refusal):
                    alias, taken = Pick(self.name, offers=lambda _: masked).read(words, context, last=last)
                    return masked[alias], taken
            raise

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


class Unrolled(Value):
    """Dice in place of a number. They are rolled as the command is carried out, and its rule is given the result."""

    dice: str
    into: Callable[[int], Any]


def dice_among(words: Sequence[Word], context: Context) -> tuple[str, int] | None:
    """The dice that these words begin with, however they are spaced, and how many words they take."""
    for taken in range(min(len(words), 12), 0, -1):
        if has_dice(text := _joined(words[:taken]).casefold(), context.system.special_dice):
            read_expression(text, context.system.special_dice)
            return text, taken
    return None


@dataclass(frozen=True, eq=False, repr=False)
class Number(Param):
    """A whole number. `prefix` is a letter that may stand before it, as in `D2`."""

    low: int = 0
    high: int = limits.NUMBER
    prefix: str = ""
    dice: bool = False
    """Dice may stand for it. Their total is kept within its bounds."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        if self.offers or self.high - self.low > 9:
            return super().candidates(context)
        return [(f"{self.prefix}{number}", "") for number in range(self.low, self.high + 1)]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if self.dice and (dice := dice_among(words, context)):
            if self.low >= 0 and read_expression(dice[0], context.system.special_dice)[0].sign < 0:
                raise Refusal("out-of-range", f"The {self.name} must be from {self.low} to {self.high}, not {dice[0]}.")
            return Unrolled(dice[0], lambda total: max(self.low, min(total, self.high))), dice[1]
        found = re.fullmatch(f"(?:{self.prefix})?([+-]?[0-9]{{1,9}})", signed(words[0].text), re.IGNORECASE)
        if not found:
            raise Refusal("not-a-number", f'"{words[0].text}" is not a whole number, which {self.name} must be.')
        if not self.low <= (number := int(found[1])) <= self.high:
            raise Refusal("out-of-range", f"The {self.name} must be from {self.low} to {self.high}, not {number}.")
        return number, 1


class Amount(Param):
    """A Change, whose figure may be dice: `+1d6`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if dice := dice_among(words, context):
            return Unrolled(dice[0], partial(Change.rolled, dice[0])), dice[1]
        return Change.read(words[0].text), 1


class Text(Param):
    """The rest of the line, as typed."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return "".join(word.raw for word in words).strip(), len(words)

    def shown(self, name: str, detail: str, context: Context) -> tuple[str, str]:
        return (detail, name) if detail else (name, detail)


class Leading(Text):
    """Text after which its `query` may have more to ask."""


class Name(Param):
    """A new name: every word up to the first `field=value` or number-only argument that follows."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        taken = 1
        while words[0].bare and taken < len(words) and (last or not re.search(r"=|^[0-9]", words[taken].text)):
            taken += 1
        return name_of(_joined(words[:taken])), taken


@dataclass(frozen=True, eq=False, repr=False)
class Titled(Pick):
    """A name as it was typed, on the list or not: every word up to the first FIELD=VALUE."""

    open: bool = True

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        taken = next((at for at, word in enumerate(words) if re.match(r"\s*[\w-]+=", word.raw)), len(words))
        if not taken:
            raise Refusal("missing-argument", f"A name must come before {words[0].text}.")
        return name_of(" ".join(word.text for word in words[:taken])), taken


@dataclass(frozen=True, eq=False, repr=False)
class Fields(Param):
    """The rest of the line as FIELD=VALUE pairs. Pick lists ask for them one by one, as `asking` says.

    A value runs on to the next field, so it needs no quotes.
    """

    asking: Callable[[Context, Answers], Query | None] = lambda context, answers: None

    def query(self, context: Context) -> Query | None:
        return self.asking(context, context.args.get(self.name, {}))

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        fields: dict[str, str] = {}
        key = ""
        for word in words:
            if found := re.match(r"\s*([\w-]+)=", word.raw):
                key = found[1].casefold().replace("-", "_")
                if any(value for other, value in fields.items() if fold_key(other) == fold_key(key)):
                    raise Refusal("bad-field", f'"{found[1]}" is given twice. Keep one.')
                fields[key] = word.text.partition("=")[2]
            elif key:
                fields[key] = f"{fields[key]} {word.text}".strip()
            else:
                raise Refusal("bad-field", f'"{word.text}" is not FIELD=VALUE.')
        return fields, len(words)


def one_of(*names: str) -> Offers:
    return lambda _: names


def _joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
