"""Placing zones on a grid so that those which are adjacent lie side by side, or corner to corner."""

from collections.abc import Mapping
from functools import lru_cache

Spot = tuple[int, int]
Links = tuple[tuple[int, ...], ...]
"""For each zone, the numbers of those adjacent to it."""

_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_KEPT = 24
_SLANT, _UNDRAWN, _ROW, _SHIFT = 2, 12, 3, 14


def touching(one: Spot, other: Spot) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def _order(links: Links) -> list[int]:
    """Each zone after one of its neighbours, starting from an end."""
    order: list[int] = []
    for start in sorted(range(len(links)), key=lambda zone: len(links[zone]) != 1):
        queue = [] if start in order else [start]
        for zone in queue:
            queue += [other for other in links[zone] if other not in queue]
        order += queue
    return order


def _extent(spots: tuple[Spot, ...], axis: int) -> int:
    return max(spot[axis] for spot in spots) - min(spot[axis] for spot in spots) + 1


@lru_cache(maxsize=64)
def placed(links: Links, columns: int) -> tuple[Spot, ...]:
    """A spot for each zone, found by keeping the best few placings as each is added."""
    order = _order(links)
    best: list[tuple[int, tuple[Spot, ...]]] = [(0, ((0, 0),))]
    for count, zone in enumerate(order[1:], 1):
        known = [at for at in range(count) if order[at] in links[zone]]
        grown = []
        for cost, spots in best:
            near = [spots[at] for at in known]
            for anchors in (near, spots):
                around = dict.fromkeys((x + dx, y + dy) for x, y in anchors for dx, dy in _AROUND)
                free = [spot for spot in around if spot not in spots and _extent((*spots, spot), 0) <= columns]
                if free:
                    break
            grown += [(cost + sum(_cost(spot, other) for other in near), (*spots, spot)) for spot in free]
        best = sorted(grown, key=lambda placing: placing[0] + _ROW * _extent(placing[1], 1))[:_KEPT]
    spots = best[0][1]
    left, top = (min(spot[axis] for spot in spots) for axis in (0, 1))
    return tuple((spots[order.index(zone)][0] - left, spots[order.index(zone)][1] - top) for zone in range(len(links)))


def extended(links: Links, known: Mapping[int, Spot], columns: int) -> tuple[Spot, ...]:
    """A spot for each zone, with those that are `known` left as they lie. Each new one goes by its neighbours."""
    spots = dict(known)
    waiting = [zone for zone in range(len(links)) if zone not in spots]
    while waiting:
        zone = max(waiting, key=lambda zone: any(other in spots for other in links[zone]))
        waiting.remove(zone)
        spots[zone] = _beside(tuple(spots.values()), [spots[other] for other in links[zone] if other in spots], columns)
    every = tuple(spots[zone] for zone in range(len(links)))
    xs, ys = (sorted({spot[axis] for spot in every}) for axis in (0, 1))
    return tuple((xs.index(x), ys.index(y)) for x, y in every)


def _beside(taken: tuple[Spot, ...], near: list[Spot], columns: int) -> Spot:
    wide, tall = (_extent(taken, axis) for axis in (0, 1))
    left, top = (min(spot[axis] for spot in taken) for axis in (0, 1))

    def cost(spot: Spot) -> int:
        wider, taller = _extent((*taken, spot), 0) - wide, _extent((*taken, spot), 1) - tall
        shifts = spot[0] < left or spot[1] < top
        return sum(_cost(spot, other) for other in near) + _ROW * (taller + wider) + _SHIFT * shifts

    around = dict.fromkeys((x + dx, y + dy) for x, y in (*near, *taken) for dx, dy in _AROUND)
    free = (spot for spot in around if spot not in taken and _extent((*taken, spot), 0) <= max(wide, columns))
    return min(free, key=cost)


def _cost(one: Spot, other: Spot) -> int:
    if not touching(one, other):
        return _UNDRAWN
    return _SLANT if one[0] != other[0] and one[1] != other[1] else 0
