"""A whole fight, with the tactics on both sides and nobody watching."""

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.scenes import open_scene
from encounter_tui.engine.dice.faces import Dice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.preparing.tactics import MOST_ROUNDS, MOST_STEPS, Measure, Outcome, Winner, app_rolled
from encounter_tui.engine.state import Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm, titled
from encounter_tui.procedures.campaigns import Conclusion
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.scenes.pursuit import Chases
from encounter_tui.systems.conan.ships.aboard import Castaways
from encounter_tui.systems.conan.ships.marines import Broadside
from encounter_tui.systems.conan.sorcery.casting import Cast
from encounter_tui.systems.conan.spending import doom
from encounter_tui.systems.conan.tactics import answers, deck, deeds, gifts, goals, targets

HARM = Measure(key="harm", title="Harm to heroes", unit="Harm")
"""The Wounds, Trauma and Breaks that the heroes' side took."""
DOOM = Measure(key="doom", title="Doom at the end")
_BOTH = ("heroes", "foes")
_COUNTED = (Attack, Broadside, Cast)
_STEPS = range(MOST_STEPS)


def staged(scene: State) -> State:
    """The scene with no table to roll at, its open chases under way, and nothing yet decided."""
    if chases := scene.part(Chases).chases:
        begun = {name: each if each.hidden else each.but(begun=True) for name, each in chases.items()}
        scene = scene.with_part(Chases(chases=begun))
    if scene.part(Conclusion).reached:
        scene = scene.with_part(Conclusion())
    return app_rolled(scene)


class Fight:
    def __init__(self, system: System, scene: State, dice: Dice, shelf: Shelf | None = None) -> None:
        """`scene` is `staged`."""
        self.scene = scene
        self.step = gifts.Watched(system, scene, dice, shelf=shelf, unread=True)
        self.step.used = set()
        self.attacks: dict[str, dict[str, int]] = {}
        self.hits: dict[str, int] = {}
        self.skipped: set[str] = set()

    def play(self, *, begun: bool = False) -> Outcome:
        """A scene that has `begun` is played on from where it stands."""
        step, last = self.step, self.scene.round + MOST_ROUNDS - 1
        if not begun:
            open_scene(step)
        latest, stakes = step.state.round, goals.of(step.state)
        self._turn()
        while not (winner := goals.winner(step.state, stakes)):
            latest = step.state.round
            turns.finish(step)
            self.settle()
            who = turns.next_up(step.system, step.state)
            if (winner := goals.winner(step.state, stakes)) or not who or step.state.round > last:
                break
            latest = step.state.round
            if who.hero and (quick := _quick_foe(step)):
                doom.interrupt(step, quick)
            else:
                turns.begin(step, who)
            self._turn()
        return self._outcome(winner or "nobody", latest - self.scene.round + 1)

    def _turn(self) -> None:
        step = self.step
        self.settle()
        for _ in _STEPS:
            before = step.state
            try:
                if not deeds.act(step):
                    return
            except Refusal as refusal:
                step.state = before
                self.skipped.add(f"an action of {for_gm(str(before.acting))}: {for_gm(refusal.message)}")
                return
            self.settle()

    def settle(self) -> None:
        """Answers every open question."""
        step = self.step
        for _ in _STEPS:
            step.catch_up()
            if not (stack := step.state.stack):
                if gifts.from_an_opening(step, _BOTH):
                    continue
                return
            if type(adrift := stack[-1]) is Castaways:
                deck.pick_up(step, adrift)
                continue
            answers.answer(step, _BOTH)
            before = step.state
            frame = before.stack[-1]
            try:
                frame.advance(step)
            except Refusal as refusal:
                step.state = before
                step.close()
                self.skipped.add(_why(before, frame, refusal))
            else:
                if isinstance(frame, _COUNTED) and frame.judged and (not frame.blow or frame.blow.rolled):
                    self._count(frame)
        raise Refusal("endless", "The triggers of this encounter set each other off without end.")

    def _count(self, frame: Attack | Broadside | Cast) -> None:
        if isinstance(frame, (Attack, Broadside)):
            weapon = frame.weapon.name if frame.weapon else "Grapples"
        elif frame.spell.hostile:
            weapon = frame.spell.name
        else:
            return
        made = self.attacks.setdefault(who := frame.efforts[0].who, {})
        made[weapon] = made.get(weapon, 0) + 1
        self.hits[who] = self.hits.get(who, 0) + frame.won

    def _outcome(self, winner: Winner, rounds: int) -> Outcome:
        before, state = self.scene.combatants, self.step.state
        everyone = state.combatants.values()
        taken = (
            targets.harms(who) - (targets.harms(before[who.id]) if who.id in before else 0)
            for who in everyone
            if who.hero
        )
        return Outcome(
            winner=winner,
            rounds=rounds,
            measures={HARM.key: sum(max(0, harms) for harms in taken), DOOM.key: state.part(Pools).doom},
            fallen=tuple(who.id for who in everyone if who.out and who.id in before),
            attacks=self.attacks,
            hits=self.hits,
            skipped=tuple(sorted(self.skipped)),
            used=tuple(sorted(self.step.used)),
        )


def _quick_foe(step: Step) -> Person | None:
    """The first who is waiting, and takes its turn before the heroes'."""
    for each in step.state.combatants.values():
        if type(each) is Person and each.quick and each.id not in step.state.acted:
            waiting = turns.waiting(step.system, step.state)
            return next((who for who in waiting if type(who) is Person and who.quick and not who.hero), None)
    return None


def _why(state: State, frame: Frame, refusal: Refusal) -> str:
    for effort in frame.efforts if isinstance(frame, Contest) else ():
        for hand in effort.hands:
            if not hand.given and hand.skill_in(state) is None:
                return for_gm(f"tests of {titled(hand.skill)} by {hand.name(state)}, which is not given")
    return for_gm(f"{frame.question(state).title}: {refusal.message}")
