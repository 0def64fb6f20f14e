"""Healing as a ruling, what a rest gives back (house), and giving or taking gear and spells by one word each."""

from collections.abc import Iterator

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.files import stock
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.basic.figures import wounds
from encounter_tui.systems.basic.figures.characters import Character
from encounter_tui.systems.basic.figures.gear import Armor, Shield, Weapon
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library, rulings

RULES = Chapter()
RESTS = {"day": "all Magic Points; the sun rises", "adventure": "all Hit Points and Magic Points; the sun rises"}


def heal(step: Step, who: Character, amount: int | None, kind: str | None) -> None:
    if who.dead:
        step.refuse("unable", f"{who} is dead.")
    now, most = (who.mp, who.max_mp) if kind == "mp" else (who.hp, who.max_hp)
    if amount == 0 or (now is not None and now == most):
        raise Refusal("no-change", f"{who} has no {(kind or 'hp').upper()} to get back.")
    if now is None and (amount is None or kind == "mp"):
        step.say(f"{who} gets {amount or 'all'} {(kind or 'hp').upper()} back.")
        if kind != "mp":
            wounds.restore(step, who, None)
    elif kind == "mp":
        after = step.update(who, mp=min(most or 0, (now or 0) + (amount or most or 0)))
        step.say(f"{who} recovers{who.private(f': MP {now} → {after.mp}')}.")
    else:
        wounds.heal(step, who, amount or most or 0)


def rest(step: Step, who: Character, *, long: bool) -> None:
    if not who.dead and who.mp != who.max_mp:
        heal(step, who, None, "mp")
    if long and not who.dead and (who.out or who.hp != who.max_hp):
        step.attempt(lambda later: heal(later, later.fresh(who), None, "hp"))


def _on_offer(context: Context) -> Iterator[tuple[str, str]]:
    shelf = stock.with_own(context.state, context.shelf)
    kinds = (Weapon, Shield, Armor, Spell)
    named = {name: kind for kind in kinds for name in library.entries(shelf, kind)}
    return ((name, library.about(shelf, kind, name)) for name, kind in named.items())


@RULES.command("grant", Each("who"), Pick("name", noun="gear or spell", offers=_on_offer), key="K", like=RULING)
def grant(step: Step, who: Character, name: str) -> None:
    """Give a weapon, a shield, armor or a spell of the library's or the file's, as `equip` and `learn` do."""
    shelf, step.shelf = step.shelf, stock.with_own(step.state, step.shelf)
    try:
        (rulings.learn if library.has(step.shelf, Spell, name) else rulings.equip)(step, who, name)
    finally:
        step.shelf = shelf


def holdings(who: Character) -> dict[str, str]:
    items = (item for item in (*who.breakables, who.armor, *who.spells) if item != Armor())
    return {item.name: type(item).__name__.lower() for item in items}


def take_away(step: Step, who: Character, name: str) -> None:
    step.update(who, **rulings.without(who, name), spells=tuple(each for each in who.spells if each.name != name))
