"""What Enter does and what else is on offer, for one seat at one moment. Every screen takes these from here."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.core.waiving import NO_REACTION
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures.campaigns import Conclusion
from encounter_tui.table.awaiting import Awaiting
from encounter_tui.table.table import Table

if TYPE_CHECKING:
    from encounter_tui.table.no_gm.offers import Unrefereed


class Offering:
    """Each part is worked out once, and only if it is needed."""

    def __init__(self, table: Table, connected: Sequence[Seat] = ()) -> None:
        """A screen that has just seen who is `connected` says so, which spares a look at each seat's card."""
        self._table, self._connected = table, connected
        self.guide = table.guide()

    @cached_property
    def awaiting(self) -> Awaiting:
        return Awaiting(self.guide, (self._connected or self._table.connected()) if self.guide.state.stack else ())

    @cached_property
    def call(self) -> str:
        """What the table wants of this player, such as `Your turn`, if anything."""
        what = self.awaiting.wanted(self.guide.seat)
        return f"Your {what}" if what else ""

    @cached_property
    def question(self) -> Question | None:
        if (question := self.guide.question()) is None:
            return None
        if (striker := self._lurker) and self._strikes(striker):
            question = question.but(
                lines=(*question.lines, f"{striker.name} strikes from hiding, and players still cannot see who."),
                choices=(self._reveal(striker), *question.choices),
            )
        question = self.awaiting.asked(question)
        if not (question.caution and question.default) or question.default.id == NO_REACTION:
            return question
        about, usual = question.caution.about, question.default
        if no_gm(self.guide.state):
            return question.but(default=None)
        if not self.guide.seat.gm:
            return question.but(default=None, lines=(*question.lines, f"Waiting for the GM to settle the {about}."))
        stands = usual.but(label="Let it stand", detail="the GM tells what goes wrong")
        options = (*question.caution.choices, stands)
        return question.but(default=usual.but(label=f"Settle the {about}", options=options))

    @property
    def looks_on(self) -> bool:
        """This player only waits for the open question. What they may do meanwhile takes its own key, never Enter."""
        seat, seen, question = self.guide.seat, self.guide.seen, self.question
        if seat.gm or not question:
            return False
        if no_gm(self.guide.state) and (question.caution or not question.owner):
            return False  # the players settle what a GM would
        own = question.owner and seat.speaks_for(seen, seen.combatants[question.owner])
        return not own or bool(question.caution or self.awaiting.ahead)

    @property
    def ended(self) -> bool:
        """The campaign is over, so nothing of the fight is put forward. Its commands can still be given."""
        return self.guide.state.part(Conclusion).closed and not self.question

    @cached_property
    def default(self) -> Choice | None:
        """What Enter does."""
        if self.ended:
            return None
        if self._gmless:
            return self._gmless.default(self.question, waited=bool(self.awaiting.waits))
        if self.question:
            return self.question.default
        if offer := next((choice for choice in self._offers if not choice.key), None):
            return offer
        # An Enter that was meant for a question which has closed by itself must start nobody's turn.
        if self._next is None or self._table.went_on:
            return None
        # Nor does a player's Enter begin turns in a scene that has no fight.
        return self._next if self.guide.seat.gm or self.guide.seen.acted or self._table.board().fight else None

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """The open question's other answers, or with none open, the rules' other offers."""
        if self.question:
            return self.question.choices
        if self.ended:
            return ()
        if self._gmless:
            return self._gmless.choices(self.default)
        revealing = [self._reveal(self._lurker)] if self._lurker else []
        starting = [self._next] if self._next and not self.default else []
        if self._next_foe and (foe := self._next_foe.state.acting):
            deeds = self.guide.system.deeds[:1]
            attacks = (each for each in self.commands if each.first and each.id in ("attack", *deeds))
            starting += [each.but(label=f"{each.label} as {foe.name}", detail="") for each in attacks]
        return (*revealing, *starting, *(choice for choice in self._offers if choice is not self.default))

    def repeats(self, choice: Choice) -> bool:
        """Whether an offer is only a key for what Enter does, and so need not be shown beside it."""
        usual = None if self.question else self.default
        return usual is not None and choice.but(label=usual.label, key=usual.key, id=usual.id) == usual

    @cached_property
    def commands(self) -> tuple[Choice, ...]:
        """Between the turns of a round, an action is for the foe who comes next, and starts its turn."""
        now, ahead = self._commands, self._next_foe
        if self._gmless:
            return (*now, *self._gmless.commands())
        if ahead is None:
            return now
        then = {choice.id: choice for choice in ahead.commands() if not choice.blocked}
        return tuple(
            then[each.id].but(first="next") if each.id in then and self._wants_turn(each) else each for each in now
        )

    def _wants_turn(self, command: Choice) -> bool:
        return command.blocked == turns.NOBODYS_TURN or command.id in self.guide.system.deeds

    def typed_ahead(self, line: str) -> tuple[str, str] | None:
        """If a line that is being typed runs on past its answer: that answer, and the keys for the next question."""
        asked = self.question
        found = re.fullmatch(f"{asked.typed} +{asked.ahead}", line) if asked and asked.typed and asked.ahead else None
        return (line[: found.end(1)], found[2]) if found else None

    @cached_property
    def _gmless(self) -> "Unrefereed | None":
        if not (no_gm(self.guide.state) and self.guide.seat.role == "player"):
            return None
        from encounter_tui.table.no_gm.offers import Unrefereed  # a game with a GM does not need it

        return Unrefereed(self.guide, self._table.connected())

    @cached_property
    def _commands(self) -> tuple[Choice, ...]:
        return self.guide.commands()

    @cached_property
    def _offers(self) -> tuple[Choice, ...]:
        return self.guide.offers()

    @cached_property
    def _next(self) -> Choice | None:
        starts = next((choice for choice in self._commands if choice.id == "next" and not choice.blocked), None)
        return starts.but(label="Next turn", detail="") if starts and self.guide.seen.turn is None else None

    @cached_property
    def _next_foe(self) -> Guide | None:
        """The start of the next turn, if it is surely a foe's and opens with nothing to answer."""
        guide, state = self.guide, self.guide.state
        if not guide.seat.gm or state.turn or state.stack or not state.acted:
            return None
        try:
            step = guide.tried("next")
        except Refusal:
            return None
        who = step.state.acting
        if step.dice_fell or step.state.stack or not (who and who.side == "foes"):
            return None
        ahead = Guide(guide.system, step.state, guide.seat, guide.shelf)
        return ahead if all(choice.key and not choice.lull for choice in ahead.offers()) else None

    @property
    def _lurker(self) -> Combatant | None:
        """For the GM, the one acting, if hidden."""
        who = self.guide.state.acting
        return who if who and who.hidden and self.guide.seat.gm else None

    def _strikes(self, who: Combatant) -> bool:
        state = self.guide.state
        parties = [each for each in state.present() if any(frame.concerns(each.id) for frame in state.stack)]
        return who in parties and any(each.side != who.side and not each.hidden for each in parties)

    def _reveal(self, who: Combatant) -> Choice:
        key = self.guide.system.commands["reveal"].key
        return Choice(label=f"Reveal {who.name}", line=f"reveal {who.ref}", key=key, id="reveal")
