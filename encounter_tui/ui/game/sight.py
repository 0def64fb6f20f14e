"""What one seat sees at one moment. Each part is asked of the table once, and only if it is needed."""

from collections.abc import Sequence
from functools import cached_property

from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.views.pieces import Board
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.table.offers.foremost import in_order
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.table import Table
from encounter_tui.ui.look.names import Names, names_on
from encounter_tui.ui.pages.keys import Keymap


class Sight:
    def __init__(self, table: Table, keys: Keymap, connected: Sequence[Seat] = ()) -> None:
        self._table = table
        self._keys = keys
        self.moment = table.moment
        self.offering = Offering(table, connected)
        self.guide = self.offering.guide
        self.odds: tuple[str, ...] | None = None
        """None until they have been worked out."""

    @cached_property
    def board(self) -> Board:
        return self._table.board()

    @cached_property
    def names(self) -> Names:
        return names_on(self.board)

    @property
    def question(self) -> Question | None:
        return self.offering.question

    @property
    def default(self) -> Choice | None:
        return self.offering.default

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        return self._keys.bound(self.offering.choices)

    @cached_property
    def cancel(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.line == "cancel"), None)

    @cached_property
    def commands(self) -> tuple[Choice, ...]:
        return in_order(self._keys.bound(self.offering.commands))

    @cached_property
    def shadowed(self) -> frozenset[str]:
        """The keys that the choices have taken from the commands."""
        return frozenset(choice.key for choice in self.choices)

    def on_key(self, key: str) -> list[Choice]:
        """What a key means now. A choice shadows a command, and one that can be used shadows one that cannot."""
        if offered := [choice for choice in self.choices if choice.key == key]:
            return offered
        commands = [choice for choice in self.commands if choice.key == key]
        return [choice for choice in commands if not choice.blocked] or commands[:1]
