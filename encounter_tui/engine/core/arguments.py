"""Kinds of argument for rulings: several combatants at once, and a number that may be dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import read_expression
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Param, Who, Word, split
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.text import faces

_SIDES = {"heroes": "heroes", "party": "heroes", "foes": "foes"}
_PIECE = re.compile(r""",|(?:"[^"]*"|“[^”]*”|^\s*'[^']*'|[^,])+""")


@dataclass(frozen=True, eq=False, repr=False)
class Several(Who):
    """A tuple of combatants: one, a list with commas, or `heroes` or `foes`. The rule makes each fresh."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        people = super().candidates(context)
        heroes = {who.name for who in context.state.present() if who.hero}
        together = len(heroes) > 1 and any(name in heroes for name, _ in people)
        return [("heroes", "all of them"), *people] if together else people

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        for taken in range(min(len(words), 8), 0, -1):
            whole = fold("".join(word.text for word in words[:taken]))
            if "," in whole and (own := [who for who in context.state.present() if fold(who.name) == whole]):
                return (own[0],), taken
        # Each piece with the number of words that end with it. None stands for a comma.
        pieces = [
            (None if piece == "," else split(piece)[0], at)
            for at, word in enumerate(words, 1)
            for piece in _PIECE.findall(word.raw)
            if piece.strip()
        ]
        found: dict[str, Any] = {}
        while True:
            comma = next((at for at, (word, _) in enumerate(pieces) if word is None), len(pieces))
            if not (run := [word for word, _ in pieces[:comma] if word]):
                raise Refusal("missing-argument", "A comma needs a name on each side, like Amra, Bran.")
            people, taken = self._one(run, context, last=last)
            found |= {who.id: who for who in people}
            if taken < comma or comma == len(pieces):
                return tuple(found.values()), pieces[taken - 1][1]
            pieces = pieces[comma + 1 :]

    def _one(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Sequence[Any], int]:
        present, word = context.state.present(), fold(words[0].text)
        if word in _SIDES and not any(fold(who.name).startswith(word) for who in present):
            if not (side := [who for who in present if who.side == _SIDES[word]]):
                raise Refusal("unknown-name", f"There are no {_SIDES[word]} here.")
            return side, 1
        who, taken = super().read(words, context, last=last)
        return [who], taken


@dataclass(frozen=True)
class Sum:
    """A number, dice that have yet to be rolled, or one of a Quantity's words."""

    text: str

    def rolled(self, step: Step) -> int:
        """Rolls any dice, once, and says what fell. Dice come to 0 at least, or at most if they are taken away."""
        special, total, shown = step.system.special_dice, 0, list[int]()
        terms = read_expression(self.text, special)
        for term in terms:
            sides, worth = special.get(term.die, (term.sides, lambda fallen: (sum(fallen), "")))
            fallen = step.roll(TABLE, term.number, sides) if term.die else ()
            total += term.sign * (worth(fallen)[0] if term.die else term.number)
            shown += fallen
        total = max(0, total) if terms[0].sign > 0 else min(0, total)
        if shown:
            step.say(f"{self.text}: {faces(shown)}, for {total}.", "dice")
        return total


@dataclass(frozen=True, eq=False, repr=False)
class Quantity(Param):
    """A Sum: a whole number, or dice such as `2d6+1` or the game's own."""

    signed: bool = False
    words: tuple[str, ...] = ()
    """Words that may stand in its place, such as `full`."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [*((word, "") for word in self.words), *super().candidates(context)]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        text = words[0].text.casefold()
        if meant := [word for word in self.words if text and word.startswith(text)]:
            return Sum(meant[0]), 1
        try:
            terms = read_expression(text, context.system.special_dice)
        except Refusal as refusal:
            if refusal.code != "bad-dice":
                raise
            forms = ", ".join((*self.words, "a whole number"))
            raise Refusal("not-a-number", f'"{words[0].text}" is not {forms} or dice such as 2d6.') from None
        if any(term.number > limits.NUMBER for term in terms) or (terms[0].sign < 0 and not self.signed):
            least = -limits.NUMBER * self.signed
            raise Refusal("out-of-range", f"The {self.name} must be from {least} to {limits.NUMBER}, not {text}.")
        return Sum(text), 1
