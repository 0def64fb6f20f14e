"""Itemised sums, such as a difficulty with its reasons."""

from collections.abc import Iterable

Reasons = tuple[tuple[str, int], ...]
"""What makes up a figure: each share with its name."""


def total(reasons: Reasons) -> int:
    """Never below 0."""
    # A plain loop, since every test and blow comes here a dozen times.
    found = 0
    for _, number in reasons:
        found += number
    return found if found > 0 else 0


def net(reasons: Iterable[tuple[str, int]]) -> int:
    """What some modifiers come to, which may be below 0."""
    found = 0
    for _, number in reasons:
        found += number
    return found


def itemised(reasons: Reasons) -> str:
    """`base 1, Dazed +1`."""
    return ", ".join(
        f"{reason} {number:+}" if at else f"{reason} {number}" for at, (reason, number) in enumerate(reasons)
    )
