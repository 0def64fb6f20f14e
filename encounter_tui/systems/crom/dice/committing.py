"""The answers to "how many dice?"."""

from collections.abc import Iterator, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.core import dialogue
from encounter_tui.engine.dice.typed import APP
from encounter_tui.engine.params import Context, Number, Pick, Word
from encounter_tui.engine.step import Step
from encounter_tui.procedures import orders
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.throws import BURN, DICE, Dice, Throw, Unasked
from encounter_tui.systems.crom.figures.splits import MOST_DICE

RULES = orders.chapter(orders.Limit("die for die, with up to {}", (1, 2, 3)))
ANSWER: Traits = {"players": True, "answers": True, "group": "Dice"}


class Defences(Dice):
    """A number of dice for each attack in turn, or none for `?`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if words[0].text == APP:
            return (), 1
        figures = [Word(text, text) for word in words for text in word.text.replace("+", ",").split(",") if text]
        return tuple(Number.read(self, [each], context, last=last)[0] for each in figures or words), len(words)


def _asking(step: Step, defending: tuple[bool, ...], otherwise: str) -> tuple[Throw, int]:
    frame = step.top(Throw, otherwise)
    if frame.asked is None or bool(frame.asked) not in defending:
        raise Refusal("not-now", otherwise)
    step.on_behalf(frame.stakes[frame.asked].fighter(step.state))
    return frame, frame.asked


@RULES.command("commit", DICE, BURN, like=ANSWER)
def commit(step: Step, dice: int | None = None, burn: int = 0) -> None:
    """Say how many dice are rolled for the action, and how many more are burnt."""
    frame, at = _asking(step, (False,), "Nobody is being asked for their dice now.")
    frame.commit(step, at, dice, burn)


@RULES.command("defend", Defences("dice", optional=True, high=MOST_DICE), BURN, like=ANSWER)
def defend(step: Step, dice: tuple[int, ...] = (), burn: int = 0) -> None:
    """Say how many dice the defender rolls, perhaps none, and how many more are burnt. Against a group, give one
    number for all its attacks, or one for each."""
    frame = step.state.frame
    if isinstance(frame, Throw) and len(frame.stakes) == 2 and not frame.begun:
        stake = frame.stakes[1]
        if stake.committed and stake.total is None and not (stake.dice or stake.sure):
            step.revise(frame.with_stake(1, stake.but(committed=False)))
    frame, at = _asking(step, (True,), "No attack is waiting for a defence.")
    if (any(dice) or burn) and (helpless := frame.stakes[at].fighter(step.state).helpless):
        step.refuse("unable", f"{frame.stakes[at].fighter(step.state)} is {helpless}, and cannot defend.")
    frame.defend(step, at, dice, burn)


@RULES.command("done", replaces=True, like=ANSWER)
def done(step: Step) -> None:
    """Finish the action, with the default for whatever is left."""
    if step.state.frame or step.state.part(Unasked).action != step.state.actions:
        dialogue.done(step)
    step.vouched = True
    step.put(Unasked())


def _burnable(context: Context) -> Iterator[str]:
    frame = context.state.frame
    if isinstance(frame, Throw) and frame.asked is not None:
        yield from (held.name for held in frame.stakes[frame.asked].fighter(context.state).items)


@RULES.command(
    "burn",
    Number("count", optional=True, low=1, high=MOST_DICE),
    Pick("item", after="of", optional=True, offers=_burnable),
    like=ANSWER,
)
def burn(step: Step, count: int = 1, item: str | None = None) -> None:
    """While asked for dice, burn some of the pool's or of an item's, and then say how many are rolled."""
    frame, at = _asking(step, (False, True), "Dice are burnt as they are committed: `attack TARGET 2 burn 1`.")
    stake = frame.stakes[at]
    if held := item and stake.fighter(step.state).holding(item):
        stake = stakes.burn_item(step, stake, held, count)
    else:
        stakes.check_free(step, stake, count, count)
        stake = stakes.burn(step, stake, count)
    step.revise(frame.with_stake(at, stake))
