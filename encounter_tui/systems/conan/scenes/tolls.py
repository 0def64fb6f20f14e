"""Combat dice of Fatigue or Despair."""

from typing import Literal

from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, faces
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.conan.damage import blows, harm
from encounter_tui.systems.conan.figures.people import BODY, MIND, Person
from encounter_tui.systems.conan.sheet.weapons import read_cd

Wear = Literal["fatigue", "despair"]


class Toll(Frame, tag="conan.toll"):
    who: str
    wear: Wear
    dice: int
    party: bool = False
    """All who are standing on that side pay what the one roll shows (house)."""

    def _payers(self, state: State) -> list[Person]:
        who = state.get(self.who, Person)
        side = (each for each in state.able() if isinstance(each, Person) and each.side == who.side)
        return list(side) if self.party else [who]

    def _whom(self, state: State) -> str:
        return "the whole party" if self.party else str(state.combatants[self.who])

    @property
    def rolled(self) -> bool:
        # The test that led to it has been rolled.
        return True

    def concerns(self, id: str) -> bool:
        return id == self.who

    def question(self, state: State) -> Question:
        who = state.combatants[self.who]
        by_app = (Choice(label="App rolls", line="damage", key="g"),) if who.rolls == "table" else ()
        return Question(
            title=f"The failure costs {self._whom(state)} {self.dice} cd of {self.wear.title()}",
            owner=self.who,
            default=Choice(label="Roll", line="continue"),
            choices=(*by_app, Choice(label="Cancel", line="cancel")),
            typed="damage",
            hint=f"{count(self.dice, 'face')}, or a total as 2d",
        )

    def advance(self, step: Step) -> None:
        step.may_roll_for(step.state.combatants[self.who])
        self.damage(step, "")

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        self.damage(step, typed)

    def damage(self, step: Step, typed: str) -> None:
        who, called = step.state.get(self.who, Person), blows.read_called(typed.strip())
        rolled = () if called else step.faces(who, self.dice, 6, typed, f"{self.dice} cd")
        amount = (called or read_cd(rolled))[0]
        dice = f"{self.dice} cd: {faces(rolled) or 'called'}, for {amount}"
        step.say(f"{self.wear.title()} for {self._whom(step.state)}, {dice}.", "dice")
        for payer in self._payers(step.state) if amount else ():
            harm.wear(step, payer, BODY if self.wear == "fatigue" else MIND, amount)
        step.close()
