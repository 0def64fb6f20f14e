"""Where faces come from, and how typed faces are read."""

import re
from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import Protocol

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import words_of
from encounter_tui.engine.text import count

Faces = tuple[int, ...]
_ZEROS = {10: "0", 100: "00"}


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
        return StreamDice(key).roll(key, roller, number, sides)


class StreamDice:
    """One quick stream of faces, for fights that are never undone."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed).random

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        faces: list[int] = []
        while len(faces) < number:
            faces.append(floor(self._random() * sides) + 1)
        return tuple(faces)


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


def read_faces(text: str, sides: int) -> Faces:
    """Faces typed from real dice. On a d100, `00` is 100, and on a d10, `0` is 10."""
    typed = []
    for word in words_of(text):
        face = sides if _ZEROS.get(sides) == word else int(word) if re.fullmatch("[0-9]{1,4}", word) else 0
        if not 1 <= face <= sides:
            raise Refusal("bad-face", f'"{word}" is not a face of a d{sides}, which shows 1 to {sides}.')
        typed.append(face)
    return tuple(typed)


def percentile(text: str) -> str:
    """Two d10s, the tens first, as one d100: `40 3` and `4 3` are 43, and `00 0` is 100. All else is left alone."""
    found = re.fullmatch("([0-9])0? (?:([0-9])|10)", " ".join(words_of(text)))
    return str(int(found[1] + (found[2] or "0")) or 100) if found else text


def check_count(typed: Sequence[int], owed: int, whose: object, itemised: str = "") -> None:
    if len(typed) != owed:
        why = f" ({itemised})" if itemised else ""
        raise Refusal("dice-count", f"{whose} rolls {count(owed, 'die', 'dice')}{why}, not {len(typed)}.")
