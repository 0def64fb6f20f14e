"""The game as one seat plays it: what it now sees, and the one place where a command is sent."""

import json
from collections.abc import Sequence
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store.saving.file import Damaged
from encounter_tui.table.table import Table
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.pages.page import Notice, Page
from encounter_tui.ui.panes.desk import Desk

HISTORY = {"undo": "undo", "undo-action": "undo action", "redo": "redo", "redo-action": "redo action"}
"""The app's own keys that stand for a command."""
_OUTCOME_LETTERS = 150


class Play:
    def __init__(self, page: Page, table: Table) -> None:
        """`page` is where dialogs open and answers are told."""
        self.page = page
        self.table = table
        self.sight = Sight(table, page.host.settings.keys)
        self._desk = Desk(table, page.host.settings.prose)
        self._desk_shows: Sight | None = None
        self.overflows = False
        """The open question was too long for the dialogue, when that was last drawn."""

    @property
    def desk(self) -> Desk:
        if self._desk_shows is not self.sight:
            self._desk.update(self.sight.board, self.sight.names)
            self._desk_shows = self.sight
        return self._desk

    @property
    def stale_desk(self) -> Desk:
        """As it was last drawn, for what must not pay for bringing it up to date."""
        return self._desk

    def look_again(self, connected: Sequence[Seat] = ()) -> None:
        self.sight = Sight(self.table, self.page.host.settings.keys, connected)

    def submit(self, line: str, moment: str, *, typed: bool = False) -> bool:
        """Runs a command that was meant for that moment. If it is refused, what is open stays open.

        If the moment has passed, that holds only for a line that was `typed`.
        """
        page = self.page
        try:
            answer = self.table.submit(line, question=moment, onward=True)
        except Refusal as refusal:
            self.look_again()
            if isinstance(refusal, Damaged):
                raise  # the app offers the backup
            if refusal.code == "stale" and not typed:
                page.dialogs.clear()
            forced = partial(self.submit, f"force {line}", moment, typed=typed)
            page.warn(refusal.message, forced if refusal.forceable else None)
            return False
        self.look_again()
        page.dialogs.clear()
        self._desk.rest()
        if answer.state is not None:
            page.tell(json.dumps(answer.state, indent=1, ensure_ascii=False), "plain", title=line)
        elif answer.log and not answer.recorded:
            page.tell("\n".join(answer.log), "note", title=line)
        elif answer.outcome:
            page.notice = Notice(_latest(answer.outcome), "note")
        return True

    def run_ahead(self, line: str, moment: str) -> None:
        """Runs a line that has been typed on past its answer, and gives the rest to the question that follows."""
        if (ahead := self.sight.offering.typed_ahead(line)) and self.submit(ahead[0], moment, typed=True):
            for key in ahead[1]:
                if self.sight.question:
                    self.page.press(key)

    def may(self, action: str) -> bool:
        """Whether one of the app's own keys is of any use to this seat."""
        role = self.table.seat.role
        if action in ("update-party", "host"):
            return self.table.viewer.in_charge and not self.table.seat.remote
        return action not in HISTORY or self.table.seat.in_charge or (role == "player" and action.startswith("undo"))


def _latest(sentences: tuple[str, ...]) -> str:
    """As many of the last as fit in two lines of a small screen. The transcript has them all."""
    tails = (" ".join(sentences[at:]) for at in range(len(sentences)))
    return next((tail for tail in tails if len(tail) <= _OUTCOME_LETTERS), sentences[-1])
