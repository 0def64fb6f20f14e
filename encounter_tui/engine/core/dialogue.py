"""Answering an open action, and rolling dice outside one."""

import re

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import read_expression
from encounter_tui.engine.params import Text, Who
from encounter_tui.engine.state import Combatant, Frame
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces as shown

RULES = Chapter()
_EXPRESSION = re.compile(r"d[0-9%]|[0-9] ?[a-z]+d\b|^[a-z]d\b", re.IGNORECASE)


def _frame(step: Step, otherwise: str) -> Frame:
    return step.top(Frame, f"No action is open. {otherwise}")


def vouch(step: Step) -> None:
    """A player may answer only their own combatant's question."""
    if not step.seat.gm and (frame := step.state.frame):
        owner = frame.question(step.state).owner
        if owner is None:
            raise Refusal("not-yours", "This question is the GM's.")
        step.on_behalf(step.state.combatants[owner])


@RULES.command(
    "roll",
    Text("faces", optional=True),
    Who("who", after="for", optional=True),
    group="Dice",
    players=True,
    answers=True,
)
def roll(step: Step, faces: str = "", who: Combatant | None = None) -> None:
    """Give the dice now owed, or have the app roll them. `roll 1d20+4` is a free roll."""
    if _EXPRESSION.search(faces):
        step.refundable = False
        free_roll(step, faces)
        return
    frame = _frame(step, "For a free roll, name the dice: `roll 2d6`.")
    if not frame.shares_dice:
        vouch(step)
    frame.roll(step, faces, who)
    step.dice_fell = True  # a result that was called out is a roll too


@RULES.command("damage", Text("faces", optional=True), group="Dice", players=True, answers=True)
def damage(step: Step, faces: str = "") -> None:
    """Give the damage dice now owed, or have the app roll them."""
    frame = _frame(step, "`hurt WHO N` deals damage as a ruling.")
    vouch(step)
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
    """Roll any dice, such as 1d20+4, at any time."""
    step.vouched = True
    special = step.system.special_dice
    # A player's free rolls have their own stream, and so tell nothing of anyone's next roll.
    roller = f"{TABLE}:free:{step.seat.name}"
    total, parts, remarks = 0, [], []
    for term in read_expression(dice, special):
        value, text = term.number, str(term.number)
        if term.die:
            rolled = step.roll(roller, term.number, term.sides or special[term.die][0])
            value, remark = (sum(rolled), "") if term.sides else special[term.die][1](rolled)
            text = f"({shown(rolled)})"
            remarks += [remark] if remark else []
        total += term.sign * value
        parts.append(f"{'-' if term.sign < 0 else '+'} {text}")
    step.say(f"Roll {dice}: {' '.join(parts).removeprefix('+ ')} = {', '.join((str(total), *remarks))}.", "dice")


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
