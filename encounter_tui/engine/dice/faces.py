"""Where faces come from, and how typed faces and dice expressions are read."""

import re
from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import Protocol

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import words_of
from encounter_tui.engine.text import count

Faces = tuple[int, ...]


class Roll(Record):
    roller: str
    sides: int
    faces: Faces


class Dice(Protocol):
    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        """`key` is the same whenever this roll is made again after an undo."""


class SeededDice:
    """Faces that follow from the key alone, so that undo is no reroll."""

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        return _draw(Random(key), number, sides)


class StreamDice:
    """One quick stream of faces, for fights that are never undone."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        return _draw(self._random, number, sides)


class RecordedDice:
    """The faces that a command had when it was first run. Any further dice are seeded."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._rolls = list(rolls)

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        fresh = SeededDice().roll(key, roller, number, sides)
        for old in self._rolls:
            if (old.roller, old.sides) == (roller, sides):
                self._rolls.remove(old)
                return (old.faces + fresh[len(old.faces) :])[:number]
        return fresh


def _draw(random: Random, number: int, sides: int) -> Faces:
    draw = random.random
    return (floor(draw() * sides) + 1,) if number == 1 else tuple([floor(draw() * sides) + 1 for _ in range(number)])


def read_faces(text: str, sides: int) -> Faces:
    """Faces typed from real dice. On a d100, `00` is 100."""
    typed = []
    for word in words_of(text):
        face = 100 if (word, sides) == ("00", 100) else int(word) if re.fullmatch("[0-9]{1,4}", word) else 0
        if not 1 <= face <= sides:
            raise Refusal("bad-face", f'"{word}" is not a face of a d{sides}, which shows 1 to {sides}.')
        typed.append(face)
    return tuple(typed)


def check_count(typed: Sequence[int], owed: int, whose: object, itemised: str = "") -> None:
    if len(typed) != owed:
        why = f" ({itemised})" if itemised else ""
        raise Refusal("dice-count", f"{whose} rolls {count(owed, 'die', 'dice')}{why}, not {len(typed)}.")


class Term(Record):
    """One part of `2d6+1`: `number` dice of a `die` such as `d6`, or a plain number."""

    sign: int
    number: int
    die: str = ""

    @property
    def sides(self) -> int:
        return int(self.die[1:]) if self.die[1:].isdigit() else 0


_TERM = re.compile(r"([+-]?)([0-9]{0,7})(d[0-9]{1,7}|d%|[a-z]+)?")


def read_expression(text: str, special: Iterable[str] = ()) -> tuple[Term, ...]:
    """`1D20+4`, `d6`, `3`, or with a game's `special` dice, `4cd`."""
    terms = []
    squeezed = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower())
    for part in re.split(r"(?<=.)(?=[+-])", squeezed):
        found = _TERM.fullmatch(re.sub(r"(?<=[0-9]) +(?=[a-z])", "", part))
        sign, number, die = found.groups("") if found else ("", "", "")
        term = Term(sign=-1 if sign == "-" else 1, number=int(number or 1), die=die.replace("d%", "d100"))
        if not (number or die) or (die and not term.sides and die not in special):
            raise Refusal("bad-dice", f'"{text}" is not dice. Write them like 1d20+4 or d6.')
        terms.append(term)
    if sum(term.number for term in terms if term.die) > limits.DICE:
        raise Refusal("too-many", f"One roll may have up to {limits.DICE} dice.")
    if any(term.sides > limits.SIDES for term in terms):
        raise Refusal("too-many", f"A die may have up to {limits.SIDES} sides.")
    return tuple(terms)
