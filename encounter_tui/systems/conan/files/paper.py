"""A person's sheet to fill in: each attribute over its skills, then armor, stress, weapons, talents and spells."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.text import listed, titled
from encounter_tui.engine.views.paper import GEAR, PURSE, Box, Listing, Paper, Row, Table, blanks, note_on, single
from encounter_tui.engine.views.queries import Listed
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.files import making, spell_lines, weapon_lists
from encounter_tui.systems.conan.files.blocks import PersonBlock, Training
from encounter_tui.systems.conan.files.guesses import read_attack
from encounter_tui.systems.conan.sheet.skills import (
    ATTRIBUTE_OF,
    ATTRIBUTES,
    FIELDS,
    MOST_EXPERTISE,
    SKILLS,
    bonus_dice,
)
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, AttackBlock

_COLUMNS = (("agility", "awareness", "brawn"), ("coordination", "intelligence"), ("personality", "willpower"))
_ARMOR = {
    "head": "Armor: Head",
    "torso": "Torso",
    "right-arm": "R arm",
    "left-arm": "L arm",
    "right-leg": "R leg",
    "left-leg": "L leg",
}
_MOST_TRAINING = 10
_OWN_WEAPON = "Or your own, as on the sheet: Tulwar, Reach 2, 5 cd, Parrying"
_BARE_WEAPON = "As typed, it is melee and has no dice. Or go on: Dart, Range close, 3 cd"
_OWN_TALENT = "Any other is kept as a note, and changes no roll. Casting needs no talent."
_OWN_SPELL = f"Or your own: {spell_lines.EXAMPLE}"


def paper(table: Table, shelf: Shelf) -> Paper:
    block = conformed(table, PersonBlock)
    who = block.build(shelf)
    training = _training(block, who)
    numbered = training is None
    skills = {name: {"tn": who.skills[name].tn, "focus": who.skills[name].focus} for name in block.skills}
    opened = stock.without(table, "skills", "armor", "attacks") | {
        "skills": skills if numbered else training,
        "armor": {where: soak for where in _ARMOR if (soak := who.armor_on(where))},
        "attacks": list(_attacks(block, stock.as_list(stock.given(table, "attacks")))),
    }
    # A figure that only repeats what would be worked out must follow the attributes.
    for key in ("vigor", "resolve"):
        with suppress(Refusal):
            if block.but(**{key: None}).build(shelf) == who:
                opened = stock.without(opened, key)
    columns = [tuple(row for name in names for row in _attribute(name, numbered)) for names in _COLUMNS]
    columns[-1] += tuple(Row(label=f"{titled(kind)} bonus", figure=f"{kind} bonus") for kind in BONUS_FROM)
    armor = [single(label, "armor", where) for where, label in _ARMOR.items()]
    stress = (single(titled(key), key, figure=key, low=1, usual=99, aside=True) for key in ("vigor", "resolve"))
    loads = single("Loads", "loads", aside=True, about="Empty if they are not counted.")
    lines = [(*armor, single("Courage", "courage")), (single("Fortune", "fortune", figure="fortune"), *stress, loads)]
    lines[-1] += PURSE
    if block.fields:
        lines.insert(0, tuple(single(titled(name), "fields", name, high=_MOST_TRAINING) for name in FIELDS))
    weapons = tuple(Listed(name=name, about=about) for name, about in weapon_lists.described(shelf))
    listings = (
        Listing("Weapons", "attacks", weapons, own="attacks", read=_weapon, about=_OWN_WEAPON, stranger=_BARE_WEAPON),
        Listing("Talents", "abilities", tuple(making.abilities(shelf)), own="talents", about=_OWN_TALENT),
        Listing("Spells", "spells", tuple(making.spells(shelf)), own="spells", read=_spell, about=_OWN_SPELL),
        GEAR,
    )
    brief = block.side == "heroes" and not any(isinstance(each, Training) for each in block.skills.values())
    return Paper(opened, tuple(columns), tuple(lines), listings, _figures, partial(_filed, brief=brief), _lacks)


def _lacks(who: Person) -> str:
    """Someone who has no attributes at all but target numbers has a short stat block, which is whole."""
    missing = [name for name in ATTRIBUTES if name not in who.attributes]
    if not who.attributes and (who.skills or not who.hero):
        return ""
    unrated = any(who.rating(skill) is None for name in missing for skill in ATTRIBUTES[name])
    untracked = [name for name, track in (("Vigor", who.body), ("Resolve", who.mind)) if track.full is None]
    bonuses = [kind for kind, name in BONUS_FROM.items() if name in missing]
    follows = (
        f"play asks for {'its' if len(missing) == 1 else 'their'} skills' target numbers" * unrated,
        f"damage to {listed(untracked, 'or')} is only announced" * bool(untracked),
        f"no {listed(bonuses, 'or')} bonus is added" * bool(bonuses),
    )
    return blanks([titled(name) for name in missing], *follows) if any(follows) else ""


def _training(block: PersonBlock, who: Person) -> dict[str, dict[str, int]] | None:
    """Expertise and Focus by skill. None for a short stat block, which has target numbers alone."""
    found = {}
    for name, given in block.skills.items():
        skill, attribute = who.skills[name], block.attributes.get(ATTRIBUTE_OF[name])
        if isinstance(given, Training):
            found[name] = {"expertise": given.expertise, "focus": given.focus}
        elif attribute is None or not 0 <= skill.tn - attribute <= _MOST_TRAINING or skill.focus > _MOST_TRAINING:
            return None
        else:
            found[name] = {"expertise": skill.tn - attribute, "focus": skill.focus}
    return found if block.attributes or block.side == "heroes" else None


def _attacks(block: PersonBlock, tables: list[Any]) -> Iterator[Any]:
    """With the bonus taken out of their damage, so that it follows the attributes."""
    for attack, table in zip(block.attacks, tables, strict=True):
        if isinstance(attack, AttackBlock) and attack.damage is not None:
            score = block.attributes.get(BONUS_FROM[attack.sort])
            if score and attack.damage >= bonus_dice(score):
                table = {**stock.without(table, "damage"), "base_damage": attack.damage - bonus_dice(score)}
        yield table


def _attribute(name: str, numbered: bool) -> Iterator[Row]:
    score = Box(path=("attributes", name), low=1, high=30, usual=19)
    yield Row(label=titled(name), boxes=(score,), captions=("TN", "Fo", "") if numbered else ("Ex", "Fo", "TN"))
    for skill in ATTRIBUTES[name]:
        first = Box(path=("skills", skill, "expertise"), high=_MOST_TRAINING, about="Expertise, and then Focus.")
        if numbered:
            first = Box(path=("skills", skill, "tn"), low=1, high=30, usual=19, about="Target number, and then Focus.")
        focus = Box(path=("skills", skill, "focus"), high=30 if numbered else _MOST_TRAINING, about="Focus.")
        yield Row(label=titled(skill), boxes=(first, focus), figure=skill)


def _weapon(text: str) -> dict[str, Any]:
    attack = read_attack(text)
    if attack is None:
        raise Refusal("bad-value", f'"{text}" is not in the library, and its figures cannot be read. {_OWN_WEAPON}')
    return {key: int(value) if key in ("reach", "damage") else value for key, value in attack.items()}


def _spell(text: str) -> dict[str, Any]:
    if (spell := spell_lines.read_spell(text)) is None:
        mend = f"To cast it, add its difficulty and cost, as in {spell_lines.EXAMPLE}"
        raise Refusal("bad-value", f'The library has no "{text}". {mend}')
    return spell


def _filed(table: Table, *, brief: bool) -> Table:
    """With `brief`, a skill is written `3/2` wherever that can only mean Expertise and Focus."""
    skills, armor = dict(table.get("skills", {})), table.get("armor", {})
    for name, pair in skills.items():
        expertise, focus = pair.get("expertise", 0), pair.get("focus", 0)
        attribute = stock.given(stock.given(table, "attributes") or {}, ATTRIBUTE_OF[name])
        if "tn" in pair:
            skills[name] = f"TN {pair['tn']}/{focus}"
        elif brief and isinstance(attribute, int) and max(expertise, focus) <= MOST_EXPERTISE < attribute:
            skills[name] = f"{expertise}/{focus}"
    soaks = {where: armor.get(where, 0) for where in _ARMOR}
    for limb in ("arm", "leg"):
        if soaks[f"right-{limb}"] == soaks[f"left-{limb}"]:
            soaks[f"{limb}s"] = soaks.pop(f"right-{limb}")
            del soaks[f"left-{limb}"]
    alike = len(set(soaks.values())) == 1
    filed = {**table, "skills": skills, "armor": soaks["torso"] if alike else soaks}
    return {key: value for key, value in filed.items() if value or key not in ("skills", "armor")}


def _recalls(who: Person, line: str) -> bool:
    return any(line.casefold().startswith(each.name.casefold()) for each in who.recalled)


def _figures(who: Person) -> dict[str, str]:
    figures = {name: str(skill.tn) for name in SKILLS if (skill := who.rating(name))}
    for kind, attribute in BONUS_FROM.items():
        if attribute in who.attributes:
            figures[f"{kind} bonus"] = f"+{bonus_dice(who.attributes[attribute])} cd"
    for weapon in who.attacks:
        figures[note_on("attacks", weapon.name)] = "(no dice given)" if weapon.damage is None else f"{weapon.damage} cd"
    figures |= {note_on("talents", line): "(a note)" for line in who.talents if not _recalls(who, line)}
    stress = {"vigor": str(who.body.full or ""), "resolve": str(who.mind.full or "")}
    return figures | stress | {"fortune": str(who.full_fortune)}
