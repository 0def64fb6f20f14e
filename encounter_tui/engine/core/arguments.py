"""Kinds of argument for rulings: several combatants at once, and a number that may be dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.names import begins, fold, fold_typed
from encounter_tui.engine.params import Context, Param, Who, Word, dice_among, split
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step

_SIDES = {"heroes": "heroes", "party": "heroes", "foes": "foes", "neutral": "neutral", "everyone": ""}
_PIECE = re.compile(r""",|(?:"[^"]*"|“[^”]*”|^\s*'[^']*'|[^,])+""")


class Several(Who):
    """A tuple of combatants: one, a list with commas, a side or a zone. The rule makes each fresh."""

    @property
    def several(self) -> bool:
        return True

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        people = super().candidates(context)
        heroes = {who.name for who in context.state.present() if who.hero}
        together = len(heroes) > 1 and any(name in heroes for name, _ in people)
        return [("heroes", "all of them"), *people] if together else people

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        for taken in range(min(len(words), 8), 0, -1):
            whole = fold(" ".join(word.text for word in words[:taken]))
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
        if word in _SIDES and not any(begins(who.name, word) for who in present):
            if not (side := [who for who in present if _SIDES[word] in (who.side, "")]):
                raise Refusal("unknown-name", f"There are no {_SIDES[word] or 'combatants'} here.")
            return side, 1
        zone, length = _zone_named(words, context)
        try:
            who, taken = Who.read(self, words, context, last=last)
        except Refusal:
            if not zone:
                raise
        else:
            if taken >= length:
                return [who], taken
        if not (there := [who for who in present if who.zone == zone and not who.away]):
            raise Refusal("no-change", f"Nobody is in {zone}.")
        return there, length


def _zone_named(words: Sequence[Word], context: Context) -> tuple[str, int]:
    """Only in full, so that a slip in someone's name never reaches a whole zone."""
    zones = {fold_typed(name): name for name in context.state.zones}
    for taken in range(min(len(words), 8), 0, -1):
        if zone := zones.get(fold_typed(" ".join(word.text for word in words[:taken]))):
            return zone, taken
    return "", 0


_SEVERAL = Several("who")


class Each(Who):
    """A ruling's first argument. It may name as many as Several does, and the rule is then called for each."""

    @property
    def several(self) -> bool:
        return True

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        """The sides and zones that hold several come last."""
        people, present = super().candidates(context), context.state.present()
        offered = {name for name, _ in people}
        groups: dict[str, list[str]] = {name: [] for name in ("heroes", "foes", *context.state.zones)}
        for who in present:
            for group in {who.side, None if who.away else who.zone}:
                if who.name in offered and group in groups:
                    groups[group].append(who.name)
        return people + [
            (group, f"all {len(names)}")
            for group, names in groups.items()
            if len(names) > 1 and not any(begins(who.name, group) for who in present)
        ]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        who, taken = super().read(words, context, last=last)
        goes_on = words[taken - 1].raw.endswith(",") or any(word.text[:1] == "," for word in words[taken:][:1])
        if goes_on and "," not in who.name:
            raise Refusal("extra-argument", "This is a list, and no one name.")
        return who, taken

    def crowd(self, words: Sequence[Word], context: Context) -> tuple[Sequence[Combatant], int]:
        return _SEVERAL.read(words, context, last=False)


class Sum(Value):
    """A number, dice that have yet to be rolled, or one of a Quantity's words."""

    text: str

    def rolled(self, step: Step) -> int:
        """Rolls any dice, once, and says what fell. Dice come to 0 at least, or at most if they are taken away."""
        return step.figure(self.text)


@dataclass(frozen=True, eq=False, repr=False)
class Quantity(Param):
    """A Sum: a whole number, or dice such as `2d6+1` or the game's own."""

    signed: bool = False
    words: tuple[str, ...] = ()
    """Words that may stand in its place, such as `full`."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [*((word, "") for word in self.words), *super().candidates(context)]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        text, taken = dice_among(words, context) or (words[0].text.casefold(), 1)
        if meant := [word for word in self.words if text and word.startswith(text)]:
            return Sum(meant[0]), 1
        try:
            terms = read_expression(text, context.system.special_dice)
        except Refusal as refusal:
            if refusal.code != "bad-dice":
                raise
            forms = ", ".join((*self.words, "a whole number"))
            raise Refusal("not-a-number", f'"{words[0].text}" is not {forms} or dice such as 2d6.') from None
        if any(term.number * term.times > limits.NUMBER for term in terms) or (terms[0].sign < 0 and not self.signed):
            least = -limits.NUMBER * self.signed
            raise Refusal("out-of-range", f"The {self.name} must be from {least} to {limits.NUMBER}, not {text}.")
        return Sum(text), taken
