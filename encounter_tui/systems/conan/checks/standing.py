"""How a test or a struggle stands, and what each kind of action may say about its own."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec import field

from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import lapsing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.dice.terms import own_rows
from encounter_tui.systems.conan.figures.people import Fighter
from encounter_tui.systems.conan.sheet.modifiers import ON_A_BLOW, Modifier, Rows

if TYPE_CHECKING:
    from fractions import Fraction

ALL = 1000
"""For an action that can use any amount of Momentum."""


def spend_key(who: str, name: str) -> str:
    """One of an action's own spends, as `Standing.used` has it."""
    return f"{who}/spend/{name}"


class Provoking(Frame):
    """An action that enemies in Reach of `provoker` may Retaliate against."""

    provoker: str | None = None
    retaliated: tuple[str, ...] = ()


class Standing(Provoking):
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
    excused: tuple[str, ...] | None = None
    """Once it has been interrupted: what stood against it already, by `force` or a ruling, and so cannot end it."""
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
    wards: Rows = ()
    """The GM's rulings on the soak against a blow that is yet to come."""
    used: tuple[str, ...] = ()
    """The abilities taken in it, by the keys that `offering.Use` gives."""
    referred: bool = False
    """Its player has finished with it, and it waits for the GM to close it."""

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

    def grave(self) -> bool:
        """Whether the GM must see how it has turned out, so that a player cannot close it."""
        return any(effort.complications > effort.traded for effort in self.efforts)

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

    def own_spends(self) -> Rows:
        """Momentum spends that only this action has, such as a spell's. `spend NAME` pays for one, and bears it."""
        return ()

    def named_beforehand(self, row: Modifier) -> Self | None:
        """With the Momentum of one of those added to the difficulty, if they are paid for so."""
        return None

    def defending(self, state: State) -> Effort | None:
        """The Defend that its target could still make."""
        return None

    def reviewed(self, step: Step) -> Self:
        """A last look at the dice given so far, before they are judged."""
        return self

    def check(self, step: Step) -> None:
        """Refuses as its declaration now would, apart from what it costs. The step is thrown away."""

    def resumed(self, step: Step) -> Self:
        """As it goes on after an interruption, without the dice of any helper who has fallen meanwhile."""
        return self.but(efforts=tuple(effort.thinned(step.state) for effort in self.efforts))

    # What it has come to

    @property
    def won(self) -> bool:
        return self.winner == 0

    @property
    def momentum(self) -> int:
        """What the winner has left."""
        return self.generated - self.spent if self.generated > self.spent else 0

    @property
    def complete(self) -> bool:
        return self.efforts[0].complete and (len(self.efforts) == 1 or self.efforts[-1].complete)

    @property
    def bankable(self) -> int:
        """Bonus Momentum is spent first, and never banked (house)."""
        bonus = 0 if self.winner is None else self.efforts[self.winner].bonus_momentum
        return min(self.momentum, max(0, self.generated - bonus)) if bonus > 0 else self.momentum

    def blow_owed(self, state: State) -> Blow | None:
        """As `owed`, with the abilities and rulings that bear on it."""
        blow = self.owed(state)
        if blow is None or blow.attacker is None:
            return blow and blow.but(wards=self.wards)
        effort = self.efforts[0]
        rows = blow.rows
        for row in own_rows(state, effort):
            if row.given & ON_A_BLOW:
                rows += (row,)
        return blow.but(how=effort.doing, rows=rows, wards=effort.opposed + self.wards)

    def with_row(self, at: int, row: Modifier) -> Self:
        """With an ability or a ruling for one of its efforts, and for the blow that comes of it."""
        frame = self.with_effort(at, self.efforts[at].with_row(row)) if self.efforts else self
        if at == 0 and self.blow and row.given & ON_A_BLOW and (self.blow.attacker or not self.efforts):
            return frame.but(blow=self.blow.but(rows=(*self.blow.rows, row)))
        return frame

    def with_ward(self, row: Modifier) -> Self:
        """With an ability or a ruling for the target of its blow."""
        return self.but(wards=(*self.wards, row), blow=self.blow and self.blow.but(wards=(*self.blow.wards, row)))

    def passed_by(self, who: Combatant) -> bool:
        return self.winner is not None and self.effort_of(who) == self.winner

    def drawing(self, who: Combatant, cost: int) -> tuple[Self, int]:
        """With as much of a cost paid as this one's own Momentum from the test allows, and how much that is."""
        own = min(cost, self.momentum) if self.passed_by(who) else 0
        return self.but(spent=self.spent + own), own

    def absorbed(self, state: State) -> int:
        most = self.absorbs(state)
        return max(0, min(most, self.momentum - self.kept)) if most else 0

    def actor(self, state: State) -> Fighter:
        return state.combatants[self.efforts[0].who]  # type: ignore[return-value]

    def effort_of(self, who: Combatant) -> int | None:
        for at, effort in enumerate(self.efforts):
            if who.id in (effort.who, effort.leader.who):
                return at
        return None

    def with_effort(self, at: int, effort: Effort) -> Self:
        efforts = list(self.efforts)
        efforts[at] = effort
        return self.but(efforts=tuple(efforts))

    def unread(self, state: State) -> Hand | None:
        """Dice that have fallen, but whose skill has yet to be given."""
        hands = (hand for effort in self.efforts for hand in effort.hands)
        return next((hand for hand in hands if hand.unrated and not hand.skill_in(state)), None)

    def damage_roller(self, state: State) -> Combatant | None:
        return (
            state.combatants[self.efforts[0].leader.who] if self.blow and self.blow.attacker and self.efforts else None
        )

    def abandoned(self, state: State) -> bool:
        """The one who was about to roll has fallen, or an interruption has left the action impossible."""
        fallen = self.upright and not state.combatants[self.efforts[0].who].able
        return not self.judged and (fallen or (self.excused is not None and bool(self.thwarted(state))))

    def thwarted(self, state: State) -> str:
        """Why it could not be declared after its interruption, if so."""
        if self.excused is None:
            return ""
        new = (code for code in lapsing.objections(state, self.check) if code not in self.excused)
        return next((lapsing.REASONS.get(code, lapsing.OTHERWISE) for code in new), "")

    def concerns(self, id: str) -> bool:
        return id == getattr(self, "target", None) or any(
            id in (effort.who, effort.leader.who) for effort in self.efforts
        )
