"""Exact chances for handfuls of d6."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from encounter_tui.engine.text import percent

Outcomes = Mapping[tuple[int, int], int]
"""The number of ways to each total and count of sixes."""
_MOST_SHOWN = 12


@lru_cache(maxsize=1024)
def _totals(number: int, sides: int, drop: int = 0) -> Mapping[int, int]:
    """The ways to each total of some dice without their `drop` highest."""
    if drop >= number:
        return {0: sides**number}
    ways: Counter[int] = Counter()
    if drop and sides:
        for tops in range(number + 1):
            for total, rest in _totals(number - tops, sides - 1, max(0, drop - tops)).items():
                ways[total + sides * max(0, tops - drop)] += comb(number, tops) * rest
    elif sides:
        for total, rest in _totals(number - 1, sides).items():
            for face in range(1, sides + 1):
                ways[total + face] += rest
    return ways


@lru_cache(maxsize=64)
def outcomes(rolled: int, sure: int = 0, drop: int = 0) -> Outcomes:
    """For some rolled dice and some that are `sure` sixes, without the `drop` highest of all."""
    ways: Counter[tuple[int, int]] = Counter()
    for lucky in range(rolled + 1):
        sixes = max(0, sure + lucky - drop)
        for total, rest in _totals(rolled - lucky, 5, max(0, drop - sure - lucky)).items():
            ways[total + 6 * sixes, sixes] += comb(rolled, lucky) * rest
    return ways


def at_least(goal: int, rolled: int, sure: int = 0) -> Fraction:
    return Fraction(sum(ways for total, ways in _totals(rolled, 6).items() if total + 6 * sure >= goal), 6**rolled)


def wins(mine: Outcomes, theirs: Outcomes, *, ties: bool = False) -> dict[int, Fraction]:
    """The chance of winning with each count of sixes."""
    by_total: Counter[int] = Counter()
    for (total, _), ways in theirs.items():
        by_total[total] += ways
    beaten, below = {}, 0
    for total in range(max(total for total, _ in mine) + 1):
        beaten[total] = below + by_total[total] * ties
        below += by_total[total]
    won: Counter[int] = Counter()
    for (total, sixes), ways in mine.items():
        won[sixes] += ways * beaten[total]
    every = sum(mine.values()) * sum(theirs.values())
    return {sixes: Fraction(ways, every) for sixes, ways in won.items() if ways}


def by_dice(numbers: range, chance: Callable[[int], Fraction | int]) -> str:
    """`1: 9%, 2: 44%` and so on, as far as the first that has all but turned the chance round, or else the last."""
    shown: list[str] = []
    settled: tuple[str, ...] = ()
    for number in dict.fromkeys((*numbers[:: max(1, -(-len(numbers) // _MOST_SHOWN))], *numbers[-1:])):
        shown.append(f"{number}: {(text := percent(now := chance(number)))}")
        if text in settled:
            break
        settled = settled or (("0%",) if now > Fraction(99, 100) else ("100%", ">99%", *["0%"] * bool(now)))
    return ", ".join(shown) or "no dice"
