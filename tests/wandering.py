"""Plays at random through the same lists that the keys offer, with now and then some nonsense typed."""

import json
from random import Random

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import talk
from encounter_tui.table.offers.offering import Offering

LEFT_OUT = {"correct", "chair", *talk.NAMES}
TYPED = (
    *("0", "1", "2", "3", "5", "12", "+1", "-1", "-9", "100", "?", "", "1 2", "3 14", "20 20", "6 6 6", "2s", "5s 1c"),
    *("0s vs 3s", "7d 2e", "12/2", "2d6", "1d4", "10-D2", "Thing", "a|b", "Orc [/]", "x=1", "for 1 round", "true"),
)


def look(table):
    """Everything that a screen could draw for this seat, as text."""
    guide, board = table.guide(), table.board()
    sheets = [table.sheet(row.who) for row in board.panes[0].rows[:3] if row.who]
    views = (guide.question(), guide.odds(), guide.offers(), guide.commands(), board, sheets, table.projection())
    return json.dumps(msgspec.to_builtins(views), ensure_ascii=False)


class Wanderer:
    def __init__(self, table, seed):
        self.table = table
        self.random = Random(seed)
        self.heard = []
        self.played = []

    def move(self):
        """Tries one line. Anything but a plain refusal that changes nothing is a failure."""
        before, line = self.table.state, ""
        try:
            line = self.line()
            self.heard += self.table.submit(line).log
            self.played.append(line)
        except Refusal as refusal:
            if refusal.code == "internal":
                raise AssertionError(f"`{line}` after {self.played[-12:]}") from refusal.__context__
            self.heard.append(refusal.message)
            assert self.table.state == before, line

    def line(self):
        guide, random = self.table.guide(), self.random
        question, luck = guide.question(), random.random()
        commands = [choice for choice in guide.commands() if not choice.blocked and choice.line not in LEFT_OUT]
        if not guide.seat.gm:  # a player's undo leaves a remark, which nothing takes back
            commands = [choice for choice in commands if choice.line != "undo"]
        playing = [choice for choice in commands if choice.key and choice.group not in ("Rulings", "Notes", "History")]
        if question and luck < 0.15 and question.typed:
            return f"{question.typed} {random.choice(TYPED)}"
        if question and luck < 0.5 and question.default:
            choices = [question.default]
        elif luck < 0.85:
            choices = question.choices if question else [*guide.offers(), *playing]
        else:
            choices = commands
        line = self._followed(random.choice(choices or commands), guide)
        return f"force {line}" if random.random() < 0.08 else line

    def _followed(self, choice, guide):
        line, asks = choice.line, choice.asks
        for _ in range(8):
            if not (asks and (prompt := guide.prompt(line))):
                break
            self.heard.append(json.dumps(msgspec.to_builtins((prompt, guide.complete(f"{line} "))), ensure_ascii=False))
            usable = [each for each in prompt.choices if not each.blocked] or prompt.choices
            if usable and not (prompt.stem and self.random.random() < 0.2):
                picked = self.random.choice(usable)
                line, asks = picked.line, picked.asks
            else:
                line = guide.typed(prompt, self.random.choice(TYPED)) if prompt.stem else line
                asks = bool(prompt.stem) and not prompt.verbatim
        return line


class Meddler(Wanderer):
    """Also presses Enter, goes back on what was done, and leaves and takes the GM's chair."""

    def line(self):
        table, random = self.table, self.random
        luck = random.random()
        if luck < 0.1:
            return random.choice(["undo", "undo action", "redo", "cancel"])
        if luck < 0.2 and table.seat.gm and (recent := table.save.standing(most=4)):
            saved = random.choice(recent)
            return f"correct {saved.number} {random.choice([saved.move.command, super().line()])}"
        if luck < 0.23:
            return "chair take" if table.seat.host else "chair leave"
        if luck < 0.55 and (default := Offering(table).default):
            return self._followed(default, table.guide())
        return super().line()
