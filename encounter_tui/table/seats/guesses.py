"""How fast codes may be tried. Someone else's guessing never keeps a player out, even from the same address."""

from collections.abc import Callable
from time import monotonic

from encounter_tui.table.seats import codes


class Pace:
    """For each key, so many at once, and then one in so many seconds."""

    def __init__(self, at_once: int, seconds: float, longest: float) -> None:
        self._slack = (at_once - 1) * seconds
        self._seconds = seconds
        self._longest = longest
        self._due: dict[str, float] = {}
        """The least recently used comes first."""

    def turn(self, key: str, now: float) -> float | None:
        """The seconds until the next turn, which this takes. None if that is further off than the longest wait."""
        while self._due and self._due[oldest := next(iter(self._due))] < now:
            del self._due[oldest]
        due = max(now, self._due.get(key, now))
        if (wait := max(0, due - now - self._slack)) > self._longest:
            return None
        self._due.pop(key, None)
        self._due[key] = due + self._seconds
        return wait


class Guesses:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._alike = Pace(at_once=20, seconds=1, longest=30)
        self._wrong = Pace(at_once=5, seconds=12, longest=0)

    def turn(self, typed: str) -> float | None:
        """The seconds to wait before this is looked at, or None if it must not be.

        Only tries that begin alike queue together. That bounds the guesses at any one code from everywhere at once,
        and yet only someone who has part of a player's code can make that player wait.
        """
        return self._alike.turn(codes.beginning(typed), self._clock())

    def too_many(self, address: str) -> bool:
        """Counts a wrong code."""
        return self._wrong.turn(address, self._clock()) is None
