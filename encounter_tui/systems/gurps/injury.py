"""HP, damage as the GM gives it, and the GM's other changes to a character."""

import re

from encounter_tui.engine import turns
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Hurt
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Change, Context, Pick, Text, Who
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces
from encounter_tui.procedures.attitude.minds import read_trait
from encounter_tui.systems.gurps.characters import ATTRIBUTES, TRAITS, Character, skill_key

RULES = Chapter()
_IN_FULL = {"basic-speed": "speed", "size-modifier": "sm", "hit-points": "hp", "damage-resistance": "dr"}


def hurt(step: Step, who: Character, amount: int, *, direct: bool = False) -> None:
    dr = 0 if direct else who.dr
    injury = max(0, amount - dr)
    working = f"{amount} damage - DR {dr} = {injury} injury" if dr else f"{injury} injury"
    step.explain(f"{working}.")
    if who.hp is None:
        step.say(f"{who} takes {working}.")
    else:
        step.say(f"{who} takes {who.private(f'{working}: HP {who.hp} → {who.hp - injury}', 'the blow')}.")
        who = step.update(who, hp=who.hp - injury)
    if injury:
        step.emit(Hurt(who=who, amount=injury, left=who.hp, maximum=who.max_hp))
    if injury and who.hp is not None and who.hp <= 0:
        turns.set_out(step, who, True)


def heal(step: Step, who: Character, amount: int | None) -> None:
    if who.hp is None or who.max_hp is None:
        step.say(f"{who} gets {'all' if amount is None else amount} HP back.")
        if amount is None:
            turns.set_out(step, who, False)
        return
    hp = who.max_hp if amount is None else min(who.hp + amount, who.max_hp)
    if hp <= who.hp:
        raise Refusal("no-change", f"{who} has no HP to get back.")
    step.say(f"{who} is healed{who.private(f': HP {who.hp} → {hp}')}.")
    _set_hp(step, who, hp)


def stats(who: Character) -> dict[str, object]:
    figures = {key: who.score(key) for key in ATTRIBUTES}
    speed = None if who.speed is None else f"{who.speed:g}"
    return {"hp": who.hp, "max-hp": who.max_hp, **figures, "speed": speed, "sm": who.sm, "dr": who.dr, **who.skills}


def set_stat(step: Step, who: Character, field: str, value: str) -> None:
    key = skill_key(field)
    if key == "hp":
        _set_hp(step, who, Change.read(value).of(who.hp))
    elif key == "max-hp":
        full = _within(key, Change.read(value).of(who.max_hp), 1, limits.NUMBER)
        step.update(who, max_hp=full, hp=full if who.hp is None else min(who.hp, full))
    elif key == "speed":
        if not re.fullmatch(r"[+-]?[0-9]{1,3}(\.[0-9]{1,2})?", value):
            raise Refusal("not-a-number", f'"{value}" is no Basic Speed. Write it like 5.25, or +1 to move it.')
        hundredths = None if who.speed is None else round(100 * who.speed)
        step.update(who, speed=max(0, Change(round(100 * float(value)), value[0] in "+-").of(hundredths)) / 100)
    elif key == "sm":
        step.update(who, sm=_within(key, Change.read(value).of(who.sm), -30, 30))
    elif key == "dr":
        step.update(who, dr=_within(key, Change.read(value).of(who.dr)))
    else:
        from difflib import get_close_matches  # slow to import

        close = [_IN_FULL[key]] if key in _IN_FULL else get_close_matches(key, stats(who), n=1, cutoff=0.8)
        if close and key not in stats(who):
            step.refuse(
                "unknown-name", f'{who} has no "{field}", so that would be a new skill. Did you mean "{close[0]}"?'
            )
        step.update(who, **who.scored(key, _within(key, Change.read(value).of(who.score(key)))))


def _within(name: str, number: int, low: int = 0, high: int = 1000) -> int:
    if not low <= number <= high:
        raise Refusal("out-of-range", f"{name} must be from {low} to {high}, not {number}.")
    return number


def _set_hp(step: Step, who: Character, hp: int) -> None:
    now = step.update(who, hp=hp, max_hp=max(who.max_hp or 1, hp))
    if who.hp is not None and hp < who.hp:
        step.emit(Hurt(who=now, amount=who.hp - hp, left=hp, maximum=now.max_hp))
    if who.hp is None or (who.hp > 0) != (hp > 0):
        turns.set_out(step, who, hp <= 0)


def _enemies_first(context: Context) -> list[Combatant]:
    side = context.state.acting.side if context.state.acting else "heroes"
    return sorted(context.state.able(), key=lambda who: who.side == side)


@RULES.command(
    "injure",
    Who("who", among=_enemies_first),
    Text("damage", label="a figure, or dice such as 2d+1"),
    key="a",
    label="Damage",
    aside=True,
)
def injure(step: Step, who: Combatant, damage: str) -> None:
    """Deal damage, less DR: a figure, or dice for the app to roll, such as `2d+1`."""
    expression = re.sub(r"(?<=[0-9])d\b", "d6", damage, flags=re.IGNORECASE)
    total, rolled = step.total(step.state.acting or TABLE, expression)
    if rolled:
        step.say(f"Damage to {who}, {damage}: {faces(rolled)}, for {max(0, total)}.", "dice")
    hurt(step, as_kind(step.fresh(who), Character), max(0, total))


@RULES.command(
    "trait",
    Who("who"),
    Pick("trait", open=True, offers=lambda c: {fold(each): each for each in (*TRAITS, *c.args["who"].traits)}.values()),
    group="Rulings",
    aside=True,
)
def trait(step: Step, who: Combatant, trait: str) -> None:
    """Give a trait, such as `Combat Reflexes` or `Fearlessness 2`, or take away one that they have."""
    had, name = as_kind(who, Character).traits, fold(read_trait(trait)[0])
    others = tuple(each for each in had if fold(read_trait(each)[0]) != name)
    lost = fold(trait) in map(fold, had)
    step.update(who, traits=others if lost else (*others, trait))
    step.say(who.private(f"{who} {'no longer has' if lost else 'has'} {trait}."), "ruling")


@RULES.command(
    "grant", Who("who"), Pick("name", open=True, offers=lambda _: TRAITS), key="K", group="Rulings", aside=True
)
def grant(step: Step, who: Combatant, name: str) -> None:
    """Give a trait, as `trait` does, but never take one away."""
    if fold(name) in map(fold, as_kind(who, Character).traits):
        raise Refusal("no-change", f"{who} already has {name}.")
    trait(step, who, name)
