"""Telling triggers that never end from those that only have much to do, without waiting long to find out."""

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal


class Endless(Refusal):
    """It stops the whole command, however deep in a file's commands it is met."""

    def __init__(self) -> None:
        super().__init__("endless", "The triggers set each other off without end. Give one `once = true`.")


class Chain:
    """What put-off work has set off in its turn. Each thing is counted when it is asked for, and not when it is done.

    What the GM's own command sets off is not counted, however many it concerns.
    """

    def __init__(self, combatants: int) -> None:
        self._works = limits.CHAINED_COMMANDS + limits.CHAINED_EACH * combatants
        self._again = max(combatants, limits.CHAINED_AGAIN // (100 + combatants))
        self._given: set[str] = set()
        self._depth, self._deepest = 0, max(8, limits.CHAINED_ROUNDS * 100 // (100 + max(0, combatants - 30)))

    def put_off(self) -> None:
        self._works -= 1
        if self._works < 0:
            raise Endless

    def goes_round(self, command: str, people: int) -> None:
        """The first time is free."""
        self._again -= people * (command in self._given)
        self._given.add(command)
        if self._again < 0:
            raise Endless

    def enter(self) -> None:
        self._depth += 1
        if self._depth > self._deepest:
            raise Endless

    def leave(self) -> None:
        self._depth -= 1
