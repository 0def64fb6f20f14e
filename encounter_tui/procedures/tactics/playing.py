"""Tactics that choose command lines, and play them through the game's real rules: live, or a whole fight unwatched."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable
from functools import partial

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.scenes import open_scene
from encounter_tui.engine.dice.faces import Dice
from encounter_tui.engine.edges.events import Attacked, Event
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.play import run_line
from encounter_tui.engine.preparing.tactics import (
    EVERYONE,
    FOES,
    MOST_ROUNDS,
    MOST_STEPS,
    Outcome,
    Sides,
    Tactics,
    Winner,
    app_rolled,
)
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm
from encounter_tui.procedures.campaigns import victor


class LineTactics(Tactics):
    """A game says which lines it would give, the best first. The first that the rules accept is played.

    It decides from the state alone, so a turn can stop anywhere and be taken up again. It is given the step only to
    roll for a choice made at random. The game's rules emit `Attacked`, which is how attacks and hits are counted.
    """

    def __init__(self, system: System) -> None:
        self.system = system

    @abstractmethod
    def deeds(self, step: Step, who: Combatant) -> Iterable[str]:
        """The next thing to do in this one's turn, while no action is open. With none, the turn is over."""

    def answers(self, step: Step, sides: Sides) -> Iterable[str]:
        """What those sides would say to the open question. With nothing left to say, its default is taken."""
        return ()

    def theirs(self, state: State) -> bool:
        """Whether the open question is for the people at the table."""
        owner = state.question().owner
        return bool(owner and not state.combatants[owner].hostile)

    def winner(self, state: State) -> Winner | None:
        """None while the fight goes on. The scene's goal comes before who is left standing."""
        if won := victor(state):
            return won
        standing = {who.side for who in state.able() if self.takes_part(who)} - {"neutral"}
        return None if len(standing) > 1 else "heroes" if "heroes" in standing else "foes" if standing else "nobody"

    def measured(self, scene: State, end: State) -> dict[str, int]:
        """What one fight came to, by the key of each of the `measures`."""
        return {}

    # A simulation

    def staged(self, scene: State) -> State:
        for side in ("heroes", "foes"):
            if not any(who.side == side and not who.out and self.takes_part(who) for who in scene.present()):
                raise Refusal("one-sided", f"{scene.title} has no {side} standing, so there is no fight to simulate.")
        return app_rolled(scene)

    def play(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> Outcome:
        return Fight(self, scene, dice, shelf).play(begun=begun)

    def won(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> State | None:
        fight = Fight(self, scene, dice, shelf)
        return fight.step.state if fight.play(begun=begun).winner == "heroes" else None

    # A live game

    def play_on(self, step: Step, *, passing: bool) -> bool:
        start, who = step.state, step.state.acting
        assert who
        for _ in range(MOST_STEPS):
            self._answer(step, seen=passing and bool(start.stack) and step.state is start)
            if step.state.stack or step.state.turn != who.id or not _give(step, self.deeds(step, step.fresh(who))):
                break
            self.deed_begun(step)
        else:
            raise Refusal("endless", "This turn does not come to an end by itself. Play it step by step.")
        if start.stack:
            # However often the turn stops, it is one action to undo.
            step.change(actions=start.actions)
        return not step.state.stack

    def deed_begun(self, step: Step) -> None:
        """A game may add a word for the table, before any question is answered."""

    def answer(self, step: Step) -> bool:
        before = step.state
        self._answer(step, seen=False)
        return step.state is not before

    def _answer(self, step: Step, *, seen: bool) -> None:
        """The table has `seen` the open question and has let it pass, so its default is taken whoever's it is."""
        for _ in range(MOST_STEPS):
            if not (frame := step.state.frame):
                return
            if not _give(step, self.answers(step, FOES)):
                if not seen and self.theirs(step.state):
                    return
                if refusal := step.attempt(frame.advance):
                    if seen:
                        raise refusal
                    return
                _stand(step)
            seen = False
        raise Refusal("endless", "This action does not come to an end by itself. Answer it step by step.")


def _stand(step: Step) -> None:
    """What has been done stands, even if the next action is cancelled."""
    step.book()
    step.catch_up()


def _give(step: Step, lines: Iterable[str]) -> bool:
    """Plays the first line that is accepted, and says whether there was one."""
    for line in lines:
        if not step.attempt(partial(run_line, line=line)):
            _stand(step)
            return True
    return False


class _Counting(Step):
    attacks: list[Attacked]

    def emit(self, event: Event) -> None:
        if isinstance(event, Attacked):
            self.attacks.append(event)
        super().emit(event)


class Fight:
    """One fight of a `staged` scene, with the tactics on every side and nobody watching."""

    def __init__(self, tactics: LineTactics, scene: State, dice: Dice, shelf: Shelf | None = None) -> None:
        self.tactics, self.scene = tactics, scene
        self.step = _Counting(tactics.system, scene, dice, shelf=shelf, unread=True)
        self.step.attacks = []
        self.skipped: set[str] = set()

    def play(self, *, begun: bool = False) -> Outcome:
        step, last = self.step, self.scene.round + MOST_ROUNDS - 1
        if not begun:
            open_scene(step)
        latest = step.state.round
        while not (winner := self._turn()):
            turns.finish(step)
            self.settle()
            waiting = turns.waiting(step.system, step.state)
            if (winner := self.tactics.winner(step.state)) or not waiting or step.state.round > last:
                break
            latest = step.state.round
            self.tactics.begin_next(step, EVERYONE)
        return self._outcome(winner or "nobody", latest - self.scene.round + 1)

    def _turn(self) -> Winner | None:
        step = self.step
        for _ in range(MOST_STEPS):
            self.settle()
            if winner := self.tactics.winner(step.state):
                return winner
            if not ((who := step.state.acting) and _give(step, self.tactics.deeds(step, who))):
                return None
        self.skipped.add(f"the rest of a turn of {for_gm(str(who))}, which did not come to an end")
        return None

    def settle(self) -> None:
        """Answers every open question."""
        step = self.step
        for _ in range(MOST_STEPS):
            step.catch_up()
            if not (frame := step.state.frame):
                return
            if not _give(step, self.tactics.answers(step, EVERYONE)) and (refusal := step.attempt(frame.advance)):
                self.skipped.add(for_gm(f"{step.state.question().title}: {refusal.message}"))
                step.close()
        raise Refusal("endless", "The triggers of this encounter set each other off without end.")

    def _outcome(self, winner: Winner, rounds: int) -> Outcome:
        end, made = self.step.state, dict[str, Counter[str]]()
        for attack in self.step.attacks:
            made.setdefault(attack.who.id, Counter())[attack.weapon] += 1
        return Outcome(
            winner=winner,
            rounds=rounds,
            measures=self.tactics.measured(self.scene, end),
            fallen=tuple(who.id for who in end.combatants.values() if who.out and who.id in self.scene.combatants),
            attacks={id: dict(weapons) for id, weapons in made.items()},
            hits=dict(Counter(attack.who.id for attack in self.step.attacks if attack.hit)),
            skipped=tuple(sorted(self.skipped)),
        )
