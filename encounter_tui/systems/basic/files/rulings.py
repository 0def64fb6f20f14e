"""The GM's changes to a character: figures, gear and spells."""

from collections.abc import Iterator
from typing import Any

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import read_value
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.names import fold_key, nearest
from encounter_tui.engine.params import Change, Context, Pick
from encounter_tui.engine.specs import Expression
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.basic.figures import wounds
from encounter_tui.systems.basic.figures.characters import Character
from encounter_tui.systems.basic.figures.gear import PLAIN_WEAPON, Armor, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import (
    CHARACTERISTICS,
    DODGE,
    SCORES,
    SKILLS,
    Percent,
    Score,
    skill_name,
)
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library

RULES = Chapter()
_POOLS = ("hp", "max-hp", "mp", "max-mp")


def stats(who: Character) -> dict[str, object]:
    skills = (DODGE, *(weapon.skill_name for weapon in who.weapons), *who.skills)
    return {
        **{name: getattr(who, name.replace("-", "_")) for name in _POOLS},
        "armor": who.armor.protection,
        **{name: who.characteristics.get(name) for name in CHARACTERISTICS},
        **{who.listed(name) or name: who.skill(name) for name in skills},
        **{f"{weapon.name} damage": weapon.damage for weapon in who.weapons},
        **{f"{item.name} structure": item.structure for item in who.breakables},
        "evil": who.evil,
        "dead": who.dead,
    }


def set_stat(step: Step, who: Character, field: str, value: str) -> None:
    if field in _POOLS:
        _set_pool(step, who, field, Change.read(value))
    elif field == "armor":
        step.update(who, armor=who.armor.but(protection=max(0, Change.read(value).of(who.armor.protection))))
    elif field in SCORES:
        score = read_value(max(0, Change.read(value).of(who.characteristics.get(SCORES[field]))), Score, field)
        step.update(who, **who.rescored({SCORES[field]: score}))
        _settle(step, who)
    elif field == "evil":
        step.update(who, tags=who.judged(read_value(value, bool, field)))
    elif field == "dead" and read_value(value, bool, field):
        wounds.kill(step, who)
    elif field == "dead":
        step.update(who, dead=False)
    elif not _set_item(step, who, field, value):
        _set_skill(step, who, skill_name(field), Change.read(value))


def _set_pool(step: Step, who: Character, field: str, change: Change) -> None:
    name = field.removeprefix("max-")
    now, most = getattr(who, name), getattr(who, f"max_{name}")
    least = 1 if name == "hp" else 0
    if field == name:
        now = max(0, change.of(now))
        if most is not None and now > most and not change.relative:
            step.refuse(
                "over-maximum", f"{who}'s {name.upper()} go up to {most}. `set {who.ref} max-{name}` raises that."
            )
            most = now
        most = max(now, least) if most is None else most
    else:
        most = max(least, change.of(most))
    step.update(who, **{name: most if now is None else min(now, most), f"max_{name}": most})
    if name == "hp":
        _settle(step, who)


def _settle(step: Step, was: Character) -> None:
    """Whoever has gone to 0 HP or come back from it leaves the fight or returns to it."""
    who = step.fresh(was)
    if who.hp == 0:
        turns.set_out(step, who, True)
    elif who.hp and was.hp == 0:
        wounds.restore(step, who, who.hp)


def _set_item(step: Step, who: Character, field: str, value: str) -> bool:
    name, _, figure = field.rpartition(" ")
    item = next((item for item in who.breakables if name in ("", item.name)), None)
    if item is None or figure not in ("damage", "structure") or (figure == "damage" and isinstance(item, Shield)):
        return False
    new = read_value(value, Expression, figure) if figure == "damage" else max(0, Change.read(value).of(item.structure))
    step.update(who, **who.swapped(item, item.but(**{figure: new})))
    return True


def _set_skill(step: Step, who: Character, name: str, change: Change) -> None:
    known = (*stats(who), *SKILLS, *(each.skill_name for each in who.arms()), *library.weapon_skills(step.shelf))
    if fold_key(name) not in map(fold_key, known):
        step.refuse("unknown-name", f'{who} has no stat or skill "{name}". {nearest(name, known)}')
    step.update(who, skills=who.with_skill(name, read_value(max(0, change.of(who.skill(name))), Percent, name)))


_GEAR = (Weapon, Shield, Armor)


def _for_sale(context: Context) -> Iterator[tuple[str, str]]:
    return ((name, kind.__name__.lower()) for kind in _GEAR for name in library.entries(context.shelf, kind))


@RULES.command("equip", Each("who"), Pick("item", offers=_for_sale), key="E", like=RULING)
def equip(step: Step, who: Character, item: str) -> None:
    """Give someone a new weapon, shield or armor from the library. A weapon becomes their first."""
    found: Any = library.look_up(step.shelf, next(kind for kind in _GEAR if library.has(step.shelf, kind, item)), item)
    if isinstance(found, Weapon):
        others = (each for each in who.weapons if fold_key(each.name) != fold_key(item) and each != PLAIN_WEAPON)
        step.update(who, weapons=(found, *others))
    else:
        step.update(who, **{"shield" if isinstance(found, Shield) else "armor": found})
    step.say(f"{who} now has {item}.", "ruling")


def _carried(context: Context) -> list[str]:
    who: Character = context.args["who"]
    return [item.name for item in (*who.breakables, who.armor) if item != Armor()]


def without(who: Character, item: str) -> dict[str, Any]:
    return {
        "weapons": tuple(weapon for weapon in who.weapons if weapon.name != item),
        "shield": None if who.shield and who.shield.name == item else who.shield,
        "armor": Armor() if who.armor.name == item else who.armor,
    }


@RULES.command("drop", Each("who"), Pick("item", offers=_carried), like=RULING)
def drop(step: Step, who: Character, item: str) -> None:
    """Take away a weapon, a shield or armor, as after a fumble."""
    step.update(who, **without(who, item))
    step.say(f"{who} is without {item}.", "ruling")


@RULES.command("learn", Each("who"), Pick("spell", offers=lambda c: library.entries(c.shelf, Spell)), like=RULING)
def learn(step: Step, who: Character, spell: str) -> None:
    """Teach someone a spell from the library."""
    if any(each.name == spell for each in who.spells):
        raise Refusal("no-change", f"{who} already knows {spell}.")
    step.update(who, spells=(*who.spells, library.look_up(step.shelf, Spell, spell)))
    step.say(who.private(f"{who} now knows {spell}."), "ruling")
