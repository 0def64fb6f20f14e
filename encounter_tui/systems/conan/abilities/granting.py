"""Giving someone an ability, a spell or a weapon in play, and taking it away."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.core.arguments import Each, Several
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import begins, fold, fold_key, match_name, nearest
from encounter_tui.engine.params import Context, Fields, Titled
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import possessive
from encounter_tui.engine.views.queries import Answer, Answers, Query, answered
from encounter_tui.systems.conan.figures import openings
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.files import ability_lists, spell_lists, weapon_lists
from encounter_tui.systems.conan.files.ability_lists import COLLECTION
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.skills import bonus_dice
from encounter_tui.systems.conan.sheet.spells import Spell
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, AttackBlock

RULES = Chapter()
_LISTS = ("on", "skills", "except", "against", "while", "with", "immune", "ignores")
_RANK_AND_REMARK = re.compile(r"(.+?)((?: [0-9]{1,2})?(?: \(.+\))?)")


def _people(context: Context) -> Iterable[Combatant]:
    return (who for who in context.state.present() if isinstance(who, Person))


def _on_offer(context: Context) -> Iterator[tuple[str, str]]:
    from encounter_tui.systems.conan.files import making  # not needed for the first paint

    shelf = stock.with_own(context.state, context.shelf)
    own = {fold(name) for key in making.MAKERS for name in shelf.own(key)}
    listed = sorted([*making.abilities(shelf), *making.spells(shelf)], key=lambda each: fold(each.name) not in own)
    return ((each.name, each.about) for each in listed)


def _known(name: str, shelf: Shelf) -> bool:
    found = _RANK_AND_REMARK.fullmatch(name)
    names = {fold_key(each) for each in shelf.entries(COLLECTION)}
    return fold_key(name) in names or bool(found and fold_key(found[1]) in names)


def _spell_named(name: str, shelf: Shelf) -> bool:
    return not _known(name, shelf) and fold_key(name) in map(fold_key, shelf.entries(spell_lists.COLLECTION))


def _ask_ability(context: Context, answers: Answers) -> Query | None:
    from encounter_tui.systems.conan.files import making

    name, shelf = context.args["name"], stock.with_own(context.state, context.shelf)
    if not _known(name, shelf):
        return None if _spell_named(name, shelf) else making.ask_ability(answers)
    if answers or name[-1].isdigit() or not ability_lists.named(name, shelf).has_ranks:
        return None
    ranks = map(str, range(1, making.RANKS + 1))
    return Query(title="rank", answers=tuple(Answer(label=rank, gives={"rank": rank}) for rank in ranks))


def _table(name: str, fields: Answers) -> dict[str, Any]:
    """As a file would have it."""
    if owed := [key for key, value in fields.items() if not value]:
        raise Refusal("bad-field", f"{owed[0]}= needs a value.")
    table: dict[str, Any] = {"name": name}
    for key, value in answered(fields).items():
        signs = ";" if key == "do" else "," if key in _LISTS else ""
        table[key] = [part.strip() for part in value.split(signs)] if signs else value
    return table


def _in_full(typed: str, shelf: Shelf) -> str:
    """A few letters of the library's name are enough."""
    found = _RANK_AND_REMARK.fullmatch(typed)
    names = {**shelf.entries(COLLECTION), **shelf.entries(spell_lists.COLLECTION)}
    if _known(typed, shelf) or not found:
        return typed
    if any(begins(name, found[1]) for name in names):
        return match_name(found[1], names, "ability") + found[2]
    mend = "To make it up, add its keys, like on=melee damage_dice=1."
    raise Refusal("unknown-name", f'There is no ability or spell "{found[1]}". {nearest(found[1], names)} {mend}')


def _ability(step: Step, name: str, fields: Answers) -> Ability:
    shelf, table = stock.with_own(step.state, step.shelf), _table(name, fields)
    if table.keys() <= {"name", "rank"}:
        rank = f" {table['rank']}" if "rank" in table else ""
        return ability_lists.named(name + rank, shelf)
    if _known(name, shelf) and "from" not in table:
        table |= {"from": name, "name": ability_lists.named(name, shelf).name}
    ability = ability_lists.resolved(conformed(table, Ability), shelf)
    if not _known(name, shelf):
        step.state = stock.keeping(step.state, {COLLECTION: [table]})
    return ability


def _teach(step: Step, who: tuple[Combatant, ...], name: str, fields: Answers, shelf: Shelf) -> None:
    spell = spell_lists.named(name, shelf)
    if fields:
        spell = spell_lists.resolved(conformed({"from": name, **_table(spell.name, fields)}, Spell), shelf)
    if not (takers := [each for each in _persons(step, who) if spell not in each.spells]):
        raise Refusal("no-change", f"{who[0]} already knows {spell.name}.")
    for person in takers:
        step.update(person, spells=(*(each for each in person.spells if fold(each.name) != fold(spell.name)), spell))
        step.say(person.private(f"{person} learns {spell.name}: {spell.summary()}."), "ruling")


def _persons(step: Step, who: tuple[Combatant, ...]) -> list[Person]:
    """The heroes' ship is passed over, unless it is named alone."""
    return [step.fresh(each) for each in who if isinstance(each, Person)] or [as_kind(who[0], Person)]


def _change_abilities(step: Step, who: Person, name: str, new: Ability | None) -> None:
    """Puts one in the place of its namesake, and works out afresh what they all give."""
    who, key = step.fresh(who), fold(name)
    kept = [new if fold(each.name) == key else each for each in who.abilities]
    recalled = [each for each in who.recalled if fold(each.name) == key]
    bare = ability_lists.ungifted(who, name).but(
        abilities=tuple(filter(None, kept if new in kept else [*kept, new])),
        recalled=tuple(each for each in who.recalled if each not in recalled),
        talents=tuple(line for line in who.talents if new or not (recalled and fold(line).startswith(key))),
        used={each: period for each, period in who.used.items() if new or fold(each) != key},
    )
    step.change(combatants={**step.state.combatants, who.id: ability_lists.gifted(bare)})
    if gone := [each for each in openings.now(step.state) if each.who == who.id and fold(each.ability) == key]:
        openings.drop(step, *gone)


@RULES.command(
    "grant",
    Several("who", among=_people),
    Titled("name", offers=_on_offer, label="pick one, or type a new name to make one up"),
    Fields("fields", optional=True, ask=True, asking=_ask_ability),
    key="K",
    label="Grant",
    like=RULING,
)
def grant(step: Step, who: tuple[Combatant, ...], name: str, fields: Answers | None = None) -> None:
    """Give an ability or a spell of the library's or the file's, with any rank: `grant Amra Strong Back 2`. With the
    keys of a file, make one up: `grant Amra Low cut on=melee against=prone cost=1 momentum damage_dice=2`."""
    shelf, fields = stock.with_own(step.state, step.shelf), fields or {}
    name = _in_full(name, shelf) if fields.keys() <= {"rank"} else name
    if _spell_named(name, shelf):
        _teach(step, who, name, fields, shelf)
        return
    ability = _ability(step, name, fields)
    takers = [each for each in _persons(step, who) if ability not in each.abilities]
    if not takers:
        raise Refusal("no-change", f"{who[0]} already has {ability.known_as}.")
    for person in takers:
        _change_abilities(step, person, ability.name, ability)
        step.say(person.private(f"{person} gains {ability.known_as}. {describe(ability)}".strip()), "ruling")


def _weapons(context: Context) -> Iterable[tuple[str, str]]:
    """Those in the scene, so that one can be taken from the fallen, and then the library's."""
    people = (who for who in context.state.present() if isinstance(who, Person))
    held = {
        weapon.name: f"as {possessive(who.name)}: {weapon.describe()}"
        for who in people
        for weapon in who.attacks
        if weapon.listed and weapon.damage is not None
    }
    shelved = weapon_lists.described(stock.with_own(context.state, context.shelf))
    return [*held.items(), *(each for each in shelved if fold(each[0]) not in map(fold, held))]


def _ask_weapon(context: Context, answers: Answers) -> Query | None:
    from encounter_tui.systems.conan.files import making

    known = not answers and any(fold(name) == fold(context.args["name"]) for name, _ in _weapons(context))
    return None if known else making.ask_weapon(answers)


def _copied(step: Step, typed: str) -> AttackBlock:
    """Someone else's weapon, without their bonus damage; or else the library's."""
    from encounter_tui.systems.conan.files import written

    held = {
        weapon.name: (who, weapon)
        for who in step.state.present()
        if isinstance(who, Person)
        for weapon in who.attacks
        if weapon.listed and weapon.damage is not None
    }
    shelf = stock.with_own(step.state, step.shelf)
    shelved = shelf.entries(weapon_lists.COLLECTION)
    named = fold(typed) in map(fold, shelved) and fold(typed) not in map(fold, held)
    if named or not any(begins(name, typed) for name in held):
        if any(begins(name, typed) for name in shelved):
            return weapon_lists.resolved(match_name(typed, shelved, "weapon"), shelf)
        mend = "To make it up, add its keys, like reach=2 damage=4."
        raise Refusal("unknown-name", f'Nobody here has a weapon "{typed}". {nearest(typed, [*held, *shelved])} {mend}')
    owner, weapon = held[match_name(typed, held, "weapon")]
    bonus = bonus_dice(owner.attributes.get(BONUS_FROM[weapon.kind]))
    return written.attack_block(weapon).but(damage=None, base_damage=max(0, (weapon.damage or 0) - bonus))


@RULES.command(
    "grant-weapon",
    Each("who", among=_people),
    Titled("name", offers=_weapons, label="pick one, or type a new name to make one up"),
    Fields("fields", optional=True, ask=True, asking=_ask_weapon),
    label="Give a weapon",
    like=RULING,
)
def grant_weapon(step: Step, who: Combatant, name: str, fields: Answers | None = None) -> None:
    """Give a weapon like someone else's here or the library's, or make one up with the keys of a file: `grant-weapon
    Amra Pike reach=3 base_damage=4 qualities=Piercing 1`."""
    person = as_kind(who, Person)
    block = conformed(_table(name, fields), AttackBlock) if fields else _copied(step, name)
    weapon = block.build(bonus_dice(person.attributes.get(BONUS_FROM[block.sort])))
    if weapon in person.attacks:
        raise Refusal("no-change", f"{who} already has {weapon.name}.")
    attacks = [weapon if fold(each.name) == fold(weapon.name) else each for each in person.attacks]
    if weapon not in attacks:
        attacks.insert(sum(each.listed for each in attacks), weapon)
    step.update(person, attacks=tuple(attacks))
    step.say(f"{who} now has {weapon.name}{who.private(f': {weapon.describe()}')}.", "ruling")


def holdings(who: Person) -> dict[str, str]:
    """What can be taken away, each with a description."""
    recalled = tuple(fold(each.name) for each in who.recalled)
    return {
        **{each.name: describe(each) for each in (*who.own_abilities, *who.recalled)},
        **{each.name: f"Spell. {each.summary()}" for each in who.spells},
        **{each.name: each.describe() for each in who.attacks if each.listed},
        **{line: "a talent" for line in who.talents if not fold(line).startswith(recalled)},
        **{each.name: "a power" for each in who.powers},
    }


def take_away(step: Step, who: Person, name: str) -> None:
    if any(each.name == name for each in (*who.own_abilities, *who.recalled)):
        _change_abilities(step, who, name, None)
        return
    step.update(
        who,
        attacks=tuple(each for each in who.attacks if not (each.listed and each.name == name)),
        spells=tuple(each for each in who.spells if each.name != name),
        talents=tuple(line for line in who.talents if line != name),
        powers=tuple(each for each in who.powers if each.name != name),
        used={each: period for each, period in who.used.items() if each != name},
    )
