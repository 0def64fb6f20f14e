"""Counting the ways in which dice can fall, for exact odds."""

from functools import lru_cache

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
    return added(pool(die, dice - 1), die) if dice > 0 else (1,)
