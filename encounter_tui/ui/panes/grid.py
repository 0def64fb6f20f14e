"""Placing zones on a grid so that those which are adjacent lie side by side, or corner to corner."""

from functools import lru_cache

Spot = tuple[int, int]
Links = tuple[tuple[int, ...], ...]
"""For each zone, the numbers of those adjacent to it."""

_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_KEPT = 24
_SLANT, _UNDRAWN, _ROW = 2, 12, 3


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


def _cost(one: Spot, other: Spot) -> int:
    if not touching(one, other):
        return _UNDRAWN
    return _SLANT if one[0] != other[0] and one[1] != other[1] else 0
