"""The open action of a group's test. Each member has an effort of their own, and nothing lands until it closes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.rulings import condition
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.typed import APP
from encounter_tui.engine.play import run_line
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.text import count, listed, titled
from encounter_tui.engine.views.questions import Question
from encounter_tui.systems.conan.checks import choosing, offering
from encounter_tui.systems.conan.checks.contest import Contest, Finished
from encounter_tui.systems.conan.checks.offering import Use
from encounter_tui.systems.conan.damage import blows, harm, hits, landing, wording
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import telling, typed
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import scored
from encounter_tui.systems.conan.figures import bearing, pools
from encounter_tui.systems.conan.figures.people import BODY, MIND, Person
from encounter_tui.systems.conan.groups.stakes import Stakes
from encounter_tui.systems.conan.sheet.modifiers import Modifier, Rows
from encounter_tui.systems.conan.sheet.weapons import Weapon

_CALLED = r"[0-9]{1,2} ?s(?:[ ,]*[0-9]{1,2} ?c)?"
_SAYS = ("sacrifice", "avoid stun", "avoid knockdown")


class GroupTest(Contest, tag="conan.group-test"):
    """`winner` is whoever passed best, and so spends unless another is named. `blow` is the one now in view."""

    banks: ClassVar[bool] = False
    skill: str
    difficulty: int
    stakes: Stakes = Stakes()
    drawn: dict[str, int] = {}
    """The Momentum that each has spent of their own."""
    rulings: dict[str, Rows] = {}
    """The GM's word on each one's blow."""
    fall: Blow | None = None
    """The one roll of damage that serves for all who fail (house)."""
    blows: tuple[Blow, ...] = ()
    waiting: tuple[str, ...] = ()
    """Those who have a say about their blow, and have yet to have it."""

    @property
    def complete(self) -> bool:
        return all(effort.complete for effort in self.efforts)

    @property
    def begun(self) -> bool:
        return True  # it is the GM's call, so no player may cancel it

    @property
    def every_blow(self) -> tuple[Blow, ...]:
        return tuple(self.blow if self.blow and self.blow.target == each.target else each for each in self.blows)

    def members(self, state: State) -> list[Effort]:
        return [effort for effort in self.efforts if not state.combatants[effort.who].removed]

    def failed(self, state: State) -> list[Effort]:
        return [effort for effort in self.members(state) if self.judged and not effort.passed]

    def owing(self, state: State) -> list[Effort]:
        """Those with real dice come first."""
        owing = (effort for effort in self.members(state) if not all(hand.given for hand in effort.hands))
        return sorted(owing, key=lambda effort: state.combatants[effort.who].rolls == "app")

    def left(self, effort: Effort) -> int:
        return max(0, effort.momentum - self.drawn.get(effort.who, 0)) if self.judged else 0

    def passed_by(self, who: Combatant) -> bool:
        return self.judged and (at := self.effort_of(who)) is not None and self.efforts[at].passed

    def drawing(self, who: Combatant, cost: int) -> tuple[Self, int]:
        own = 0 if (at := self.effort_of(who)) is None else min(cost, self.left(self.efforts[at]))
        return self.but(drawn={**self.drawn, who.id: self.drawn.get(who.id, 0) + own}) if own else self, own

    def concerns(self, id: str) -> bool:
        return all(effort.who == id for effort in self.efforts)

    def question(self, state: State) -> Question:
        from encounter_tui.systems.conan.groups import asking  # not needed for the first paint

        return asking.question(self, state)

    def odds(self, state: State) -> tuple[str, ...]:
        from encounter_tui.systems.conan.groups import asking

        return asking.odds(self, state, self.owing(state))

    def open_odds(self, state: State) -> tuple[str, ...]:
        from encounter_tui.systems.conan.groups import asking

        heroes = (each for each in self.owing(state) if all(state.combatants[hand.who].hero for hand in each.hands))
        return asking.odds(self, state, list(heroes))

    def why(self, state: State) -> tuple[str, ...]:
        if self.blow and self.stakes.hurts:
            return (f"For {state.combatants[self.blow.target]}:", *wording.explained(hit_of(state, self.blow)))
        return Contest.why(self.but(blow=None), state)

    # The d20s

    def roll(self, step: Step, typed_dice: str, who: Combatant | None) -> None:
        if self.judged:
            raise Refusal("no-dice-owed", "Everyone has rolled. `done` finishes, and `undo` takes the last dice back.")
        if re.search(r"\bvs\b", typed_dice, re.IGNORECASE):
            raise Refusal("dice-count", "Nobody opposes a group's test. Say whose dice they are: `roll 2s for WHO`.")
        frame, text = self, typed_dice.strip() or APP
        if who:
            self.but(efforts=typed.filled(step, self.efforts, text, who)).take_stock(step)
            return
        owing = [each for each in self.owing(step.state) if any(typed.mine(step, hand) for hand in each.hands)]
        if not owing:
            raise Refusal("not-yours", "The dice still owed are someone else's.")
        several = re.fullmatch(rf"(?:{_CALLED}[ ,]*)+", text, re.IGNORECASE)
        texts = [APP] * len(owing) if text == APP else re.findall(_CALLED, text, re.IGNORECASE) if several else [text]
        if len(texts) > len(owing):
            raise Refusal("dice-count", f"That is {len(texts)} results, and the test waits for {len(owing)}.")
        for effort, each in zip(owing, texts, strict=False):
            frame = frame.with_effort(self.efforts.index(effort), typed.filled(step, (effort,), each, None)[0])
        frame.take_stock(step)

    def take_stock(self, step: Step) -> None:
        frame = self.but(efforts=tuple(typed.rated(step.state, effort) for effort in self.members(step.state)))
        if frame.complete:
            frame.judge_anew(step)
        else:
            step.revise(frame)

    def judge_anew(self, step: Step, *, tell: bool = True) -> None:
        state = step.state
        efforts = tuple(scored(state, effort) for effort in self.efforts)
        if any(effort.momentum < self.drawn.get(effort.who, 0) for effort in efforts):
            step.refuse("already-spent", "Momentum from this test has been spent. `undo` the spend first.")
        passed = [at for at, effort in enumerate(efforts) if effort.passed]
        best = max(passed, key=lambda at: (state.combatants[efforts[at].who].hero, efforts[at].momentum), default=None)
        frame = self.but(efforts=efforts, judged=True, winner=best, generated=sum(each.momentum for each in efforts))
        was = state.frame.efforts if isinstance(state.frame, GroupTest) and state.frame.judged else ()
        for effort in efforts if tell else ():
            if effort not in was:
                step.tell(telling.told, "dice", state, effort)
        step.recount(lambda step: step.explain(*telling.explained(state, efforts)))
        step.revise(frame.dealt(step) if frame.fall else frame)

    def advance(self, step: Step) -> None:
        if not self.judged:
            efforts = tuple(typed.rolled_unasked(step, effort) for effort in self.members(step.state))
            if efforts == self.efforts:
                self._check_nothing_owed(step)
            self.but(efforts=efforts).take_stock(step)
        elif self.waiting:
            step.on_behalf(step.state.combatants[self.waiting[0]])
            self.but(waiting=self.waiting[1:])._go_on(step)
        elif not step.seat.gm:
            raise Refusal("not-yours", "The GM finishes a group's test.")
        elif self.fall or not self.failed(step.state):
            self.finish(step)
        elif self.stakes.dice:
            self.damage(step, "")
        else:
            self.but(fall=self._blow(self.efforts[0].who).but(called=(self.stakes.flat, 0))).dealt(step)._go_on(step)

    def _go_on(self, step: Step) -> None:
        frame = step.revise(self.turned_to(self.waiting[0]) if self.waiting else self)
        if step.seat.gm and not frame.waiting:
            frame.finish(step)

    # What befalls those who fail

    def _blow(self, target: str) -> Blow:
        stakes = self.stakes
        kind = "melee" if stakes.kind == "physical" else "threaten"
        weapon = Weapon(name=titled(self.skill), damage=stakes.dice, qualities=stakes.qualities).but(kind=kind)
        flat = (Modifier(name="flat", damage=stakes.flat),) if stakes.flat and stakes.dice else ()
        return Blow(target=target, weapon=weapon, rows=flat, wards=self.rulings.get(target, ()))

    def ruled(self, row: Modifier, only: str | None) -> Self:
        """With a ruling on one member's blow, or on everyone's."""
        ids = [only] if only else [effort.who for effort in self.efforts]
        every = (blow.but(wards=(*blow.wards, row)) if blow.target in ids else blow for blow in self.every_blow)
        rulings = {**self.rulings, **{id: (*self.rulings.get(id, ()), row) for id in ids}}
        frame = self.but(rulings=rulings, blows=tuple(every), blow=None)
        return frame.turned_to(self.blow.target) if self.blow else frame

    def damage(self, step: Step, typed_dice: str) -> None:
        if not self.judged:
            raise Refusal("no-dice-owed", "The d20s come first: `roll`.")
        if self.fall or not (self.stakes.dice and (failed := self.failed(step.state))):
            raise Refusal("no-dice-owed", "No damage dice are owed, and `done` finishes.")
        fall = self._blow(failed[0].who)
        if called := blows.read_called(typed_dice):
            fall = fall.but(called=called)
        else:
            fall = fall.but(faces=step.faces(TABLE, self.damage_dice(step.state), 6, typed_dice, "once for all"))
        step.revise(self.but(fall=fall).dealt(step))

    def damage_dice(self, state: State) -> int:
        """One whose ability takes dice off counts only the first of them."""
        return max(total(hit_of(state, self._blow(effort.who)).dice) for effort in self.failed(state))

    def dealt(self, step: Step) -> Self:
        """With a blow for each who fails. One who had a blow already keeps it."""
        assert self.fall
        state, had = step.state, {blow.target: blow for blow in self.every_blow}
        dealt, waiting = list[Blow](), list[str]()
        for id in (effort.who for effort in self.failed(state)):
            if (blow := had.get(id)) is None:
                blow = self._blow(id)
                faces = self.fall.faces and self.fall.faces[: max(0, total(hit_of(state, blow).dice))]
                blow = blow.but(faces=faces, called=self.fall.called)
                blow = hits.placed(step, blow) if self.stakes.hurts else blow
            dealt.append(blow)
            waiting += [id] if (id in self.waiting if id in had else self.but(blow=blow)._has_a_say(step)) else []
        frame = self.but(blows=tuple(dealt), waiting=tuple(waiting), blow=None)
        return frame.turned_to((*waiting, dealt[0].target)[0]) if dealt else frame

    def turned_to(self, id: str) -> Self:
        every = self.every_blow
        return self.but(blows=every, blow=next(blow for blow in every if blow.target == id))

    def guards(self, state: State) -> Iterator[Use]:
        """The abilities that would do something against the blow in view, or against a condition that comes with it."""
        state = state.but(stack=(*state.stack[:-1], self))
        for use in offering.uses(state):
            if use.place == "hit" and not offering.used_up(self, use):
                wards_off = any(bearing.proof_in((use.row,), name) for name, _ in self.stakes.conditions)
                if wards_off or (self.stakes.hurts and choosing.worth_a_key(state, self, use)):
                    yield use

    def _has_a_say(self, step: Step) -> bool:
        state = step.state.but(stack=(*step.state.stack[:-1], self))
        tries = (Step(step.system, state, StreamDice(0)).attempt(partial(run_line, line=line)) for line in _SAYS)
        return any(self.guards(state)) or (self.stakes.hurts and not all(tries))

    def suffer(self, step: Step, blow: Blow) -> None:
        stakes, who = self.stakes, step.state.get(blow.target, Person)
        wards = hit_of(step.state, blow).wards
        if stakes.hurts:
            landing.land(step, blow)
        for words, amount in ((BODY, stakes.fatigue), (MIND, stakes.despair)):
            if amount and step.fresh(who).able:
                harm.wear(step, who, words, amount)
        for name, terms in stakes.conditions if step.fresh(who).able else ():
            if proof := bearing.proof_in(wards, name):
                step.say(f"{who} is immune to being {titled(name)} ({proof}).")
            # Whoever its end names may have left since.
            elif refusal := step.attempt(partial(afflict, who=who, name=name, terms=terms)):
                step.say(f"{who} is not {titled(name)}: {refusal.message}", "secret")

    # The end

    def verdict(self, state: State) -> str:
        from encounter_tui.systems.conan.groups import asking

        return asking.summary(self, state)

    def finish(self, step: Step) -> None:
        state = step.state
        step.close()
        for blow in self.every_blow:
            if not state.combatants[blow.target].removed:
                self.suffer(step, blow)
        for hero in (True, False):
            self._bank(step, [each for each in self.members(state) if state.combatants[each.who].hero == hero])
        step.tell(self.verdict, "result", state)
        for effort in self.members(state):
            own = self.but(efforts=(effort,), winner=0 if effort.passed else None, blow=None)
            step.emit(Finished(frame=own, state=state))

    def _bank(self, step: Step, efforts: list[Effort]) -> None:
        """Bonus Momentum is spent first, and never banked."""
        shares = {
            effort.who: min(self.left(effort), max(0, effort.momentum - effort.bonus_momentum)) for effort in efforts
        }
        if givers := [step.state.combatants[id] for id, share in shares.items() if share]:
            pools.bank(step, min(givers, key=lambda who: who.hidden), sum(shares.values()), several=len(givers) > 1)


def afflict(step: Step, who: Combatant, name: str, terms: str) -> None:
    at = len(step.entries)
    condition(step, step.fresh(who), name, terms)
    step.relabel(at, "result")


def complications(state: State, efforts: list[Effort]) -> str:
    """Those that are left for the GM to narrate."""
    left = {str(state.combatants[each.who]): each.complications - each.traded for each in efforts}
    names = [name if number == 1 else f"{name} ({number})" for name, number in left.items() if number > 0]
    return f"{count(sum(left.values()), 'Complication')}, for {listed(names)}." if names else ""
