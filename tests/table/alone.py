"""Games with no GM, and heroes who play them at random from what their screens offer."""

from random import Random

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.views.questions import Choice
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.opening import begin
from encounter_tui.table.table import Table
from tests.playing import Game, scene_of


def alone(source, *, seed=1, path=None):
    return Game(table=Table(begin(scene_of(source), "", path, seed), no_gm=True))


class Heroes:
    """One or more seats. It fails if a moment comes at which none of them can move the game on."""

    def __init__(self, tables, seed):
        self.tables = tables
        self.random = Random(seed)

    def move(self):
        tries = [(table, choice) for table in self.tables for choice in self._candidates(table)]
        self.random.shuffle(tries)
        # Enter is pressed more often than all else, as it is at a table.
        if self.random.random() < 0.55:
            tries.sort(key=lambda each: each[1].group != "enter")
        assert any(choice.group in ("enter", "ends") for _, choice in tries), self._stalled()
        for table, choice in tries:
            before = table.state
            try:
                table.submit(self._followed(table, choice), question=table.moment, onward=True)
            except Refusal as refusal:
                assert refusal.code != "internal", refusal.__context__
                assert choice.group != "enter" or choice.asks, (choice, refusal.message)
            else:
                assert choice.group != "enter" or table.state != before, self._stalled()
                return
        raise AssertionError(self._stalled())

    def _stalled(self):
        table = self.tables[0]
        return table.state.stack and table.state.question(), [each.text for each in table.transcript(8)]

    def _candidates(self, table):
        table.refresh()
        offering = Offering(table)
        if offering.default:
            yield offering.default.but(group="enter")
        if question := offering.question:
            yield from (each for each in offering.choices if each.line != "cancel")
            if question.typed:
                yield Choice(label="", line=f"{question.typed} ?", group="ends")
            return
        yield from offering.choices
        for each in offering.commands:
            if each.key and not each.blocked and each.id in ("next", "end"):
                yield each.but(group="ends")
            elif each.key and not each.blocked and each.group not in ("Rulings", "Notes", "History", "Turns", "Dice"):
                yield from [each] * (4 if each.id in ("attack", "move") else 1)

    def _followed(self, table, choice):
        guide = table.guide()
        for _ in range(8):
            if not (choice.asks and (prompt := guide.prompt(choice.line))):
                break
            if not (usable := [each for each in prompt.choices if not each.blocked]):
                break
            choice = self.random.choice(usable)
        return choice.line
