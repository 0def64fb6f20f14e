"""A test or a struggle, from its declaration to what comes of it. Each action subclasses `Contest`."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from msgspec import field

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.conan.checks import asking
from encounter_tui.systems.conan.damage import blows, landing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls, typed
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.figures import budget, pools
from encounter_tui.systems.conan.figures.people import Fighter
from encounter_tui.systems.conan.figures.things import Ship

if TYPE_CHECKING:
    from fractions import Fraction

K = TypeVar("K", bound="Contest")
ALL = 1000
"""For an action that can use any amount of Momentum."""


class Provoking(Frame):
    """An action that enemies in Reach of `provoker` may Retaliate against."""

    provoker: str | None = None
    retaliated: tuple[str, ...] = ()


class Contest(Provoking):
    """Nothing that it does to anyone happens before `finish`, so the dice can be judged again and again.

    To make a new kind, give a subclass a tag, override the hooks below, and pass one to `declare`.
    """

    banks: ClassVar[bool] = True
    """Whether `bank` may keep Momentum from the action."""
    routine: ClassVar[bool] = False
    """Its dice say all, so it has no verdict in the transcript and no place in a recap."""
    title: str
    efforts: tuple[Effort, ...] = field(default=(), name="sides")
    """The one who tests, and in a struggle the one who opposes."""
    action: bool = False
    """It is someone's action, so helping takes a helper's Standard."""
    upright: bool = False
    """The one who tests was in the fight when it was declared."""
    judged: bool = False
    winner: int | None = None
    tie: bool = False
    tiebroken: bool = False
    generated: int = 0
    """The winner's Momentum, as the struggle leaves it."""
    spent: int = 0
    kept: int = 0
    """Momentum set aside for the pool, which the action would otherwise use."""
    blow: Blow | None = None

    # Hooks

    def owed(self, state: State) -> Blow | None:
        """The damage that follows from the verdict, if any."""
        return None

    def absorbs(self, state: State) -> int:
        """The most Momentum that the action turns into more of its own effect."""
        return 0

    def verdict(self, state: State) -> str:
        """What the dice decided, for the transcript."""
        if len(self.efforts) == 1:
            return f"{self.efforts[0].leader.part or self.actor(state)} {'passes' if self.won else 'fails'}."
        return "Nobody wins." if self.winner is None else f"{state.combatants[self.efforts[self.winner].who]} wins."

    def outlook(self, state: State) -> Iterable[str]:
        """What `conclude` will do, once the dice are judged."""
        return ()

    def conclude(self, step: Step, absorbed: int) -> None:
        """Does what the action does. Its frame has closed, and its damage has landed."""

    def offers(self, state: State) -> Iterable[Choice]:
        """The action's own choices."""
        return ()

    def opposable(self, state: State) -> bool:
        """Whether the GM has a reaction to consider, which a player's roll must wait for."""
        return False

    def reaction(self, state: State) -> tuple[str, Effort] | None:
        """The usual reaction to this, if it is open to anyone, for the odds: its name, and its side."""
        return None

    def chance(self, state: State, efforts: tuple[Effort, ...]) -> "Fraction | None":
        """That the action succeeds, with these sides."""
        from encounter_tui.systems.conan.dice import chances  # not needed for the first paint

        return chances.to_win(state, efforts)

    def reviewed(self, step: Step) -> Self:
        """A last look at the dice given so far, before they are judged."""
        return self

    # What it has come to

    @property
    def won(self) -> bool:
        return self.winner == 0

    @property
    def momentum(self) -> int:
        """What the winner has left."""
        return max(0, self.generated - self.spent)

    @property
    def complete(self) -> bool:
        return self.efforts[0].complete and self.efforts[-1].complete

    def absorbed(self, state: State) -> int:
        return max(0, min(self.absorbs(state), self.momentum - self.kept))

    def actor(self, state: State) -> Fighter:
        return state.get(self.efforts[0].who, Fighter)

    def effort_of(self, who: Combatant) -> int | None:
        for at, effort in enumerate(self.efforts):
            if who.id in (effort.who, effort.leader.who):
                return at
        return None

    def with_effort(self, at: int, effort: Effort) -> Self:
        return self.but(efforts=(*self.efforts[:at], effort, *self.efforts[at + 1 :]))

    def unread(self, state: State) -> Hand | None:
        """Dice that have fallen, but whose skill has yet to be given."""
        hands = (hand for effort in self.efforts for hand in effort.hands)
        return next((hand for hand in hands if hand.unrated and not hand.skill_in(state)), None)

    def damage_roller(self, state: State) -> Combatant | None:
        return (
            state.combatants[self.efforts[0].leader.who] if self.blow and self.blow.attacker and self.efforts else None
        )

    def abandoned(self, state: State) -> bool:
        """A Retaliate or a readied attack has felled the one who was about to roll."""
        return self.upright and not self.judged and not self.actor(state).able

    def concerns(self, id: str) -> bool:
        return id == getattr(self, "target", None) or any(
            id in (effort.who, effort.leader.who) for effort in self.efforts
        )

    def why(self, state: State) -> tuple[str, ...]:
        if self.blow and self.blow.rolled:
            return (*rolls.explained(state, self.efforts)[:-1], *blows.explained(state, self.blow))
        return rolls.explained(state, self.efforts)

    # The dialogue

    @property
    def rolled(self) -> bool:
        return self.judged

    @property
    def begun(self) -> bool:
        return self.judged or any(hand.given for effort in self.efforts for hand in effort.hands)

    @property
    def shares_dice(self) -> bool:
        return True

    def question(self, state: State) -> Question:
        return asking.question(self, state)

    def odds(self, state: State) -> tuple[str, ...]:
        from encounter_tui.systems.conan.checks import odds  # not needed for the first paint

        return odds.lines(self, state)

    def open_odds(self, state: State) -> tuple[str, ...]:
        from encounter_tui.systems.conan.checks import odds

        return odds.for_players(self, state)

    def roll(self, step: Step, typed_dice: str, who: Combatant | None) -> None:
        if self.judged:
            then = "`damage` comes next" if self.blow and not self.blow.rolled else "`done` finishes"
            raise Refusal("no-dice-owed", f"The d20s have fallen: {then}, and `undo` takes them back.")
        if self.abandoned(step.state):
            step.refuse("unable", f"{self.actor(step.state)} is out of the fight, and `done` lets the action lapse.")
        self.but(efforts=typed.filled(step, self.efforts, typed_dice, who)).take_stock(step)

    def take_stock(self, step: Step) -> None:
        """Judges the dice if all are in, and otherwise waits for the rest."""
        complete = self.complete
        frame = (
            self if complete else self.but(efforts=tuple([typed.rated(step.state, effort) for effort in self.efforts]))
        )
        frame = frame.reviewed(step)
        if (complete or frame.complete) and (step.seat.gm or not frame.opposable(step.state)):
            judge(step, frame)
        else:
            step.revise(frame)

    def damage(self, step: Step, typed_dice: str) -> None:
        if not self.judged:
            raise Refusal("no-dice-owed", "The d20s come first: `roll`.")
        if self.blow is None:
            raise Refusal("no-dice-owed", f"{self.verdict(step.state)} No damage is owed, and `done` finishes.")
        if self.blow.rolled:
            raise Refusal("no-dice-owed", "The damage has been rolled. `done` applies it.")
        step.revise(
            self.but(blow=blows.with_damage(step, self.blow, self.damage_roller(step.state) or TABLE, typed_dice))
        )

    def advance(self, step: Step) -> None:
        if self.abandoned(step.state):
            step.close()
            step.say(f"{self.actor(step.state)} never finishes it.")
        elif not self.judged:
            self._roll_unasked(step)
        elif self.blow and not self.blow.rolled:
            if roller := self.damage_roller(step.state):
                step.may_roll_for(roller)
            self.damage(step, "")
        else:
            self.finish(step)

    def _roll_unasked(self, step: Step) -> None:
        efforts = tuple([typed.rolled_unasked(step, effort) for effort in self.efforts])
        if efforts == self.efforts:
            self._check_nothing_owed(step)
        self.but(efforts=efforts).take_stock(step)

    def _check_nothing_owed(self, step: Step) -> None:
        """With no dice left for the app to roll, says what the test is waiting for."""
        if unread := self.unread(step.state):
            raise typed.unknown(step.state, unread)
        owing = [hand for effort in self.efforts for hand in effort.hands if not hand.given]
        if owing and not typed.mine(step, owing[0]):
            raise Refusal("not-yours", f"This waits for the dice of {owing[0].name(step.state)}.")
        if owing:
            step.may_roll_for(step.state.combatants[owing[0].who])
            raise typed.unknown(step.state, owing[0])

    def finish(self, step: Step) -> None:
        state = step.state
        absorbed = self.absorbed(state)
        if self.efforts and not self.routine:
            step.tell(partial(self.verdict, state))
        step.close()
        if self.blow:
            landing.land(step, self.blow)
        if self.winner is not None:
            pools.bank(step, step.state.combatants[self.efforts[self.winner].who], self.momentum - absorbed)
        if self.won and (self.action or isinstance(state.acting, Ship)) and self.efforts[0].who == state.turn:
            budget.mark(step, self.actor(state), budget.PASSED)
        self.conclude(step, absorbed)
        if isinstance(outer := step.state.frame, Contest) and outer.abandoned(step.state):
            outer.advance(step)


class Strike(Contest, tag="conan.strike"):
    """Damage with no test before it."""

    judged: bool = True


def declare(step: Step, frame: K) -> K:
    step.say(f"{frame.title}.", "action")
    if frame.efforts and frame.actor(step.state).able:
        frame = frame.but(upright=True)
    step.open(frame)
    return frame


def judge(step: Step, frame: K, *, tell: bool = True) -> K:
    """Decides a test or a struggle whose dice are all in, and makes it the open action."""
    state = step.state
    efforts = tuple([rolls.scored(state, effort) for effort in frame.efforts])
    passed = [at for at, effort in enumerate(efforts) if effort.passed]
    winner, generated, tie = (passed[0], efforts[passed[0]].momentum, False) if passed else (None, 0, False)
    if len(passed) == 2:
        lead = efforts[0].momentum - efforts[1].momentum
        heroes = [state.combatants[effort.who].hero for effort in efforts]
        tie, generated = not lead and heroes[0] != heroes[1], abs(lead)
        winner = heroes.index(not frame.tiebroken) if tie else int(lead < 0)
    same = frame.judged and frame.winner == winner
    frame = frame.but(efforts=efforts, judged=True, winner=winner, generated=generated, tie=tie)
    if frame.spent and (not same or generated < frame.spent):
        step.refuse("already-spent", "Momentum from this test has been spent. `undo` the spend first.")
    frame = step.revise(frame if same else frame.but(blow=frame.owed(state)))
    if tell:
        for effort in efforts:
            step.tell(partial(rolls.told, state, effort), "dice")
        step.itemise(partial(rolls.explained, state, efforts))
    return frame


def current(step: Step) -> Contest:
    return step.top(Contest, "No test is open. Declare an attack or a test first.")


def before_the_roll(step: Step, frame: K, what: str) -> K:
    """Refuses what comes too late. Under `force`, the verdict is opened again."""
    if not frame.judged:
        return frame
    if not frame.efforts:
        raise Refusal("not-now", f"{what} needs a test, and this is only damage.")
    step.refuse("too-late", f"{what} comes before the roll. `undo` takes the dice back.")
    return frame.but(judged=False, winner=None, generated=0, spent=0, tie=False, blow=None)


def pay_momentum(step: Step, who: Combatant, cost: int, what: str) -> str:
    """Pays from the open test's Momentum if it is this one's, and then from the pool."""
    frame, own = step.state.frame, 0
    if isinstance(frame, Contest) and frame.winner is not None and frame.effort_of(who) == frame.winner:
        own = min(cost, frame.momentum)
        step.revise(frame.but(spent=frame.spent + own))
    paid = [f"{own} Momentum from the test"] if own else []
    return ", ".join([*paid, pools.pay_pool(step, who, cost - own, what)] if cost > own else paid) or "free"
