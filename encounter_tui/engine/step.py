"""One command at work: the state so far, and what to tell the table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Protocol, TypeVar, TypeVarTuple

from encounter_tui.engine import refunds
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.chains import Chain, Endless
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.dice.expressions import Fall, fall, read_expression
from encounter_tui.engine.dice.faces import Dice, Faces, Roll, StreamDice, check_count, percentile, read_faces
from encounter_tui.engine.dice.typed import APP_ONLY, left_to_app, words_of
from encounter_tui.engine.edges.events import Cancelled, Event
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.edges.shelf import EmptyShelf, Shelf
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, Frame, Part, State
from encounter_tui.engine.text import faces as shown_faces
from encounter_tui.engine.text import gm_only

Kind = Literal[
    "scene", "round", "turn", "action", "dice", "result", "cancelled", "note", "secret", "ruling", "standing"
]
"""An `action` declares, `dice` holds all faces and sums, and a `result` says what came of them.

A brief recap leaves out `turn` and `dice`. A `standing` entry is a table row, its cells split by tabs.
"""

C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Frame)
Ts = TypeVarTuple("Ts")
Listeners = Mapping[type[Event], Sequence[tuple[str, Callable[["Step", Any], None]]]]
"""Those who hear a kind of event, each after the key of any part that it waits for."""
TABLE = "table"
"""The roller of dice that are nobody's."""


class Referee(Vocabulary, Protocol):
    """As much of a game as a rule may call on while it runs. `System` explains each part."""

    abbreviations: ClassVar[Sequence[str]]
    foreknown: ClassVar[Sequence[str]]
    tried: ClassVar[Sequence[str]]
    wear: ClassVar[Mapping[str, str]]
    listeners: Listeners

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None: ...
    def upcoming(self, step: Step, waiting: Sequence[Combatant]) -> Combatant: ...
    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None: ...
    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None: ...
    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None: ...
    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None: ...
    def take_away(self, step: Step, who: Combatant, name: str) -> None: ...
    def immunity(self, state: State, who: Combatant, condition: str) -> str: ...
    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]: ...
    def written(self, state: State, who: Combatant) -> StatBlock: ...
    def carry(self, step: Step, old: State) -> None: ...


class Step:
    """Rules read `state` and replace it through these methods. A Refusal throws the whole step away."""

    def __init__(
        self,
        system: Referee,
        state: State,
        dice: Dice,
        *,
        shelf: Shelf | None = None,
        seat: Seat = GM,
        refundable: bool = False,
        unread: bool = False,
    ) -> None:
        """Nobody will read the entries of an `unread` step."""
        self.system = system
        self.state = state
        self.dice = dice
        self.shelf: Shelf = shelf or EmptyShelf()
        self.seat = seat
        self.forced = False
        self.refundable = refundable
        self._unread = unread
        self._streamed = unread and isinstance(dice, StreamDice)
        self.entries: list[tuple[Kind, str]] = []
        self.rolls: list[Roll] = []
        self.dice_fell = False
        self.vouched = False
        self.one_roll: dict[str, int] | None = None
        """While a ruling goes round several, what its dice came to for the first."""
        self._mark = state
        self._opened = False
        self._later: list[Callable[[Step], None]] = []
        self._chain: Chain | None = None

    # Telling the table

    def say(self, text: str, kind: Kind = "result") -> None:
        self.entries.append((kind, gm_only(text) if kind == "secret" else text))

    def tell(self, words: Callable[[*Ts], str], kind: Kind = "result", *about: *Ts, at: int | None = None) -> None:
        """As `say`, for a sentence that takes work to word, as `words(*about)`. `at` puts it before others."""
        if not self._unread:
            self.say(words(*about), kind)
            if at is not None:
                self.entries.insert(at, self.entries.pop())

    def recount(self, telling: Callable[[Step, *Ts], None], *about: *Ts) -> None:
        """As `tell`, for work that only says and explains."""
        if not self._unread:
            telling(self, *about)

    def relabel(self, at: int, kind: Kind) -> None:
        """Makes the entry at that place one of another kind."""
        if not self._unread:
            self.entries[at] = kind, self.entries[at][1]

    def explain(self, *lines: str) -> None:
        """Keeps the itemised sum that `why` shows."""
        self.change(why=lines)

    def refuse(self, code: str, message: str) -> None:
        """A refusal by the rules. Under `force` it is logged, and the caller goes on."""
        if not self.forced:
            raise Refusal(code, message, forceable=True)
        self.say(gm_only(f"The GM overrules this. {message}", "The GM overrules the rules."), "ruling")

    def on_behalf(self, who: Combatant) -> None:
        """Says for whom this command acts. A player's command that never says so is refused."""
        if self.seat is not GM and not self.seat.speaks_for(self.state, who):
            raise Refusal("not-yours", f"That is for whoever plays {who}, or the GM.")
        self.vouched = True

    def _may_answer(self) -> bool:
        """Whether the open question is this seat's."""
        if self.seat.gm:
            return True
        owner = self.state.question().owner
        return bool(owner and self.seat.speaks_for(self.state, self.state.combatants[owner]))

    # Changing the state

    def change(self, **fields: Any) -> None:
        self.state = self.state.but(**fields)

    def fresh(self, who: C) -> C:
        """The combatant as they are now."""
        return self.state.combatants[who.id]  # type: ignore[return-value]

    def update(self, who: C, **fields: Any) -> C:
        """Changes fields of the combatant as they are now, however old `who` is."""
        state = self.state
        everyone = state.combatants.copy()
        everyone[who.id] = changed = everyone[who.id].but(**fields)
        self.state = state.but(combatants=everyone)
        return changed  # type: ignore[return-value]

    def put(self, part: Part) -> None:
        self.state = self.state.with_part(part)

    # Dice

    def roll(self, roller: Combatant | str, number: int, sides: int) -> Faces:
        if number > limits.DICE:
            raise Refusal("too-many", f"That is {number} dice, and one roll may have up to {limits.DICE}.")
        if number <= 0:
            return ()
        id = roller if isinstance(roller, str) else roller.id
        if self._streamed:
            # One stream serves everyone, so nobody's rolls need counting.
            return self.dice.roll("", id, number, sides)
        state = self.state
        made = state.rolls.get(id, 0)
        faces = self.dice.roll(f"{state.seed}/{state.scene}/{id}/{made}", id, number, sides)
        self.state = state.but(rolls={**state.rolls, id: made + 1})
        self.rolls.append(Roll(roller=id, sides=sides, faces=faces))
        self.dice_fell = True
        return faces

    def faces(self, roller: Combatant | str, number: int, sides: int, typed: str = "", why: str = "") -> Faces:
        """The typed faces, checked; or the app's, if nothing or `?` was typed."""
        if left_to_app(typed):
            return self.roll(roller, number, sides)
        self.by_hand()
        faces = read_faces(percentile(typed) if (number, sides) == (1, 100) else typed, sides)
        check_count(faces, number, "The table" if isinstance(roller, str) else roller, why)
        self.dice_fell = True
        return faces

    def by_hand(self, *, over_app: bool = False) -> None:
        """Says that dice are typed or called out, perhaps to reroll the app's. A player's are marked, or refused."""
        if self.seat.gm:
            return
        if self.state.options.get(APP_ONLY):
            raise Refusal("app-dice", "The GM allows the app's dice only. Leave out the result, or type `?`.")
        if over_app:
            raise Refusal("app-dice", "The app rolled those dice, so it rerolls them too. Leave out the new result.")
        if (mark := ("dice", f"Dice typed by {self.seat.called}.")) not in self.entries:
            self.say(mark[1], "dice")

    def total(self, roller: Combatant | str, expression: str, typed: str = "") -> tuple[int, Faces]:
        """The sum of an expression such as `2d6+1`, and its faces, typed or rolled."""
        fell = self.throw(roller, expression, typed)
        return fell.total, fell.faces

    def throw(self, roller: Combatant | str, expression: str, typed: str = "") -> Fall:
        """As `total`, with the working. The faces of dice that explode are typed after those of their own term."""
        special = self.system.special_dice
        terms = read_expression(expression, special)
        if [(term.number, term.sides) for term in terms if term.die] == [(1, 100)]:
            typed = percentile(typed)
        if not (words := [] if typed.strip() == "?" else words_of(typed)):
            return fall(terms, partial(self.roll, roller), special)
        whose, taken = "The table" if isinstance(roller, str) else roller, 0
        if not any(term.explodes for term in terms):
            check_count([0] * len(words), sum(term.number for term in terms if term.die), whose, expression)

        def draw(number: int, sides: int) -> Faces:
            nonlocal taken
            taken += number
            check_count([0] * len(words[:taken]), taken, whose, expression)
            return self.faces(roller, number, sides, " ".join(words[taken - number : taken]))

        fell = fall(terms, draw, special)
        check_count([0] * len(words), taken, whose, expression)
        return fell

    def figure(self, dice: str, whose: Combatant | None = None) -> int:
        """Rolls the dice that a ruling has in place of a number, and says what fell.

        They come to 0 at least, or at most if they are taken away. If they are for one combatant, players read them
        only for a hero.
        """
        if self.one_roll and dice in self.one_roll:
            return self.one_roll[dice]
        fell = self.throw(TABLE, dice)
        added = read_expression(dice, self.system.special_dice)[0].sign > 0
        total = max(0, fell.total) if added else min(0, fell.total)
        if fell.faces:
            said = f"{dice}: {shown_faces(fell.faces)}, for {', '.join((str(total), *fell.remarks))}."
            self.say(whose.private(said) if whose else said, "dice")
        if self.one_roll is not None:
            self.one_roll[dice] = total
        return total

    def may_roll_for(self, who: Combatant) -> None:
        """Guards a default: Enter and `done` never roll for someone who rolls real dice."""
        if who.rolls == "table":
            raise Refusal("table-rolls", f"{who} rolls real dice. Type the result, or `?` for the app's dice.")

    # Actions

    def open(self, frame: Frame) -> None:
        """Starts an action. What this command has paid so far goes on its ledger."""
        if self._opened:
            self.book()
        state = self.state
        self.state = state.but(
            stack=(*state.stack, frame),
            ledgers=(*state.ledgers, ()),
            actions=state.actions + (not state.stack),
        )
        self._opened = True

    def top(self, kind: type[F], otherwise: str) -> F:
        """The open action, which must be of this kind."""
        if (stack := self.state.stack) and isinstance(frame := stack[-1], kind):
            return frame
        raise Refusal("not-now", otherwise)

    def revise(self, frame: F) -> F:
        """Replaces the innermost frame, which keeps its ledger."""
        stack = self.state.stack
        self.state = self.state.but(stack=(*stack[:-1], frame) if len(stack) > 1 else (frame,))
        return frame

    def close(self) -> None:
        """Ends the innermost action. What it did now stands, so call this last."""
        state = self.state
        self.state = self._mark = state.but(stack=state.stack[:-1], ledgers=state.ledgers[:-1])
        self._opened = False

    def cancel(self) -> None:
        self.state = refunds.take_back(self.state)
        self.close()
        self.emit(Cancelled())
        self._mark = self.state

    def call_off(self) -> None:
        """Cancels the innermost action, and says so."""
        self.say(f"Called off, and refunded: {self.state.question().title}.", "cancelled")
        self.cancel()

    def finish(self) -> None:
        """Takes every default until the innermost action, and whatever it opens, has closed.

        A player's stops at a question that is someone else's.
        """
        depth = len(self.state.stack)
        for _ in range(limits.CHAINED_COMMANDS):
            if len(self.state.stack) < depth:
                return
            self.state.stack[-1].advance(self)
            if self.state.stack and not self._may_answer():
                return
        raise Refusal("endless", "This action does not come to an end by itself. Answer it step by step.")

    def settle(self) -> None:
        """Finishes whatever is already rolled, before a new turn or action."""
        vouched = self.vouched
        while frame := self.state.frame:
            question = self.state.question()
            if not frame.rolled:
                raise Refusal("action-open", f"This is still open: {question.title}. Finish it, or `cancel`.")
            if not self._may_answer():
                raise Refusal("not-yours", f"Someone else has yet to finish: {question.title}.")
            self.finish()
            self.catch_up()
        self.vouched = vouched

    def book(self) -> None:
        """Writes the changes since the last booking on the innermost ledger."""
        if self.refundable and self.state.stack:
            self.state = refunds.book(self._mark, self.state)
        self._mark = self.state

    # Consequences

    def emit(self, event: Event) -> None:
        for part, listener in self.system.listeners[type(event)]:
            if not part or part in self.state.parts:
                listener(self, event)

    def later(self, work: Callable[[Step], None]) -> None:
        """Puts off work, such as a trigger or a prompt, until the present rule has finished."""
        self._later.append(work)
        if self._chain:
            self._chain.put_off()

    def goes_round(self, command: str, people: int) -> None:
        """Says that a command is about to be given to each of several."""
        if self._chain:
            self._chain.goes_round(command, people)

    def catch_up(self) -> None:
        """Does the work that was put off, with the GM's authority."""
        if not self._later:
            return
        before = self.seat, self.forced, self.vouched, self.one_roll, self._chain
        chain = self._chain or Chain(len(self.state.combatants))
        self.seat, self.forced, self.one_roll, self._chain = GM, False, None, chain
        try:
            chain.enter()
            while self._later:
                self._later.pop(0)(self)
        finally:
            chain.leave()
            self.seat, self.forced, self.vouched, self.one_roll, self._chain = before

    def attempt(self, work: Callable[[Step], None]) -> Refusal | None:
        """Does work that may be refused without undoing the rest of the step."""
        before = self.state, self._mark, self._opened, len(self.entries), len(self.rolls), len(self._later)
        try:
            work(self)
        except Endless:
            raise
        except Refusal as refusal:
            self.state, self._mark, self._opened, entries, rolls, later = before
            del self.entries[entries:], self.rolls[rolls:], self._later[later:]
            return refusal
        return None
