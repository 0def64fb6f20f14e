"""What Enter does for a player who has no GM, and what else is put forward."""

from collections.abc import Sequence
from functools import cached_property

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.no_gm.chair import GO_ON, REST_UP
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.text import for_players
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures import pressing_on
from encounter_tui.procedures.campaigns import Conclusion
from encounter_tui.table.no_gm.standing_in import StandIn, pending


class Unrefereed:
    def __init__(self, guide: Guide, seats: Sequence[Seat]) -> None:
        self._guide, self._state = guide, guide.state
        self._app = StandIn(guide.system, guide.state, guide.shelf, seats, guide.seat)

    def default(self, question: Question | None, *, waited: bool) -> Choice | None:
        if question and question.default:
            return self._advice or question.default
        if question:
            # A question is left with nobody to answer it when a player goes, or the GM gives up the chair.
            return None if waited else self._go_on
        if self._way_on and pressing_on.over(self._state):
            return self._way_on
        if self._pending:
            return self._pending[0]
        return None if self._others_choosing else self._go_on or self._advice

    def choices(self, default: Choice | None) -> tuple[Choice, ...]:
        """While no question is open."""
        decided = self._way_on if self._state.part(Conclusion).reached else None
        advised = self._advice if self._pending else None
        offers = (decided, advised, self._rest, *self._guide.offers(), self._go_on)
        return tuple(each for each in offers if each and each != default)

    def commands(self) -> tuple[Choice, ...]:
        return (self._way_on.but(group="Turns"),) if self._way_on else ()

    @cached_property
    def _advice(self) -> Choice | None:
        """What the tactics would do with this seat's heroes, in the words that the transcript would have."""
        guide, tactics = self._guide, self._guide.system.tactics()
        for line in tactics.advice(self._state, guide.seat.heroes(self._state)) if tactics else ():
            try:
                entries = guide.tried(line).entries
            except Refusal:
                continue
            if line == "end":
                if self._rest and tactics and tactics.would_rest(self._state):
                    return self._rest
                return Choice(label="End turn", line=line, id=line)
            if not (self._state.turn or self._state.stack):
                said = " ".join(for_players(text) for _, text in entries)
                return Choice(label=f"Advised: {said.removesuffix('.')}", line=line, key="*", id="auto")
            said = next((for_players(text) for kind, text in entries if kind == "action"), "")
            return Choice(label=said.removesuffix(".") or line[0].upper() + line[1:].replace('"', ""), line=line)
        return None

    @cached_property
    def _rest(self) -> Choice | None:
        try:
            self._guide.tried(REST_UP)
        except Refusal:
            return None
        return Choice(label="Rest until healed", line=REST_UP, key="r", id="rest")

    @cached_property
    def _pending(self) -> list[Choice]:
        return pending(self._guide)

    @cached_property
    def _way_on(self) -> Choice | None:
        return pressing_on.way_on(self._guide.system, self._state)

    @cached_property
    def _others_choosing(self) -> bool:
        return not self._state.stack and bool(self._app.offered) and not self._pending

    @cached_property
    def _go_on(self) -> Choice | None:
        """If the app waits only to be told."""
        state = self._state
        if (not state.stack and state.acting and state.acting.hero) or not (line := next(self._app.lines(), None)):
            return None
        label = "Next turn" if line.startswith("turn ") else "Go on" + " without the others" * self._others_choosing
        return Choice(label=label, line=GO_ON, key="n", id="next")
