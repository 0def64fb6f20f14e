"""A tally as one line, as a report, and as JSON."""

from collections import Counter
from fractions import Fraction
from itertools import zip_longest
from math import ceil, floor
from textwrap import wrap
from typing import Any

from rich.cells import cell_len, set_cell_size

from encounter_tui.engine.preparing.tactics import MOST_ROUNDS
from encounter_tui.engine.text import count, percent
from encounter_tui.prep.simulation.tally import CONFIDENCE, Tally

_MOST_BARS = 10
_COLUMN = 25
"""The width of one histogram. They stand side by side where there is room."""


def _share(tally: Tally, number: int) -> str:
    return percent(Fraction(number, tally.fights))


def _bounds(tally: Tally) -> tuple[int, int]:
    """Rounded outwards."""
    low, high = tally.interval
    return floor(100 * low), ceil(100 * high)


def headline(tally: Tally, before: Tally | None = None) -> str:
    """`before` is the same fight before a change."""
    if not tally.fights:
        return "No fight has been played yet."
    low, high = _bounds(tally)
    was = f", was {_share(before, before.winners['heroes'])}" if before and before.fights else ""
    parts = [f"Heroes win {_share(tally, tally.winners['heroes'])} ({low}-{high}){was}"]
    if 100 * tally.winners["nobody"] >= tally.fights:
        parts.append(f"draws {_share(tally, tally.winners['nobody'])}")
    parts.append(count(round(tally.mean(tally.rounds)), "round"))
    parts += [f"{tally.mean(fights):.1f} {measure.unit}" for measure, fights in tally.measures.items() if measure.unit]
    frailest = max((who for who in tally.cast() if who.hero), key=lambda who: tally.falls[who.id])
    if falls := tally.falls[frailest.id]:
        parts.append(f"{frailest.name} falls {_share(tally, falls)}")
    return " · ".join(parts)


def report(tally: Tally, width: int = 80, ascii: bool = False) -> list[str]:
    if not tally.fights:
        return [headline(tally)]
    width, (low, high), winners = max(_COLUMN, width), _bounds(tally), tally.winners
    played = (
        count(tally.fights, "fight") if tally.fights == tally.wanted else f"{tally.fights} of {tally.wanted} fights"
    )
    draws = f", and {_share(tally, winners['nobody'])} are draws (nobody left, or no end in {MOST_ROUNDS} rounds)"
    opening = (
        f"{tally.scene.title}: {played}, seed {tally.seed}.",
        f"The heroes win {_share(tally, winners['heroes'])} ({low}% to {high}%, at {CONFIDENCE:.0%} confidence). "
        f"The foes win {_share(tally, winners['foes'])}{draws if winners['nobody'] else ''}.",
    )
    lines = [line for text in opening for line in wrap(text, width)]
    lines += ["", *_cast(tally, width), *_histograms(tally, width, "#" if ascii else "█")]
    if unused := tally.unused():
        lines += ["", "Left unused by the tactics"]
        lines += [line for text in unused for line in wrap(text, width, initial_indent="- ", subsequent_indent="  ")]
    return [line.rstrip() for line in lines]


def _cast(tally: Tally, width: int) -> list[str]:
    rows = [("", f"{'falls':>7}{'attacks':>9}{'hits':>6}")]
    for who in tally.cast():
        made, falls = tally.attacks_by(who), tally.falls[who.id]
        hits = percent(Fraction(tally.hits[who.id], made)) if made else ""
        fate = "" if made or falls else tally.tactics.shared_fate(who)
        said = f"  {fate}" if fate else f"{_share(tally, falls):>7}{tally.share(made):>9.1f}{hits:>6}"
        rows.append((who.name, said))
    names = max(4, min(width - 22, max(cell_len(name) for name, _ in rows)))
    return [set_cell_size(name, names) + said for name, said in rows]


def _histograms(tally: Tally, width: int, block: str) -> list[str]:
    titles = (("Rounds", tally.rounds), *((measure.title, fights) for measure, fights in tally.measures.items()))
    columns = [[f"{title}: mean {tally.mean(fights):.1f}", *_bars(tally, fights, block)] for title, fights in titles]
    abreast, lines = max(1, (width + 2) // (_COLUMN + 2)), []
    for first in range(0, len(columns), abreast):
        rows = zip_longest(*columns[first : first + abreast], fillvalue="")
        lines += ["", *("  ".join(cell.ljust(_COLUMN) for cell in row) for row in rows)]
    return lines


def _bars(tally: Tally, fights: Counter[int], block: str) -> list[str]:
    """The rarest high values share the last bar, so that a long tail does not flatten the rest."""
    low, top, tail = min(fights), max(fights), 0
    for value in sorted(fights, reverse=True):
        top, tail = value, tail + fights[value]
        if 50 * tail >= tally.fights:
            break
    span, bars = ceil((top - low + 1) / _MOST_BARS), {}
    for start in range(low, top + 1, span):
        end = max(fights) if start + span > top else start + span - 1
        label = str(start) if end == start else f"{start}+" if end >= start + span else f"{start}-{end}"
        bars[label] = sum(number for value, number in fights.items() if start <= value <= end)
    labels, most = max(map(len, bars)), max(bars.values())
    room = _COLUMN - labels - 6
    return [
        f"{label:>{labels}} {_share(tally, number):>4} {block * round(room * number / most)}"
        for label, number in bars.items()
    ]


def figures(tally: Tally) -> dict[str, Any]:
    """The answer of `simulate --json`, whose keys scripts rely on."""

    def spread(fights: Counter[int]) -> dict[str, Any]:
        bars = [{"value": value, "fights": fights[value]} for value in sorted(fights)]
        return {"mean": round(tally.mean(fights), 4), "histogram": bars}

    low, high = tally.interval
    return {
        "title": tally.scene.title,
        "seed": tally.seed,
        "fights": tally.fights,
        "interrupted": tally.fights < tally.wanted,
        "wins": tally.winners["heroes"],
        "losses": tally.winners["foes"],
        "draws": tally.winners["nobody"],
        "win_chance": round(tally.chance, 4),
        "win_interval": {"low": round(low, 4), "high": round(high, 4), "confidence": CONFIDENCE},
        "combatants": {
            who.name: {
                "side": who.side,
                "falls": tally.falls[who.id],
                "fall_chance": round(tally.share(tally.falls[who.id]), 4),
                "attacks": tally.attacks_by(who),
                "hits": tally.hits[who.id],
            }
            for who in tally.cast()
        },
        "rounds": spread(tally.rounds),
        **{measure.key: spread(fights) for measure, fights in tally.measures.items()},
        "unused": tally.unused(),
    }
