"""Losing and regaining Hit Points and Magic Points."""

from encounter_tui.engine import turns
from encounter_tui.engine.edges.events import Hurt
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import lowered
from encounter_tui.systems.basic.figures.characters import Character


def tell(step: Step, text: str) -> str:
    step.say(text)
    return text


def wound(step: Step, who: Character, amount: int, cause: str = "", by: Character | None = None) -> str:
    """Takes Hit Points, past any armor. Returns what it said."""
    who = step.fresh(who)
    if who.hp is None:
        said = tell(step, f"{who} takes {amount} damage{cause}.")
        left = None
    else:
        left = max(0, who.hp - amount)
        exact = f"takes {amount} damage{cause}: HP {lowered(who.hp, left)}"
        said = tell(step, f"{who} {who.private(exact, f'is hurt{cause}' if amount else 'is unhurt')}.")
    if amount:
        step.emit(Hurt(who=step.update(who, hp=left), amount=amount, left=left, maximum=who.max_hp))
    if left == 0 and not who.out:
        _fell(step, who, by)
        said += f" {who} is {who.fate()}."
    return said


def simultaneous(state: State, who: Character, other: Character) -> bool:
    """Equal DEX is, unless either has delayed."""
    dex, delayed = who.score("dex"), turns.delayed(state, who) or turns.delayed(state, other)
    return who.id != other.id and dex is not None and dex == other.score("dex") and not delayed


def _fell(step: Step, who: Character, by: Character | None) -> None:
    together = by and simultaneous(step.state, who, by)
    turns.set_out(step, who, True)
    if together and who.id not in step.state.acted and not who.away:
        step.update(who, last_blow=step.state.round)
        step.say(f"{who} is as quick as {by}, and still takes this round's turn.")


def past_armor(who: Character, damage: int) -> int:
    return max(0, damage - who.armor.protection)


def kill(step: Step, who: Character) -> None:
    """The dead are past all poisons and spells."""
    who = step.fresh(who)
    ended = {influence.effect.name for influence, _ in who.under()}
    conditions = tuple(each for each in who.conditions if each.name not in ended)
    if not who.dead:
        step.update(who, days_dead=0)
    step.update(who, dead=True, hp=None if who.hp is None else 0, last_blow=0, conditions=conditions, influences={})
    if who.out:
        step.say(f"{who} is dead.")
    turns.set_out(step, who, True)


def restore(step: Step, who: Character, hp: int | None) -> None:
    """Gives someone these Hit Points, and with them their place in the fight."""
    step.update(who, hp=hp, dead=False, last_blow=0)
    turns.set_out(step, who, False)


def heal(step: Step, who: Character, amount: int) -> str:
    who = step.fresh(who)
    hp = None if who.hp is None else min(who.hp + amount, who.max_hp or 0)
    change = f" by {amount}" if hp is None else who.private(f": HP {who.hp} → {hp}")
    said = tell(step, f"{who} is healed{change}.")
    restore(step, who, hp)
    return said


def drain(step: Step, who: Character, amount: int) -> str:
    who = step.fresh(who)
    left = None if who.mp is None else max(0, who.mp - amount)
    step.update(who, mp=left)
    return tell(step, f"{who} loses {amount} MP{'' if left is None else who.private(f': {lowered(who.mp, left)}')}.")
