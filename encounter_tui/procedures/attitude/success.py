"""The 3d6 success roll of GURPS, which morale uses in every game."""

from collections.abc import Callable
from itertools import product

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice import ways
from encounter_tui.engine.dice.typed import Callout
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import faces

_WAYS = dict(ways.each(ways.plain(3, 6)))
_TOTAL = Callout("([0-9]{1,4})")


class Thrown(Record):
    """Some d6 added up. There are no faces where only the total was called out."""

    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{faces(self.faces)} = {self.total}" if len(self.faces) > 1 else str(self.total)


def throw(step: Step, roller: Combatant | str, number: int, typed: str = "") -> Thrown:
    """The typed faces, their typed total, or the app's dice."""
    if number > 1 and (called := _TOTAL.read(typed)):
        if not number <= (total := called[0]) <= 6 * number:
            raise Refusal(
                "dice-count",
                f"{number}d6 come to {number} to {6 * number}, not {total}. Type the faces or their total.",
            )
        step.dice_fell = True
        return Thrown(total=total)
    rolled = step.faces(roller, number, 6, typed, f"{number}d6")
    return Thrown(total=sum(rolled), faces=rolled)


class Outcome(Record):
    margin: int
    """0 or more for a success, and below 0 for a failure."""
    critical: bool = False

    @property
    def success(self) -> bool:
        return self.margin >= 0

    def __str__(self) -> str:
        return f"{'critical ' if self.critical else ''}{'success' if self.success else 'failure'} by {abs(self.margin)}"


def outcome(total: int, target: int) -> Outcome:
    if total <= 4 or (total == 5 and target >= 15) or (total == 6 and target >= 16):
        return Outcome(margin=max(0, target - total), critical=True)
    if total <= min(target, 16):
        return Outcome(margin=target - total)
    critical = total == 18 or (total == 17 and target <= 15) or total - target >= 10
    return Outcome(margin=min(-1, target - total), critical=critical)


def share(of: Callable[[int], bool]) -> float:
    """How often 3d6 come to a total that fits."""
    return sum(times for total, times in _WAYS.items() if of(total)) / 216


def chance(of: Callable[[int], bool]) -> str:
    return f"{share(of):.1%}"


def chance_to_beat(target: int, other: int) -> str:
    """How often the first target wins a Quick Contest."""
    pairs = product(_WAYS.items(), repeat=2)
    wins = sum(m * n for (a, m), (b, n) in pairs if outcome(a, target).margin > outcome(b, other).margin)
    return f"{wins / 216**2:.1%}"
