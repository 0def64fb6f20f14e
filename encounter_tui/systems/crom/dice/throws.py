"""The dialogue of every roll: each side commits its dice, then they fall."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from encounter_tui.engine import turns
from encounter_tui.engine.base.orders import Order
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.dice import owing
from encounter_tui.engine.dice.typed import APP, left_to_app, sides_of, words_of
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Number, Word
from encounter_tui.engine.state import Combatant, Frame, Part, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.views.questions import Choice, Lull, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import Fighter
from encounter_tui.systems.crom.figures.gear import dice
from encounter_tui.systems.crom.figures.splits import MOST_DICE

CANCEL = Choice(label="Cancel", line="cancel")


class Dice(Number):
    """A number of dice, or `?` for as many as are put forward."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return (None, 1) if words[0].text == APP else super().read(words, context, last=last)


DICE = Dice("dice", optional=True, high=MOST_DICE)
BURN = Number("burn", after="burn", optional=True, high=MOST_DICE)
ACTION: Traits = {"players": True, "settles": True}


class Unasked(Part, tag="crom.unasked"):
    """The action that has just ended by itself, after which a script's `done` is no mistake."""

    action: int | None = None


class Throw(Frame):
    """The first stake is of the one who acts, and a second is the defender's."""

    verb: ClassVar[str] = "roll"
    """What the one who acts does with their dice."""
    stakes: tuple[Stake, ...]

    def title(self, state: State) -> str:
        raise NotImplementedError

    def resolve(self, step: Step) -> None:
        raise NotImplementedError

    def suggested(self, state: State, stake: Stake) -> int:
        """The dice that Enter commits."""
        return stakes.most(state, stake)

    def verdict(self, state: State) -> str:
        """What the fallen dice come to. With none, the action ends as they fall."""
        return ""

    @property
    def asked(self) -> int | None:
        """The place of the stake that is still to be committed."""
        return next((at for at, stake in enumerate(self.stakes) if not stake.committed), None)

    @property
    def owed(self) -> list[Stake]:
        return [stake for stake in self.stakes if stake.total is None]

    @property
    def rolled(self) -> bool:
        return not self.owed

    @property
    def begun(self) -> bool:
        return any(stake.total is not None and stake.dice for stake in self.stakes)

    @property
    def shares_dice(self) -> bool:
        return True

    def concerns(self, id: str) -> bool:
        return any(stake.who == id for stake in self.stakes)

    def why(self, state: State) -> tuple[str, ...]:
        lines = (
            f"{stake.fighter(state)}: {stake.shown or (stake.describe() if stake.committed else _unsaid(stake))}"
            for stake in self.stakes
        )
        return (*lines, *self.terms(state))

    def terms(self, state: State) -> tuple[str, ...]:
        """The rule by which the dice are judged."""
        return ()

    def with_stake(self, at: int, stake: Stake) -> Self:
        return self.but(stakes=(*self.stakes[:at], stake, *self.stakes[at + 1 :]))

    def staked(self, state: State) -> tuple[str, ...]:
        """Who has put in which dice."""
        return tuple(
            f"{stake.fighter(state)}: {stake.shown or stake.describe()}"
            for stake in self.stakes
            if stake.committed or stake.sure
        )

    def question(self, state: State) -> Question:
        lines = self.staked(state)
        question = Question(title=self.title(state), lines=("; ".join(lines),) if lines else (), choices=(CANCEL,))
        if (at := self.asked) is not None:
            return self._commitment(state, question, at)
        if owed := [stake for stake in self.owed if stake.dice]:
            by_hand = [stake for stake in owed if stake.fighter(state).rolls == "table"]
            typed = by_hand or owed
            whole = " vs ".join(str(stake.dice) for stake in typed)
            question = question.but(
                owner=typed[0].who,
                default=None if by_hand else Choice(label="Roll", line="roll"),
                typed="roll" if typed[0] is owed[0] else "roll ? vs",
                hint=f"{whole} {'face' if whole == '1' else 'faces'}, or a total and its sixes: 14t 1s",
            )
            return orders.rolled(state, owed[0].fighter(state), question) if len(owed) == 1 else question
        done = Choice(label="Go on", line="done", lull=Lull())
        return question.but(lines=(*question.lines, self.verdict(state)), owner=self.stakes[0].who, default=done)

    def _commitment(self, state: State, question: Question, at: int) -> Question:
        stake, verb = self.stakes[at], "defend" if at else "commit"
        who, number = stake.fighter(state), self.suggested(state, stake)
        free = who.private(f" {dice(stakes.most(state, stake), stakes.kind_of(stake.use))} free.")
        choices = (
            *((Choice(label="No defence", line="defend 0", key="d"),) if at and not stake.sure else ()),
            Choice(label="Burn a die", line="burn", key="b", detail="a six, lost until healed"),
            *(
                Choice(
                    label=f"Burn a die of the {held.name}", line=f"burn of {quoted(held.name)}", key="B", id="burn-item"
                )
                for held in who.items
                if held.item.burns
            ),
        )
        if order := orders.of(state, who) if at else None:
            number = as_ordered(order, number)
        default = Choice(label=f"{verb.title()} {dice(number)}", line=f"{verb} {number}")
        return question.but(
            lines=(*question.lines, f"How many dice does {who} {'defend with' if at else self.verb}?{free}"),
            owner=who.id,
            default=orders.obeyed(default) if order else default,
            choices=(*choices, CANCEL),
            typed=verb,
            hint="how many, or 2 burn 1",
        )

    def advance(self, step: Step) -> None:
        if (at := self.asked) is not None:
            step.on_behalf(self.stakes[at].fighter(step.state))
            self.commit(step, at, None)
        elif self.owed:
            for stake in self.owed:
                if stake.dice:
                    step.may_roll_for(stake.fighter(step.state))
            self.roll(step, "", None)
        else:
            self.end(step)

    def commit(self, step: Step, at: int, number: int | None, burn: int = 0) -> None:
        stake = self.stakes[at]
        who = stake.fighter(step.state)
        if number is None:
            number = 0 if burn else self.suggested(step.state, stake)
        if not at and not number + burn + stake.sure:
            stakes.check_free(step, stake, 1)
            raise Refusal("no-dice", f"{who} must {self.verb} or burn at least one die.")
        stake = stakes.commit(step, stake, number, burn)
        if not at:
            step.say(f"{self.title(step.state)}, with {stake.describe()}.", "action")
        elif stake.dice or stake.sure:
            step.say(f"{who} defends with {stake.describe()}.", "dice")
        step.revise(self.with_stake(at, stake)).committed(step)

    def defend(self, step: Step, at: int, numbers: Sequence[int], burn: int = 0) -> None:
        """Commits the defender's dice, or with no numbers those that are put forward."""
        if len(numbers) > 1:
            raise Refusal("extra-argument", "There is one attack to meet, so give one number of dice.")
        self.commit(step, at, next(iter(numbers), None), burn)

    def committed(self, step: Step) -> None:
        """Passes over a question that has only one answer."""
        if (at := self.asked) is not None:
            who = self.stakes[at].fighter(step.state)
            if who.helpless or not (who.able and stakes.most(step.state, self.stakes[at])):
                self.commit(step, at, 0)
        elif len(self.stakes) == 1 and not self.stakes[0].dice:
            self._fall(step, {0: ""})

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        if self.rolled:
            raise Refusal("no-dice-owed", "The dice have fallen. `done` goes on, and `undo` takes them back.")
        groups = self._groups(step, typed, who)
        frame, depth = self, len(step.state.stack)
        while (at := frame.asked) is not None:
            # Typed faces tell how many dice there are. A defender who has said nothing uses none.
            step.on_behalf(frame.stakes[at].fighter(step.state))
            words = words_of(groups.get(at, ""))
            told = bool(words) and words != [APP] and not stakes.is_called(groups[at])
            frame.commit(step, at, len(words) if told else 0 if at and not words else None)
            if len(step.state.stack) < depth:
                return
            frame = step.top(type(self), "")
        frame._fall(step, groups)

    def _groups(self, step: Step, typed: str, who: Combatant | None) -> dict[int, str]:
        """What was typed for each stake that is now to fall."""
        parts = sides_of(typed)
        owed = owing.by(who, {at: stake.who for at, stake in enumerate(self.stakes) if stake.total is None}, "now")
        mine = list(owing.from_seat(step.seat, step.state, owed) or owed)
        if len(parts) > len(owed):
            raise Refusal("dice-count", "Only one side owes dice here. Leave out `vs`.")
        if len(parts) == 1:
            first = next((at for at in mine if self.stakes[at].dice or not self.stakes[at].committed), mine[0])
            return {at: parts[0] if at == first else "" for at in mine}
        # A player's `?` leaves the other side's dice to whoever plays it.
        return {at: part for at, part in zip(owed, parts, strict=True) if at in mine or not left_to_app(part)}

    def _fall(self, step: Step, groups: dict[int, str]) -> None:
        frame = self
        for at, stake in enumerate(self.stakes):
            if stake.total is None and (at in groups or not stake.dice):
                who = stake.fighter(step.state)
                if stake.dice:
                    step.on_behalf(who)
                frame = frame.with_stake(at, stake := stakes.rolled(step, stake, groups.get(at, "")))
                step.say(f"{who}: {stake.shown}.", "dice")
        step.revise(frame)
        if frame.rolled and not frame.verdict(step.state):
            frame.end_unasked(step)

    def end_unasked(self, step: Step) -> None:
        step.put(Unasked(action=step.state.actions))
        self.end(step)

    def end(self, step: Step) -> None:
        self.resolve(step)
        for stake in self.stakes:
            who = stake.fighter(step.state)
            for held in who.items:
                if held.broken:
                    step.say(f"The {held.name} breaks.")
            hits.resized(step, who, items=tuple(held for held in who.items if not held.broken))
            if stake.burnt and not who.out:
                hits.check_fall(step, who)
        step.close()


def as_ordered(order: Order, number: int) -> int:
    return min(number, MOST_DICE if order.limit is None else order.limit) * order.defends


def _unsaid(stake: Stake) -> str:
    return "dice not yet named" + stake.hindrance()


def actor(step: Step) -> Fighter:
    return as_kind(turns.actor(step), Fighter)


def begin(step: Step, frame: Throw, number: int | None, burn: int) -> None:
    """Opens a roll. If no dice were named, it asks how many."""
    if number is None and not burn:
        stakes.check_free(step, frame.stakes[0], 1)
    step.open(frame)
    if number is not None or burn:
        frame.commit(step, 0, number, burn)
