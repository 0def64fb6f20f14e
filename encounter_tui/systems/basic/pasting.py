"""Reads stat blocks of BaSIC and its kin from text.

Three characteristics tell the game, if one is SIZ, POW or APP, for which CHA may stand. A roll is taken at its average,
rounded up, and scores that are all percentages are divided by 5. Damage includes the bonus unless it ends in `+db`.
"""

import re
from collections.abc import Set
from typing import Any

from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.preparing.fitting import unique
from encounter_tui.engine.preparing.pasting import lists
from encounter_tui.engine.preparing.pasting.cleaning import BULLET, flowed
from encounter_tui.engine.preparing.pasting.labels import Labels, is_none
from encounter_tui.engine.preparing.pasting.reading import MOST_ITEMS, Headings, Reader, Reading, is_hero
from encounter_tui.engine.text import listed
from encounter_tui.systems.basic.figures.gear import Armor, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, DODGE, SHIELD, shown, skill_name
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library

_DIE = r"[0-9]{0,2}d[0-9]{1,3}"
_DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,3}}(?![0-9%]))){{0,4}}"
_VALUE = rf"\(?{_DICE}\)?|\(?[0-9]{{1,3}}(?:[-/][0-9]{{1,3}})?\)?(?: \({_DICE}\))?"
_SCORES = {name: name for name in (*CHARACTERISTICS, "cha", "edu", "wis")}
_FIGURES = Labels(
    {
        **_SCORES,
        "hp": "hp|(?:total )?hit points",
        "mp": "mp|magic points|power points|pp",
        "san": "san|sanity",
        "move": "move?|movement",
    },
    _VALUE,
    more="d",
)
_BONUS = rf"\b(?:damage (?:bonus|modifier)|db)[ :|]{{1,3}}(?:([+-]?) ?({_DICE})|\+?0|none|-)"
_CHANCE = re.compile(r"([^\W\d][^%:,;|]{0,70}?)[ :,|(]{1,4}(?:(?:attack|skill|chance)\W{0,3})?([0-9]{1,3}) ?%\)?", re.I)
_DAMAGE = re.compile(
    rf"(?:\b(?:damage|dmg)[ :]{{0,2}})?\b({_DICE})( ?\+ ?(?:(?:1/2|½) ?)?(?:db|damage bonus)\b)?", re.I
)
_MISSILES = re.compile(r"bow\b|sling|javelin|thrown|dart|blowgun", re.IGNORECASE)
_NATURAL = re.compile(r"\b(?:bite|claws?|fists?|kick|gore|horns?|tail|sting|talons?|tusks?|punch|brawl)\b", re.I)


class Sheets(Reader):
    signs = Labels(_SCORES, _VALUE, more="d")
    example = "STR 12, CON 11, SIZ 13"
    captions = r"characteristics?|char|rolls?|averages?|avg|dice|stats?"
    headings = Headings(
        {
            "weapons": "weapons?|attacks?",
            "skills": "skills?",
            "armor": "armou?r",
            "shield": "shield(?=:)",
            "spells": "spells|magic",
            "gear": "gear|equipment|possessions",
            "notes": "notes?|special|powers",
            "figures": "characteristics|damage bonus",
        },
        stops="hp|hit points|mp|magic points|move|damage bonus|db|str|armou?r",
    )

    def claims(self, labels: Set[str]) -> bool:
        """Other games have STR, CON and DEX too."""
        return len(labels) >= 3 and "wis" not in labels and bool(labels & {"siz", "pow", "app"})

    def read(self, reading: Reading) -> None:
        is_hero(reading)
        if age := re.search(r"(?i)\bage ([0-9]+)", reading.aside):
            reading.aside = reading.aside.replace(age[0], "")
            reading.note("Age", age[1])
        reading.take(r"^weapons? (?:(?:skill|attack|chance|damage|att|dmg|%) ?){2,4}$")
        bonus = next((f"{each[1] or '+'}{each[2]}" for each in reading.take(_BONUS) if each[2]), "")
        found = reading.sections(self.headings, "weapons", "skills", "armor", "shield", "spells", "gear", "notes")
        armor = reading.take(r"\b(?:armou?r|ap)[ |]{1,3}([0-9]{1,2}(?: ?\([^()\0]{1,60}\))?)")
        # In a table of rolls and averages, a fixed score stands in both columns.
        reading.strike(each.span(2) for each in re.finditer(r"(?m)^[A-Z]{3} \|? ?([0-9]+)( \|? ?\1)$", reading.rest))
        _figures(reading)
        loose = [each[0] for each in reading.take(r"(?:^|(?<=\0))[^\n\0%]{2,80}+%[^\n\0]*+", MOST_ITEMS)]
        for key, texts in (("weapons", found.get("weapons", [])), ("", loose), ("skills", found.get("skills", []))):
            for item in reading.capped(item for text in texts for item in _items(text, key)):
                _chance(reading, item, key, bonus)
        reading.show("Skills", *(f"{shown(name)} {n}%" for name, n in reading.table.get("skills", {}).items()))
        if bonus:
            reading.note("Damage bonus", bonus)
        for text in (*found.get("armor", ()), *(each[1] for each in armor)):
            _armor(reading, flowed(text).strip(lists.EDGES))
        for text in found.get("shield", ()):
            _chance(reading, f"{flowed(text)} shield" if "%" not in text else f"shield {flowed(text)}", "", bonus)
        _spells(reading, found.get("spells", []))
        reading.belongings(found, "notes")
        reading.take(rf"(?:\b(?:{self.captions})\b[ .:|\n]{{0,4}}){{1,4}}(?=\0)", MOST_ITEMS)


def _score(reading: Reading, key: str, values: list[str]) -> int | None:
    """The last figure given, which is the average where dice come first."""
    value = values[-1].strip("()")
    if found := re.match(r"(?i)([0-9]+)(?![0-9]*d)(?:([-/])([0-9]+))?", value):
        low, high = int(found[1]), int(found[3] or found[1])
        number = max(low, high) if found[2] == "/" else (low + high + 1) // 2
        reading.guessed += [f'{key.upper()} {number}, from "{value}"'] if low != high else []
        return number
    if re.fullmatch(_DICE, value, re.IGNORECASE):
        terms = re.findall(r"([+-]?)([0-9]*)(?:d([0-9]+))?", value.lower().replace(" ", ""))
        twice = sum(int(f"{sign}1") * (int(n or 1) * (int(d) + 1) if d else 2 * int(n or 0)) for sign, n, d in terms)
        reading.guessed.append(f"{key.upper()} {(twice + 1) // 2}, the average of {value}")
        return (twice + 1) // 2
    if not is_none(value):
        reading.puzzle(f"{key.upper()} {value}")
    return None


def _figures(reading: Reading) -> None:
    found = {key: _score(reading, key, values) for key, values in reading.figures(_FIGURES).items() if values}
    given = {key: number for key, number in found.items() if number is not None}
    if "cha" in given and "app" not in given:
        given["app"] = given.pop("cha")
        reading.guessed.append("APP is the CHA given")
    scores: dict[str, int] = {name: given[name] for name in CHARACTERISTICS if name in given}
    if scores and sum(scores.values()) >= 40 * len(scores) and all(n >= 15 and not n % 5 for n in scores.values()):
        scores = {name: score // 5 for name, score in scores.items()}
        reading.guessed.append("The characteristics are percentages, and so are divided by 5")
    reading.put("characteristics", scores)
    points: dict[str, int] = {key: given[key] for key in ("hp", "mp") if key in given}
    reading.table |= points
    reading.show("Figures", *(f"{key.upper()} {number}" for key, number in (scores | points).items()))
    reading.note("", ", ".join(f"{key.upper()} {n}" for key, n in given.items() if key not in scores | points))
    if "hp" not in points:
        derived = "con" in scores and "siz" in scores
        reading.guessed.append(f"HP is {'worked out from CON and SIZ' if derived else 'unknown'}, as none is given")
    if lacking := [name.upper() for name in CHARACTERISTICS if name not in scores]:
        reading.guessed.append(f"No {listed(lacking, 'or')}: play asks if it is needed")


def _items(text: str, key: str) -> list[str]:
    """Each has one chance, with whatever follows it."""
    if key == "skills" and BULLET not in text:
        text = re.sub(r"(?<=%)\s(?=[^\W\d])", ", ", text).replace("\n", " ")
    found: list[str] = []
    for line in lists.items(text):
        opened = False
        for part in lists.parts(re.sub(r"\. (?=[A-Z])", ", ", flowed(line))):
            if opened and key != "skills" and _goes_on(found[-1], part):
                found[-1] += f", {part}"
            else:
                found.append(part)
            opened = True
    return found


def _goes_on(item: str, part: str) -> bool:
    """Whether what follows a comma is more about the same weapon."""
    if re.match(r"(?i)(?:parry|attack|skill|chance|damage|dmg)\b", part):
        return True
    another = _CHANCE.match(part) or (_DAMAGE.search(item) and re.fullmatch(rf"(?i)[a-z ]+ {_DICE}", part))
    return not another and bool(re.search("[0-9]", item + part))


def _chance(reading: Reading, item: str, under: str, bonus: str) -> None:
    """A skill, a weapon or a shield."""
    chance, damage = _CHANCE.match(item), _DAMAGE.search(item)
    name = chance[1] if chance else item[: damage.start()] if damage else item
    left = item[chance.end() :] if chance else item[len(name) :]
    name = name.strip(lists.EDGES + "(").casefold()
    if not fold(name) or len(name.split()) > 6 or len(name) > 70 or (under == "skills" and not chance):
        reading.puzzle(item)
        return
    if re.search(r"\bshield$", name):
        _shield(reading, name)
        name = SHIELD
    elif name != DODGE and (under == "weapons" or damage):
        name, left = _weapon(reading, name, left, bonus)
        if not chance:
            reading.guessed.append(f"{shown(name)} has no chance beside it, so its skill is used if that is listed")
    if chance and reading.table.setdefault("skills", {}).setdefault(skill_name(name), int(chance[2])) != int(chance[2]):
        reading.puzzle(item)
    elif re.search(r"\w", left):
        reading.puzzle(f"{shown(name)}: {left.strip(lists.EDGES)}")


def _weapon(reading: Reading, name: str, left: str, bonus: str) -> tuple[str, str]:
    name = unique(name, (each["name"] for each in reading.table.get("weapons", ())))
    weapon: dict[str, Any] = {"name": name}
    known = library.has(reading.shelf, Weapon, name)
    if damage := _DAMAGE.search(left):
        left = left.replace(damage[0], "", 1)
        weapon["damage"] = re.sub(r"(?<![0-9])d", "1d", (damage[1] + bonus * bool(damage[2])).lower().replace(" ", ""))
        if damage[2] and (not bonus or re.search("[2½]", damage[2])):
            reading.guessed.append(f'{shown(name)} deals {weapon["damage"]}, from "{damage[0]}"')
        elif bonus and not weapon["damage"].endswith(bonus.lower().replace(" ", "")):
            reading.guessed.append(f'{shown(name)} deals {weapon["damage"]} in all. Write "+db" to add the bonus')
    else:
        source = "the library gives" if known else "play asks for"
        reading.guessed.append(f"{shown(name)} has no damage given, so {source} it")
    if not known and _MISSILES.search(name):
        weapon |= {"missile": True, "parries": False}
        reading.guessed.append(f"{shown(name)} is a missile, by its name")
    elif not known and _NATURAL.search(name):
        weapon["parries"] = False
        reading.guessed.append(f"{shown(name)} cannot parry, by its name")
    reading.add("weapons", weapon)
    reading.show("Weapon", f"{shown(name)} {weapon.get('damage', '')}".strip())
    return name, left


def _shield(reading: Reading, name: str) -> None:
    name = name.removesuffix(" shield") if name.endswith("shield shield") else name
    if "shield" in reading.table:
        reading.puzzle(name)
    elif library.has(reading.shelf, Shield, name):
        reading.put("shield", name)
        reading.show("Shield", name)
    else:
        reading.put("shield", {"name": name})
        reading.guessed.append(f'"{name}" gives no bonus and cannot break, as the library does not have it')


def _armor(reading: Reading, text: str) -> None:
    if not text or is_none(text):
        return
    points = re.search(r"(?i)\(?(?<![\w+-])([0-9]{1,2})(?![0-9d%])(?:[ -]?(?:points?|pts?|ap)\b)?(?: of\b)?\)?", text)
    if "armor" in reading.table or not (points or library.has(reading.shelf, Armor, text)):
        reading.puzzle(f"Armor: {text}")
    elif points:
        name = " ".join(text.replace(points[0], " ", 1).split()).strip(lists.EDGES + "()")
        short = fold(name) and len(name) <= 30 and not re.search("[0-9]", name)
        reading.put("armor", {"name": name, "protection": int(points[1])} if short else int(points[1]))
        reading.show("Armor", points[1], short and name)
        if fold(name) and not short:
            reading.puzzle(f"Armor: {name}")
    else:
        reading.put("armor", text.casefold())
        reading.show("Armor", f"{text}, as in the library")


def _spells(reading: Reading, texts: list[str]) -> None:
    known = {fold_key(name): name for name in library.entries(reading.shelf, Spell)}
    alive = []
    for item in reading.capped(
        part for text in texts for each in lists.items(text) for part in lists.parts(flowed(each))
    ):
        name = re.split(r" ?[(:0-9]", item)[0]
        if spell := known.get(fold_key(name)):
            alive.append(spell)
            reading.note(spell, item[len(name) :].strip(" :"))
        else:
            reading.note("Reminder", f"the spell {item}")
    reading.put("spells", list(dict.fromkeys(alive)))
    reading.show("Spells", *reading.table["spells"])
