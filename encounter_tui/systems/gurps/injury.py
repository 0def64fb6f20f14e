"""HP, damage as the GM gives it, and the GM's other changes to a character."""

import re

from encounter_tui.engine import turns
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.change import signed
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.edges.events import Hurt
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Change, Context, Marks, Pick, Text
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces, listed
from encounter_tui.procedures.attitude.minds import read_trait
from encounter_tui.systems.gurps.characters import ATTRIBUTES, TRAITS, Character, skill_key

RULES = Chapter()
_IN_FULL = {"basic-speed": "speed", "size-modifier": "sm", "hit-points": "hp", "damage-resistance": "dr"}
WOUNDING = {"cr": 1, "cut": 1.5, "imp": 2, "pi-": 0.5, "pi": 1, "pi+": 1.5, "pi++": 2, "burn": 1, "cor": 1, "tox": 1}
"""What each type of damage multiplies the part that gets past DR by."""
_TYPES = {
    **{name: name for name in (*WOUNDING, "direct")},
    **{"crushing": "cr", "cutting": "cut", "impaling": "imp", "piercing": "pi", "burning": "burn", "toxic": "tox"},
    **{"corrosion": "cor", "small piercing": "pi-", "large piercing": "pi+", "huge piercing": "pi++"},
}
TYPE = "|".join(map(re.escape, _TYPES))
_WRITTEN = re.compile(rf"(.*?[0-9d!)]) *(?:\(([1-9][0-9]?)\))? *({TYPE})?\.?", re.IGNORECASE)


def read_damage(damage: str) -> tuple[str, str | None, int]:
    """`3d(2) pi` as its dice, its type and its armor divisor."""
    written = _WRITTEN.fullmatch(" ".join(signed(damage).split()))
    dice, divisor, kind = written.groups("") if written else (damage, "", "")
    return dice, _TYPES.get(kind.casefold()), int(divisor or 1)


def resisted(dr: int, kind: str | None, divisor: int) -> int:
    return 0 if kind == "direct" else dr // divisor


def injury_of(amount: int, dr: int, kind: str | None) -> int:
    past = max(0, amount - dr)
    return past and max(1, int(past * WOUNDING.get(kind or "", 1)))


def hurt(step: Step, who: Character, amount: int, kind: str | None = None, divisor: int = 1) -> None:
    """`kind` is a type of damage, or `direct` for what no DR stops."""
    dr, times = resisted(who.dr, kind, divisor), WOUNDING.get(kind or "", 1)
    injury = injury_of(amount, dr, kind)
    working = f"{amount} damage{f' - DR {dr}' * bool(dr)}{f', × {times:g} for {kind}' * (times != 1)} = "
    working = f"{working * bool(dr or times != 1)}{injury} injury"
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
        _set_hp(step, who, Change.read(value).capped(who.hp, who.max_hp))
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


def enemies_first(context: Context, but: str | None = None) -> list[Combatant]:
    side = context.state.acting.side if context.state.acting else "heroes"
    people = (who for who in context.state.able() if who.id != but)
    return Marks(sorted(people, key=lambda who: who.side == side), context.state.acting)


@RULES.command(
    "injure",
    Each("who", among=enemies_first),
    Text("damage", label="a figure, or dice such as 2d+1 cut"),
    key="a",
    label="Damage",
    aside=True,
)
def injure(step: Step, who: Combatant, damage: str) -> None:
    """Deal damage, less DR: a figure, or dice for the app to roll, with any type, such as `2d+1 cut`."""
    dice, kind, divisor = read_damage(damage)
    try:
        total = step.figure(dice) if step.one_roll is not None else _thrown(step, who, dice, damage)
    except Refusal as refusal:
        if refusal.code != "bad-dice":
            raise
        mend = f"Write it like 7 or 2d+1, and then any of {listed(WOUNDING, 'or', most=len(WOUNDING))}."
        raise Refusal("bad-dice", f'"{damage}" is not damage. {mend}') from None
    hurt(step, as_kind(step.fresh(who), Character), max(0, total), kind, divisor)


def _thrown(step: Step, who: Combatant, dice: str, written: str) -> int:
    total, rolled = step.total(step.state.acting or TABLE, dice)
    if rolled:
        step.say(f"Damage to {who}, {written}: {faces(rolled)}, for {max(0, total)}.", "dice")
    return total


def _traits(context: Context) -> list[tuple[str, str]]:
    names = {fold(each): each for each in (*TRAITS, *context.args["who"].traits)}.values()
    return [(name, TRAITS.get(name, "")) for name in names]


@RULES.command(
    "trait",
    Each("who"),
    Pick("trait", open=True, offers=_traits),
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
    "grant", Each("who"), Pick("name", open=True, offers=lambda _: TRAITS.items()), key="K", group="Rulings", aside=True
)
def grant(step: Step, who: Combatant, name: str) -> None:
    """Give a trait, as `trait` does, but never take one away."""
    if fold(name) in map(fold, as_kind(who, Character).traits):
        raise Refusal("no-change", f"{who} already has {name}.")
    trait(step, who, name)
