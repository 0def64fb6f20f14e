"""The tactics as a simulation uses them."""

from collections.abc import Collection, Iterator

from encounter_tui.engine.dice.faces import Dice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.preparing.tactics import Attacks, Outcome, Tactics, Used
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.tactics import fight, live, survey
from encounter_tui.systems.conan.tactics.ploys import chasing


class PlainTactics(Tactics):
    measures = (fight.HARM, fight.DOOM)

    def __init__(self, system: System) -> None:
        self._system = system

    def staged(self, scene: State) -> State:
        scene = survey.posted(scene)
        survey.check(scene)
        return fight.staged(scene)

    def play(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> Outcome:
        return fight.Fight(self._system, scene, dice, shelf).play(begun=begun)

    def won(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> State | None:
        played = fight.Fight(self._system, scene, dice, shelf)
        return played.step.state if played.play(begun=begun).winner == "heroes" else None

    def play_on(self, step: Step, *, passing: bool) -> bool:
        return live.play_on(step, passing=passing)

    def play_turn(self, step: Step) -> None:
        if chasing.shoot_on_the_run(step):
            live.play_on(step, passing=False)
        else:
            live.play_turn(step)

    def answer(self, step: Step) -> bool:
        return live.answer(step)

    def advice(self, state: State, heroes: Collection[str]) -> Iterator[str]:
        who = None if state.stack else state.acting
        if isinstance(who, Person) and who.id in heroes and not (who.able and budget.has_standard(who)):
            yield "end"

    def takes_part(self, who: Combatant) -> bool:
        return isinstance(who, Person | Ship)

    def shared_fate(self, who: Combatant) -> str:
        # A fall chance of 0% would read as safety, on a ship that is lost.
        return "with the ship" if isinstance(who, Person) and who.aboard else ""

    def unused(self, scene: State, attacks: Attacks, used: Used) -> list[str]:
        return survey.unused(scene, attacks, used)
