"""Exact chances for handfuls of d6."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from encounter_tui.engine.dice import ways
from encounter_tui.engine.text import percent

Outcomes = Mapping[tuple[int, int], int]
"""The number of ways to each total and count of sixes."""
_MOST_SHOWN = 12


@lru_cache(maxsize=64)
def outcomes(rolled: int, sure: int = 0, drop: int = 0) -> Outcomes:
    """For some rolled dice and some that are `sure` sixes, without the `drop` highest of all."""
    found: Counter[tuple[int, int]] = Counter()
    for lucky in range(rolled + 1):
        sixes = max(0, sure + lucky - drop)
        for total, rest in ways.each(ways.less_highest(rolled - lucky, 5, max(0, drop - sure - lucky))):
            found[total + 6 * sixes, sixes] += comb(rolled, lucky) * rest
    return found


def at_least(goal: int, rolled: int, sure: int = 0) -> Fraction:
    return ways.at_least(ways.plain(rolled, 6), goal - 6 * sure)


def wins(mine: Outcomes, theirs: Outcomes, *, ties: bool = False) -> dict[int, Fraction]:
    """The chance of winning with each count of sixes."""
    by_total: Counter[int] = Counter()
    for (total, _), times in theirs.items():
        by_total[total] += times
    beaten, below = {}, 0
    for total in range(max(total for total, _ in mine) + 1):
        beaten[total] = below + by_total[total] * ties
        below += by_total[total]
    won: Counter[int] = Counter()
    for (total, sixes), times in mine.items():
        won[sixes] += times * beaten[total]
    every = sum(mine.values()) * sum(theirs.values())
    return {sixes: Fraction(times, every) for sixes, times in won.items() if times}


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
