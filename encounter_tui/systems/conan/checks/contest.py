"""A test or a struggle, from its declaration to what comes of it. Each action subclasses `Contest`."""

from functools import partial
from typing import TypeVar

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Event
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.views.questions import Question
from encounter_tui.systems.conan.checks import asking, lapsing, reminders
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import hits, landing, wording
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import telling, typed
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import scored
from encounter_tui.systems.conan.figures import budget, openings, pools
from encounter_tui.systems.conan.figures.things import Ship

K = TypeVar("K", bound="Contest")


class Contest(Standing):
    """Nothing that it does to anyone happens before `finish`, so the dice can be judged again and again.

    To make a new kind, give a subclass a tag, override the hooks of `Standing`, and pass one to `declare`.
    """

    def why(self, state: State) -> tuple[str, ...]:
        if self.blow and self.blow.rolled:
            return (*telling.explained(state, self.efforts)[:-1], *wording.explained(hit_of(state, self.blow)))
        return (*telling.explained(state, self.efforts), *reminders.in_full(self, state))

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

    def foretold(self, question: Question, scratch: Step) -> Question:
        return asking.foretold(self, question, scratch)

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
            who, why = self.actor(step.state), self.thwarted(step.state)
            cannot = f"cannot go on, since {why}" if why else "is out of the fight"
            step.refuse("unable", f"{who} {cannot}, and `done` lets the action lapse.")
        self.but(efforts=typed.filled(step, self.efforts, typed_dice, who)).take_stock(step)

    def take_stock(self, step: Step) -> None:
        """Judges the dice if all are in, and otherwise waits for the rest."""
        complete = self.complete
        frame = self if complete else self.but(efforts=tuple(map(partial(typed.rated, step.state), self.efforts)))
        frame = frame.reviewed(step)
        if (complete or frame.complete) and (step.seat.gm or not frame.opposable(step.state)):
            judge(step, frame)
        else:
            step.revise(frame)

    def judge_anew(self, step: Step, *, tell: bool = True) -> None:
        judge(step, self, tell=tell)

    def damage(self, step: Step, typed_dice: str) -> None:
        if not self.judged:
            raise Refusal("no-dice-owed", "The d20s come first: `roll`.")
        if self.blow is None:
            raise Refusal("no-dice-owed", f"{self.verdict(step.state)} No damage is owed, and `done` finishes.")
        if self.blow.rolled:
            raise Refusal("no-dice-owed", "The damage has been rolled. `done` applies it.")
        self._claim(step)
        step.revise(
            self.but(blow=hits.with_damage(step, self.blow, self.damage_roller(step.state) or TABLE, typed_dice))
        )

    def advance(self, step: Step) -> None:
        if not self.judged and self.abandoned(step.state):
            self._lapse(step)
        elif not self.judged:
            self._roll_unasked(step)
        elif self.blow and not self.blow.rolled:
            if roller := self.damage_roller(step.state):
                step.may_roll_for(roller)
            self.damage(step, "")
        else:
            self._claim(step)
            self.finish(step)

    def _lapse(self, step: Step) -> None:
        who, why = self.actor(step.state), self.thwarted(step.state)
        step.close()
        step.say(f"{who} never finishes it{f': {why}' if why and who.able else ''}.")
        resume(step)

    def _claim(self, step: Step) -> None:
        if self.efforts and not step.seat.gm:
            typed.claim(step, self.efforts[self.winner or 0].leader)

    def _roll_unasked(self, step: Step) -> None:
        efforts: tuple[Effort, ...] = ()
        for effort in self.efforts:
            efforts += (typed.rolled_unasked(step, effort),)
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
        if not step.seat.gm and self.grave():
            if self.referred:
                raise Refusal("not-yours", "The GM closes this test.")
            step.revise(self.but(referred=True))
            return
        state, left = step.state, self.momentum
        absorbed = left and self.absorbed(state)
        if self.efforts and not self.routine:
            step.tell(self.verdict, "result", state)
        step.close()
        if self.blow:
            landing.land(step, self.blow)
        if left and self.winner is not None:
            pools.bank(step, step.state.combatants[self.efforts[self.winner].who], min(self.bankable, left - absorbed))
        if self.won and self.efforts[0].who == state.turn and (self.action or isinstance(state.acting, Ship)):
            budget.note(step, self.actor(state), passed=True)
        step.emit(Finished(frame=self, state=state))
        self.conclude(step, absorbed)
        if step.state.stack:
            resume(step)


class Finished(Event):
    """Its damage has landed."""

    frame: Contest
    state: State
    """As it was before."""


class Strike(Contest, tag="conan.strike"):
    """Damage with no test before it."""

    judged: bool = True


def faced(frame: K) -> K:
    """In a struggle, each leader is the other's other party."""
    if len(frame.efforts) < 2:
        return frame
    pairs = zip(frame.efforts, reversed(frame.efforts), strict=True)
    return frame.but(efforts=tuple(mine.but(other=mine.other or theirs.leader.who) for mine, theirs in pairs))


def interrupt(step: Step) -> None:
    """Has the open test, if any, checked again before its dice are judged."""
    frame = step.state.frame
    if isinstance(frame, Contest) and not frame.judged and frame.excused is None:
        step.revise(frame.but(excused=lapsing.objections(step.state, frame.check)))


def resume(step: Step) -> None:
    """After an interruption the open test lapses, or goes on as things now stand."""
    if not isinstance(frame := step.state.frame, Contest) or frame.judged:
        return
    if frame.abandoned(step.state):
        frame.advance(step)
    elif frame.excused is not None:
        step.revise(frame.resumed(step))


def declare(step: Step, frame: K) -> K:
    if step.state.stack:
        interrupt(step)
    step.say(f"{frame.title}.", "action")
    if frame.efforts:
        openings.lapse(step)
        frame = faced(frame)
        if not frame.upright and step.state.combatants[frame.efforts[0].who].able:
            frame = frame.but(upright=True)
    step.open(frame)
    return frame


def judge(step: Step, frame: K, *, tell: bool = True) -> K:
    """Decides a test or a struggle whose dice are all in, and makes it the open action."""
    state = step.state
    efforts: tuple[Effort, ...] = ()
    for effort in frame.efforts:
        efforts += (scored(state, effort),)
    frame = decide(step, frame, efforts)
    if tell:
        step.recount(_tell, state, efforts)
    return frame


def decide(step: Step, frame: K, efforts: tuple[Effort, ...]) -> K:
    """As `judge`, for efforts that have been scored."""
    state = step.state
    own, theirs, tie = efforts[0].margin, efforts[1].margin if len(efforts) > 1 else None, False
    if theirs is None:
        winner, generated = (None, 0) if own is None else (0, own)
    elif own is None:
        winner, generated = 1, theirs
    elif own != theirs:
        winner, generated = int(own < theirs), abs(own - theirs)
    else:
        heroes = state.combatants[efforts[0].who].hero, state.combatants[efforts[1].who].hero
        tie = heroes[0] != heroes[1]
        winner, generated = heroes.index(not frame.tiebroken) if tie else 0, 0
    same = frame.judged and frame.winner == winner
    frame = frame.but(efforts=efforts, judged=True, winner=winner, generated=generated, tie=tie)
    if frame.spent and (not same or generated < frame.spent):
        step.refuse("already-spent", "Momentum from this test has been spent. `undo` the spend first.")
    return step.revise(frame if same else frame.but(blow=frame.blow_owed(state)))


def _tell(step: Step, state: State, efforts: tuple[Effort, ...]) -> None:
    for effort in efforts:
        step.say(telling.told(state, effort), "dice")
    step.explain(*telling.explained(state, efforts))


def judge_again(step: Step, frame: Contest, *, tell: bool = True) -> None:
    """Makes a changed frame the open action, with a new verdict if it had one."""
    if frame.judged and frame.efforts:
        frame.judge_anew(step, tell=tell)
    else:
        step.revise(frame)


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
