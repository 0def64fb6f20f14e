"""Counting the ways in which dice can fall, for exact odds."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb

from encounter_tui.engine.dice.expressions import Term

Ways = tuple[int, ...]
"""How many ways there are to get 0, 1, 2 and so on."""


def added(one: Ways, other: Ways) -> Ways:
    ways = [0] * (len(one) + len(other) - 1)
    for first, these in enumerate(one):
        for second, those in enumerate(other, first):
            ways[second] += these * those
    return tuple(ways)


@lru_cache(maxsize=512)
def pool(die: Ways, dice: int) -> Ways:
    return added(die, pool(die, dice - 1)) if dice > 0 else (1,)


def plain(number: int, sides: int) -> Ways:
    """Of the total of some ordinary dice."""
    return pool((0, *[1] * sides), number)


@lru_cache(maxsize=1024)
def less_highest(number: int, sides: int, drop: int) -> Ways:
    """Of the total of some ordinary dice, without the `drop` highest."""
    if drop >= number:
        return (sides**number,)
    if not (drop and sides):
        return plain(number, sides)
    ways = [0] * (sides * (number - drop) + 1)
    # So many dice show the top face, and the rest are as dice of one side fewer.
    for tops in range(number + 1):
        for total, rest in each(less_highest(number - tops, sides - 1, max(0, drop - tops))):
            ways[total + sides * max(0, tops - drop)] += comb(number, tops) * rest
    return tuple(ways)


def each(ways: Ways) -> Iterator[tuple[int, int]]:
    """Every result that can come up, with its ways."""
    return ((result, times) for result, times in enumerate(ways) if times)


def at_least(ways: Ways, goal: int) -> Fraction:
    return Fraction(sum(ways[max(0, goal) :]), sum(ways))


def chances(terms: Iterable[Term]) -> dict[int, Fraction]:
    """Of each total of an expression such as `2d6-1d4+1`, which may be below 0."""
    ways: Ways = (1,)
    shift = 0
    for term in terms:
        if not term.die:
            shift += term.sign * term.number
            continue
        ways = added(ways, plain(term.number, term.sides))
        if term.sign < 0:
            # Taking away a d4 is the same as adding one and taking away 5.
            shift -= term.number * (term.sides + 1)
    every = sum(ways)
    return {total + shift: Fraction(times, every) for total, times in each(ways)}
