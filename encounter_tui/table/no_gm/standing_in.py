"""The app in the GM's stead: after each command it does all that a GM would, up to the players' next choice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from encounter_tui.engine import turns
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Command
from encounter_tui.engine.core.no_gm.chair import GO_ON, REST_UP
from encounter_tui.engine.core.no_gm.stand_in import STAND_IN
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.play import perform
from encounter_tui.engine.preparing.tactics import MOST_ROUNDS
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_players_transcript, gm_only
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.attitude.reaction import holds_off
from encounter_tui.procedures.pressing_on import PRESS_ON, over
from encounter_tui.store.save import Save
from encounter_tui.store.saving.shelves import NotingShelf
from encounter_tui.table import history
from encounter_tui.table.awaiting import Awaiting
from encounter_tui.table.no_gm.resting import Rest
from encounter_tui.table.no_gm.sharing import shared_out
from encounter_tui.table.onward import foregone

_STEPS_A_TURN = 10


def pending(guide: Guide) -> list[Choice]:
    """What the rules put forward for this player's Enter, such as a riposte or splits that are still to be made."""
    offers = (choice for choice in guide.offers() if not choice.key)
    return [choice for choice in offers if choice.asks or guide.tried(choice.line).state != guide.state]


class StandIn:
    """At one moment. `asker` is a seat that has just said to go on, and so has let pass whatever it was offered."""

    def __init__(self, system: System, state: State, shelf: Shelf, seats: Sequence[Seat], asker: Seat | None) -> None:
        self._system, self._state, self._asker = system, state, asker
        self._gm = Guide(system, state, GM, shelf)
        self._players = [Guide(system, state, seat, shelf) for seat in seats if seat.role == "player"]

    def lines(self) -> Iterator[str]:
        """What the app would do, the best first. With none, or if all are refused, the players are to act."""
        state = self._state
        if state.stack:
            yield from self._answers()
        elif state.acting and state.acting.hero:
            if choice := foregone(self._system, state, watched=True):
                yield choice.line
        elif self._asker or not (over(state) or self.offered):
            yield from self._between_actions()

    @cached_property
    def offered(self) -> set[str]:
        return {choice.line for guide in self._players for choice in pending(guide)}

    def _answers(self) -> Iterator[str]:
        state = self._state
        yield f"{STAND_IN} {'play' if state.foes_turn else 'answer'}"
        question = state.question()
        default = question.default
        if Awaiting(self._gm, [guide.seat for guide in self._players]).waits:
            if default and (default.lull or (default.line == "roll" and self._only_dice())):
                yield default.line
            return
        if question.caution:
            yield from (choice.line for choice in question.caution.choices if not choice.asks)
        if state.foes_turn:
            yield f"{STAND_IN} pass"
        if default and not default.asks:
            yield default.line
        if question.typed:
            yield f"{question.typed} ?"
        yield from ("done", "cancel")

    def _only_dice(self) -> bool:
        """Whether no player can do anything but roll."""
        questions = filter(None, (guide.question() for guide in self._players))
        return all(choice.line == "cancel" for question in questions for choice in question.choices)

    def _between_actions(self) -> Iterator[str]:
        state = self._state
        if state.acting and state.foes_turn and self._system.tactics() and not holds_off(state, state.acting):
            yield f"{STAND_IN} play"
            if self._asker:  # or else it has left a hero something to do, such as a free attack
                yield from (f"{STAND_IN} pass", "end")
        elif state.turn:
            yield "end"
        else:
            for offer in self._gm.offers():
                if not (offer.key or offer.asks or offer.form or self._for_players(offer)):
                    yield offer.line
            yield from self._next_turn()

    def _for_players(self, offer: Choice) -> bool:
        return any(offer.line == own.line for guide in self._players for own in guide.offers())

    def _next_turn(self) -> Iterator[str]:
        waiting = turns.waiting(self._system, self._state)
        free = [who for who in waiting if who.hero and self._may_start(who)]
        if len(free) > 1:  # the heroes choose their own order
            yield from (f"turn {who.ref}" for who in free if self._asker and self._asker.speaks_for(self._state, who))
        elif waiting:
            yield from (f"{STAND_IN} next", "next")
        elif self._asker or self._state.acted:
            yield "end-round"

    def _may_start(self, who: Combatant) -> bool:
        for guide in self._players:
            try:
                guide.tried(f"turn {who.ref}")
            except Refusal:
                continue
            return True
        return False


class _Taken(NamedTuple):
    before: State
    line: str
    step: Step
    shelf: NotingShelf


def go_on(
    save: Save, system: System, state: State, shelf: Shelf, connected: Sequence[Seat], after: Command, by: Seat
) -> list[Step]:
    """Takes and saves each step of the app's, in one batch with the latest. The caller holds the write lock."""
    latest = save.step(save.head)
    assert latest
    taken = list(_steps(system, state, shelf, connected, after, by))
    for one, other in pairwise(each.step for each in taken):
        _hide_if_idle(one, other)
    for each in taken:
        history.record(save, each.before, each.step, each.line, latest.batch, read=each.shelf.read)
    return [each.step for each in taken]


def _steps(
    system: System, state: State, shelf: Shelf, connected: Sequence[Seat], after: Command, by: Seat
) -> Iterator[_Taken]:
    last_round, line = state.round + 1, ""
    # The players read a scene's opening in peace, and a note or a free roll starts nobody's turn.
    prompts = after.group == "Turns" and after.name != PRESS_ON
    asker = by if after.name == GO_ON else None
    rest = Rest(system, state) if after.name == REST_UP else None
    for _ in range((limits.CHAINED_COMMANDS + _STEPS_A_TURN * len(state.combatants)) * (MOST_ROUNDS if rest else 1)):
        if rest:
            last_round, asker = state.round + 1, by
        unbegun = state.round == 1 and not state.acted
        if not state.stack and ((after.aside and not line) or (unbegun and not prompts) or state.round > last_round):
            return
        lines = StandIn(system, state, shelf, shared_out(state, connected), asker).lines()
        # The tactics would only try again what could not be finished.
        given_up = line == "cancel" and state.foes_turn and not state.stack
        idle = rest and state.acting and state.acting.hero
        for line in ["end"] if given_up or idle else lines:
            noting = NotingShelf(shelf)
            with suppress(Refusal):
                step = perform(system, state, line, shelf=noting)
                break
        else:
            return
        yield _Taken(state, line, step, noting)
        if rest and rest.broken_by(step):
            rest = asker = None
        if state.turn != step.state.turn or state.turn:
            asker = None
        state = step.state


def _hide_if_idle(begun: Step, played: Step) -> None:
    """Players are not told of a turn in which they see nothing done, as of each who has acted with their group."""
    seen = (kind for kind, text in played.entries if for_players_transcript(text))
    if begun.entries and begun.entries[-1][0] == "turn" and not played.state.turn and next(seen, "round") == "round":
        begun.entries[-1] = "turn", gm_only(begun.entries[-1][1])
