"""Answering an open action, and rolling dice outside one."""

import re
from collections.abc import Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.expressions import Special, has_dice, labelled
from encounter_tui.engine.dice.typed import APP_ONLY, gives_dice
from encounter_tui.engine.params import Context, Text, Who, Word
from encounter_tui.engine.state import Combatant, Frame
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()
RULES.option(APP_ONLY, False, "Players at their own seats may not type dice or call results.")
_EXPRESSION = re.compile(r"d[0-9%]|[0-9] ?[a-z]+d\b|^[a-z]d\b", re.IGNORECASE)


def _frame(step: Step, otherwise: str) -> Frame:
    return step.top(Frame, f"No action is open. {otherwise}")


def vouch(step: Step) -> None:
    """A player may answer only their own combatant's question."""
    if not step.seat.gm and step.state.stack:
        owner = step.state.question().owner
        if owner is None:
            raise Refusal("not-yours", "This question is the GM's.")
        step.on_behalf(step.state.combatants[owner])


def _is_free(faces: str, special: Special) -> bool:
    return bool(_EXPRESSION.search(faces)) or has_dice(labelled(faces, special)[0], special)


class _Roller(Who):
    """After a free roll, `for` may as well begin its label: `roll 1d6 for weather`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        try:
            return super().read(words, context, last=last)
        except Refusal:
            if not _is_free(context.args.get("faces", ""), context.system.special_dice):
                raise
        context.args["faces"] += " for" + "".join(word.raw for word in words)
        return None, len(words)


@RULES.command(
    "roll",
    Text("faces", optional=True),
    _Roller("who", after="for", optional=True),
    group="Dice",
    players=True,
    answers=True,
)
def roll(step: Step, faces: str = "", who: Combatant | None = None) -> None:
    """Give the dice now owed, or have the app roll them. `roll 1d20+4` is a free roll."""
    if _is_free(faces, step.system.special_dice):
        step.refundable = False
        free_roll(step, faces)
        return
    frame = _frame(step, "For a free roll, name the dice: `roll 2d6`.")
    if not frame.shares_dice:
        vouch(step)
    if gives_dice(faces):
        step.by_hand()
    frame.roll(step, faces, who)
    step.dice_fell = True  # a result that was called out is a roll too


@RULES.command("damage", Text("faces", optional=True), group="Dice", players=True, answers=True)
def damage(step: Step, faces: str = "") -> None:
    """Give the damage dice now owed, or have the app roll them."""
    frame = _frame(step, "`hurt WHO N` deals damage as a ruling.")
    vouch(step)
    if gives_dice(faces):
        step.by_hand()
    frame.damage(step, faces)
    step.dice_fell = True


@RULES.command("done", group="Dice", players=True, answers=True)
def done(step: Step) -> None:
    """Finish the action, with the default for whatever is left."""
    _frame(step, "There is nothing to finish.")
    vouch(step)
    step.finish()


@RULES.command("continue", group="Dice", players=True, answers=True)
def go_on(step: Step) -> None:
    """Take the default for this one question."""
    frame = _frame(step, "There is nothing to go on with.")
    vouch(step)
    frame.advance(step)


@RULES.command("cancel", group="Dice", players=True, answers=True)
def cancel(step: Step) -> None:
    """Abandon the innermost action, refunding all that it cost."""
    frame = _frame(step, "There is nothing to cancel.")
    vouch(step)
    acting = step.state.acting
    if not step.seat.gm and (frame.rolled or frame.begun or not (acting and step.seat.speaks_for(step.state, acting))):
        raise Refusal("not-yours", "Only the GM can cancel this now.")
    step.call_off()


@RULES.command(
    "dice",
    Text("dice", label="such as 1d20+4"),
    key="D",
    label="Free roll",
    group="Dice",
    players=True,
    aside=True,
)
def free_roll(step: Step, dice: str) -> None:
    """Roll any dice at any time, such as `1d20+4`, `4d6kh3`, `3d6!` or `2d20<=12`. Words after them are a label."""
    step.vouched = True
    dice, label = labelled(dice, step.system.special_dice)
    # A player's free rolls have their own stream, and so tell nothing of anyone's next roll.
    fell = step.throw(f"{TABLE}:free:{step.seat.name}", dice)
    result = ", ".join((str(fell.total), *fell.remarks))
    step.say(f"Roll {dice}{f' ({label})' if label else ''}: {fell.working} = {result}.", "dice")


@RULES.command(
    "fresh", Who("who", optional=True, ask=True, unsaid="Everyone"), label="Fresh dice", group="Rulings", aside=True
)
def fresh(step: Step, who: Combatant | None = None) -> None:
    """Give someone, or everyone, new dice: without this, a roll that is undone falls the same again."""
    if who:
        rolls = step.state.rolls
        step.change(rolls={**rolls, who.id: rolls.get(who.id, 0) + 1000})
    else:
        step.change(seed=step.state.seed + 1)
    step.say(f"Fresh dice for {who or 'everyone'}.", "ruling")
