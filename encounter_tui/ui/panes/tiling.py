"""Sharing the screen among the panes, however many there are."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from encounter_tui.ui.panes.pane import MARGIN, Panel

_TWO_COLUMNS = 64
_LEAST_TRANSCRIPT = 10
_MOST_MOVED = 2
_STAYING = 12
_TALL = 20
_GUEST_WIDTH, _GUEST_HEIGHT = 44, 8

Tier = list[tuple[Panel, int]]
"""Panes side by side, each with its width."""
Moved = frozenset[Panel]


class Place(NamedTuple):
    panel: Panel
    x: int
    y: int
    width: int
    height: int
    closed: bool

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


def left_width(width: int) -> int:
    return width if width < _TWO_COLUMNS else min(width * 11 // 20, 100)


def _least(height: int) -> int:
    """The lines that the Transcript keeps."""
    return min(height, max(_LEAST_TRANSCRIPT, height // 2))


def _columns(panels: Sequence[Panel], moved: Moved, width: int) -> tuple[list[Tier], list[Tier]]:
    first, zones, *others, _ = panels
    left = left_width(width)
    kept = _tiers([panel for panel in others if panel not in moved], left)
    return [[(first, left)], [(zones, left)], *kept], _tiers(
        [panel for panel in others if panel in moved], width - left
    )


def to_move(panels: Sequence[Panel], width: int, height: int, before: Moved) -> Moved:
    """Which of the game's own panes go above the Transcript. None changes sides for a small gain."""

    edges = 2 if height >= _TALL else 1  # a small screen's frames need no bottom
    inner = max(1, left_width(width) - MARGIN)
    folding = panels[1].height_wanted(inner, height) - panels[1].height_needed(inner, height)

    def crowding(moved: Moved) -> int:
        """A row out of view counts for more than one taken from the Transcript, and most on Initiative's side."""
        kept, above = (sum(_wanted(tier, height) + edges for tier in each) for each in _columns(panels, moved, width))
        spare = height - _least(height)
        left = max(0, kept - height)
        hidden = 4 * max(0, left - folding) + 2 * min(left, folding) + 3 * max(0, above - spare)
        unframed = 2 * _STAYING * (left > 0 and height >= _TALL)
        return hidden + unframed + min(above, spare) - _STAYING * (moved == before)

    counts = range(_MOST_MOVED + 1 if width >= _TWO_COLUMNS else 1)
    return min((frozenset(moved) for count in counts for moved in combinations(panels[-2:1:-1], count)), key=crowding)


def arrange(panels: Sequence[Panel], moved: Moved, width: int, height: int, focus: Panel | None) -> list[Place]:
    """Initiative and Zones come first, and the Transcript last."""
    kept, above = _columns(panels, moved, width)
    left = left_width(width)
    if left == width:
        return _stack([*kept, [(panels[-1], left)]], 0, height, focus, len(kept))
    places = _stack(kept, 0, height, focus, 1)
    right = [*above, [(panels[-1], width - left)]]
    closed = all(place.closed for place in places)
    return [*places, *_stack(right, left, height, focus, len(above), _least(height), closed)]


def with_guest(places: list[Place], host: Panel, guest: Panel) -> list[Place]:
    """Finds room for one more pane, if much is spare: under the `host`, or else beside a narrow pane."""
    for at, place in enumerate(places):
        if not (at and place.closed and place.height >= _GUEST_HEIGHT):
            continue
        if place.panel is host:
            wanted = host.height_wanted(max(1, place.width - MARGIN), place.height - 2) + 2
            kept = place._replace(height=wanted + wanted % 2)  # in steps, so that the edge seldom moves
            spare = place._replace(panel=guest, y=place.y + kept.height, height=place.height - kept.height)
        else:
            kept = place._replace(width=place.panel.width_wanted() + MARGIN)
            spare = place._replace(panel=guest, x=place.x + kept.width, width=place.width - kept.width)
        if spare.height >= _GUEST_HEIGHT and spare.width >= _GUEST_WIDTH:
            return [*places[:at], kept, spare, *places[at + 1 :]]
    return places


def _tiers(panels: Sequence[Panel], width: int) -> list[Tier]:
    tiers: list[Tier] = []
    for panel in panels:
        wanted = min(width, panel.width_wanted() + MARGIN)
        if tiers and sum(size for _, size in tiers[-1]) + wanted <= width:
            tiers[-1].append((panel, wanted))
        else:
            tiers.append([(panel, wanted)])
    for tier in tiers:
        share, odd = divmod(width - sum(size for _, size in tier), len(tier))
        tier[:] = [(panel, size + share + (at < odd)) for at, (panel, size) in enumerate(tier)]
    return tiers


def _wanted(tier: Tier, most: int) -> int:
    return max(panel.height_wanted(max(1, width - MARGIN), max(1, most)) for panel, width in tier)


def _stack(
    tiers: list[Tier], x: int, height: int, focus: Panel | None, filler: int, least: int = 0, closed: bool = True
) -> list[Place]:
    """A column. Tier `filler` takes what is spare, and asks for only `least` if that is given."""
    filler = min(filler, len(tiers) - 1)
    focused = next((at for at, tier in enumerate(tiers) if any(panel is focus for panel, _ in tier)), None)
    wants = [least - 2 if least and at == filler else _wanted(tier, height) for at, tier in enumerate(tiers)]
    closed = closed and sum(wants) + 2 * len(tiers) <= height
    room = height - len(tiers) * (1 + closed)
    if room < 0:
        # Not even the titles fit, so one pane has it all, and Tab brings the others.
        return _stack([tiers[focused or 0]], x, height, focus, 0) if len(tiers) > 1 else []
    sizes = [0] * len(tiers)
    if least and focused in (None, filler):
        sizes[filler] = max(0, min(least - 1 - closed, room - 2 * (len(tiers) - 1)))
    if focused is not None:
        sizes[focused] = room if least and focused == filler and height < _TALL else min(wants[focused], room)
    while sum(sizes) < room and (short := [at for at in range(len(sizes)) if sizes[at] < wants[at]]):
        at = min(short, key=lambda at: sizes[at] / (2 if at == 0 and not least else 1))
        sizes[at] += 1
    sizes[filler] += room - sum(sizes)
    places, y = [], 0
    for tier, size in zip(tiers, sizes, strict=True):
        at = x
        for panel, width in tier:
            places.append(Place(panel, at, y, width, size + 1 + closed, closed))
            at += width
        y += size + 1 + closed
    return places
