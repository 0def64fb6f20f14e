"""Whose dice a line gives, when an action is owed several rolls."""

from collections.abc import Mapping

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.state import Combatant, State

Owed = Mapping[int, str]
"""The id of whoever owes each roll, by the roll's place in the action."""


def none_owed(who: Combatant, where: str) -> Refusal:
    return Refusal("no-dice-owed", f"{who} owes no dice {where}.")


def by(who: Combatant | None, owed: Owed, where: str) -> Owed:
    """The rolls of the one whom the line names, who must owe some. All of them, if it names nobody."""
    if who is None:
        return owed
    if not (theirs := {at: id for at, id in owed.items() if id == who.id}):
        raise none_owed(who, where)
    return theirs


def from_seat(seat: Seat, state: State, owed: Owed) -> Owed:
    """The rolls that this seat may give."""
    return {at: id for at, id in owed.items() if seat.speaks_for(state, state.combatants[id])}
