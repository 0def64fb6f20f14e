"""What a simulation needs of a game: fights played with nobody watching, and what came of each."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from encounter_tui.engine import turns
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Dice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step

MOST_ROUNDS = 30
"""A fight that has not ended after so many is a draw."""
MOST_STEPS = 500
"""Far more actions and answers than any turn takes, unless triggers keep it going."""
Sides = Collection[str]
"""Those that the tactics play: `FOES` in a live game, and `EVERYONE` in a simulated one."""
FOES, EVERYONE = ("foes",), ("heroes", "foes", "neutral")
Winner = Literal["heroes", "foes", "nobody"]
Attacks = Mapping[str, Mapping[str, int]]
"""How many were made, by attacker and then by weapon."""
Used = Collection[tuple[str, str]]
"""The abilities, powers and spells that were used, each as its bearer and its name."""


class Measure(Record):
    """A number that each fight comes to. The report gives its mean and its histogram."""

    key: str
    """In `simulate --json`, where scripts rely on it."""
    title: str
    unit: str = ""
    """With one, the headline gives the mean too."""


class Outcome(Record):
    winner: Winner
    rounds: int
    measures: dict[str, int]
    """By the key of each of the tactics' `measures`."""
    fallen: tuple[str, ...]
    attacks: dict[str, dict[str, int]]
    """By attacker, and then by weapon."""
    hits: dict[str, int]
    skipped: tuple[str, ...]
    """What could not be played, and why."""
    used: tuple[tuple[str, str], ...] = ()


def app_rolls(everyone: dict[str, Combatant]) -> dict[str, Combatant]:
    if all(who.rolls == "app" for who in everyone.values()):
        return everyone
    return {key: who if who.rolls == "app" else who.but(rolls="app") for key, who in everyone.items()}


def app_rolled(scene: State) -> State:
    """With nobody who rolls real dice, now or when they are brought in."""
    return scene.but(combatants=app_rolls(scene.combatants), roster=app_rolls(scene.roster))


class Tactics(ABC):
    """Plays both sides of a fight through the game's real rules."""

    measures: ClassVar[Sequence[Measure]] = ()

    @abstractmethod
    def staged(self, scene: State) -> State:
        """The scene made ready to play with no table. Refuses one whose result would mean nothing."""

    @abstractmethod
    def play(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> Outcome:
        """One fight of a `staged` scene. One that has `begun` is played on from where it stands."""

    def won(self, scene: State, dice: Dice, shelf: Shelf, *, begun: bool) -> State | None:
        """As `play`, for a campaign that goes on: the scene as it ends, if the heroes win."""
        raise Refusal("not-covered", "This game's tactics play one scene at a time. Simulate the scene's own file.")

    def play_on(self, step: Step, *, passing: bool) -> bool:
        """Plays the foe whose turn it is in a live game, and says whether that turn can now end.

        It stops wherever the table has a choice, except that with `passing` it takes the default for the open one.
        """
        return False

    def play_turn(self, step: Step) -> None:
        """`auto`: plays on from wherever the foe's turn stands, or else plays the next foe's."""
        if not step.state.foes_turn:
            if not self.make_way(step):
                return
            self.begin_next(step, FOES)
            step.catch_up()
            if not step.state.foes_turn:
                return
        turn = step.state.turn
        if self.play_on(step, passing=True) and step.state.turn == turn:
            turns.finish(step)

    def make_way(self, step: Step) -> bool:
        """Ends the present turn, and refuses unless a foe may be next. False, if its end has asked something."""
        turns.finish(step)
        if not (step.state.stack or self.foe_next(step)):
            waiting = turns.waiting(step.system, step.state)
            next_up = f"{waiting[0]} is next" if waiting else "nobody is waiting"
            raise Refusal("not-a-foe", f"The tactics play only foes, and {next_up}.")
        return not step.state.stack

    def foe_next(self, step: Step) -> bool:
        """Whether the next turn is a foe's; or, where that is left to chance, may be."""
        waiting = turns.waiting(step.system, step.state)
        return bool(waiting and waiting[0].side == "foes")

    def begin_next(self, step: Step, sides: Sides) -> None:
        """Starts the next turn, once those sides have chosen whatever comes before it. Someone is waiting."""
        turns.begin(step, turns.waiting(step.system, step.state)[0])

    def answer(self, step: Step) -> bool:
        """Answers for the foes, whoever's turn it is, up to the table's next question. Says whether it did anything."""
        return False

    def advice(self, state: State, heroes: Collection[str]) -> Iterable[str]:
        """Lines for whoever plays these heroes, the best first. They rest on nothing that players may not know."""
        return ()

    def rest_gives(self, state: State) -> int:
        """How much the heroes could get back by doing nothing. It is 0 while they can see that it is no time to."""
        return 0

    def would_rest(self, state: State) -> bool:
        """Whether the `advice` to end a hero's turn is given so that they may rest."""
        return False

    def takes_part(self, who: Combatant) -> bool:
        """Whether this is of a kind that fights, and so has a row in the report."""
        return True

    def shared_fate(self, who: Combatant) -> str:
        """Words in place of the figures of one who never attacked or fell, if their fate is another's."""
        return ""

    def unused(self, scene: State, attacks: Attacks, used: Used) -> list[str]:
        """Phrases for what in the scene was left unplayed. `attacks` and `used` are those of all the fights."""
        return []
