"""What range and numbers do to a Perception roll. Both follow one scale, which repeats at each tenfold."""

from collections.abc import Iterator
from itertools import count


def _scale() -> Iterator[int]:
    for power in count():
        yield from (mark * 10**power for mark in (2, 3, 5, 7, 10, 15))


def range_penalty(yards: int) -> int:
    return -next(steps for steps, mark in enumerate(_scale()) if yards <= mark)


def numbers_bonus(heads: int) -> int:
    """For noticing a side of so many."""
    return -2 if heads < 2 else next(steps for steps, mark in enumerate(_scale()) if heads < mark) - 1
