"""The words of a paper sheet and a printed stat block, as keys of a file."""

import re

from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files.guesses import HIT_POINTS, Guesses, reword_armor, reword_gauge
from encounter_tui.engine.files.typed import Sheet, Typed, listed
from encounter_tui.systems.basic.figures.gear import Armor
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, DODGE
from encounter_tui.systems.basic.files import library
from encounter_tui.systems.basic.files.blocks import WeaponBlock
from encounter_tui.systems.basic.files.weapon_lines import read_weapon

_CHARACTERISTICS = {
    "str": "strength",
    "con": "constitution",
    "siz": "size",
    "dex": "dexterity",
    "app": "appearance cha charisma",
    "int": "intelligence",
    "pow": "power",
}
_BLOCK = {"armor": "ap armor_points protection", "people": "race species", "profession": "occupation class"}
_WEAPON = {"chance": "percent percentage attack to_hit hit", "damage": "dmg", "missile": "ranged", "structure": "hp"}
_ADVICE = {
    "damage chance": 'This belongs to a weapon, as in weapons = ["Club 35% 1d6"].',
    "parry": "A parry is rolled with the weapon's or the shield's skill. Take this out.",
}


def _block(block: Sheet) -> None:
    block.rename(_BLOCK)
    reword_gauge(block, "hp", HIT_POINTS)
    reword_gauge(block, "mp", "magic_points power_points pp")
    if scores := block.inner("characteristics", CHARACTERISTICS):
        scores.rename(_CHARACTERISTICS)
    for key in block.strange("size appearance"):
        if (text := block.values[key].text) and not text.isdecimal():
            block.note(key)
    block.gather("characteristics", _CHARACTERISTICS)
    block.tabulate("skills", "[0-9]+ ?%?")
    block.unwrap("skills", "chance percent value level rating")
    block.gather("skills", {DODGE: ""})
    _weapons(block)
    block.note("damage_bonus damage_modifier db mov edu education san sanity luck idea major_wound")
    block.point(_ADVICE)


def _armor(block: Sheet, shelf: Shelf) -> None:
    """`Chain (6)` is its points, unless it is the name of an entry."""
    if (armor := block.get("armor")) and not library.has(shelf, Armor, armor.text):
        reword_armor(block, "armor")


def _weapons(block: Sheet) -> None:
    if (weapons := block.get("weapons")) and weapons.is_table:
        weapons.value = listed(Typed(weapons.value, weapons.place))
    chance = next((key for key in block.strange("attack skill") if _is_chance(block.values[key])), None)
    loose = {"chance": block.values.pop(chance)} if chance else {}
    block.extend("weapons", "weapon attack attacks")
    if loose or block.strange("damage"):
        block.default("weapons", ["Weapon"])
        first, *others = (block.get("weapons") or Typed([], ())).items or [Typed(None, ())]
        if first.text and not others:
            first.become(read_weapon(first.text) or {"name": first.text})
        block.values.update(loose)
        for key in block.strange("chance damage") if first.is_table and not others else ():
            block.move(key, Sheet(first), key)
    for weapon in block.each("weapons", WeaponBlock):
        skill, skills = weapon.get("skill"), block.inner("skills")
        if skill and _is_chance(skill) and not (weapon.get("chance") or (skills and skills.get(skill.worded()))):
            weapon.move(weapon.key("skill") or "", weapon, "chance")
        weapon.rename(_WEAPON)
        weapon.point({"parry": _ADVICE["parry"]})


def _is_chance(found: Typed) -> bool:
    return bool(re.fullmatch("[0-9]+ ?%?", found.worded()))


GUESSES = Guesses(block=_block, shelved=_armor)
