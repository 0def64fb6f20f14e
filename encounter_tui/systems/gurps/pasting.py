"""Reads GURPS stat blocks from text.

Three of ST, DX, IQ and HT tell the game. Point costs are passed over, and `HT 15/20` is HT and HP. An attack such as
`Bite (14): 1d+1 cutting` becomes a skill and a note.
"""

import re

from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.pasting import lists
from encounter_tui.engine.preparing.pasting.cleaning import BULLET, flowed
from encounter_tui.engine.preparing.pasting.labels import Labels, is_none
from encounter_tui.engine.preparing.pasting.reading import MOST_ITEMS, Headings, Reader, Reading, is_hero
from encounter_tui.engine.text import listed
from encounter_tui.procedures.attitude.minds import read_trait
from encounter_tui.systems.gurps.characters import TRAITS, skill_key

_COST = r" ?\[[+-]? ?[0-9]{1,4}\][*†]?"
_MINUS = r"[-?�•§] ?"
_VALUE = (
    rf"(?:\+|{_MINUS}(?=[0-9]))?[0-9]{{1,4}}(?:[.,][0-9]{{1,2}}(?![0-9]))?(?:-[0-9]{{1,3}})?[UF]?"
    rf"(?:/[0-9]{{1,4}}(?:-[0-9]{{1,3}})?)?[*†]{{0,2}}(?: ?\([^()\0]{{1,80}}\))?(?:{_COST})?"
)
_CORE = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT"}
_KEPT = {**_CORE, "hp": "HP", "will": "Will", "per": "Per", "speed": "Speed", "sm": "SM", "dr": "DR"}
_FIGURES = Labels(
    {
        **_CORE,
        "hp": "hp|hit points",
        "will": "will",
        "per": "per|perception",
        "Speed/Dodge": "speed/dodge",
        "PD/DR": "pd/dr",
        "speed": r"(?:basic\s)?speed",
        "sm": "sm|size modifier",
        "dr": "dr",
        "FP": "fp|fatigue",
        "Move": r"(?:basic\s)?move",
        "Dodge": "dodge",
        "Parry": "parry",
        "Block": "block",
    },
    _VALUE,
)
_PAIRED = {"Speed/Dodge": ("speed", "Dodge"), "PD/DR": ("PD", "dr")}
_WORDS = ("notes", "class", "features", "languages")
_ATTACK = (
    rf"(?:^|(?<=[.;{BULLET}] ))([^\W\d][\w' ,-]{{0,40}}?) ?\(([0-9]{{1,2}})\):"
    rf"((?:(?!\. [\w' -]{{1,40}}\([0-9]{{1,2}}\):)[^\n\0{BULLET}]"
    rf"|(?<!\.)\n(?![^\n:]{{1,40}}:|\n)|\n(?=Reach|Range))*+)"
)
_BASE = r"(?:ST|DX|IQ|HT|Will|Per)"
_WORKING = rf"(?: \((?:{_BASE}/)?[EAHV]{{1,2}}\)| {_BASE}/[EAHV]{{1,2}}(?: -)?)?(?: {_BASE}(?:[+-][0-9]{{1,2}})?)?"
"""A skill's difficulty and relative level."""
_SKILL = re.compile(rf"(.{{1,70}}?){_WORKING} ?[-: ] ?([0-9]{{1,2}})[*†]{{0,2}}( \([^()]*\))?")
_APPLIED = {fold(trait.removesuffix(" 1")): trait for trait in TRAITS}


class Sheets(Reader):
    signs = Labels(_CORE, _VALUE)
    example = "ST 11, DX 12, IQ 10"
    captions = "(?:primary )?attributes|secondary characteristics|characteristics"
    headings = Headings(
        {
            "traits": "traits|(?:dis)?advantages(?:/disadvantages)?|perks|quirks",
            "skills": "skills|spells|techniques",
            "attacks": "attacks|weapons",
            "notes": "notes?",
            "gear": "gear|equipment",
            "class": "class",
            "features": "features",
            "languages": "languages",
            "figures": captions,
        },
        stops="st|hp|dodge|basic speed|sm",
    )

    def read(self, reading: Reading) -> None:
        hero = is_hero(reading)
        if points := re.search(r"-?[0-9]+ points", reading.aside):
            reading.aside = reading.aside.replace(points[0], "")
            reading.note("", points[0])
        found = reading.sections(self.headings, "traits", "skills", "gear", *_WORDS)
        attacks = reading.take(_ATTACK, MOST_ITEMS)
        found |= reading.sections(self.headings, "attacks")
        for damage in reading.take(
            r"\b(damage|dmg|bl|basic lift)[ :]{1,2}([0-9][^;\n\0]{0,30}?)(?=[;\n\0]|[.,]? (?-i:[A-Z])|\Z)", 3
        ):
            reading.note(damage[1], damage[2])
        _figures(reading, hero)
        _traits(reading, found.get("traits", []))
        _skills(reading, found.get("skills", []))
        for attack in attacks:
            reading.note(f"{attack[1]} ({attack[2]})", attack[3])
            reading.table.setdefault("skills", {}).setdefault(skill_key(attack[1]), int(attack[2]))
        reading.belongings(found, "attacks", *_WORDS)
        reading.take(rf"\b(?:{self.captions})(?:{_COST})?(?=[ :\n]{{0,4}}\0)", MOST_ITEMS)


def _figures(reading: Reading, hero: bool) -> None:
    given = {key: flowed(re.sub(_COST, "", values[0])) for key, values in reading.figures(_FIGURES).items() if values}
    for label, keys in _PAIRED.items():
        given |= dict(zip(keys, given.pop(label, "").split("/", 1), strict=False)) if label in given else {}
    if "/" in given.get("ht", "") and "hp" not in given:
        both = given["ht"]
        given["ht"], given["hp"] = both.split("/", 1)
        reading.guessed.append(f'"HT {both}" is HT and then HP')
    for key, label in _KEPT.items():
        if (value := given.get(key)) and not is_none(value):
            _figure(reading, key, label, value)
    reading.show("Figures", *(f"{label} {reading.table[key]}" for key, label in _KEPT.items() if key in reading.table))
    reading.note("", ", ".join(f"{key} {value}" for key, value in given.items() if key not in _KEPT))
    if lacking := [label for key, label in _CORE.items() if key not in reading.table]:
        reading.guessed.append(f"No {listed(lacking, 'or')}: {'play asks' if hero else 'taken to be 10'}")
    if derived := [_KEPT[key] for key in ("hp", "will", "per", "speed") if key not in reading.table]:
        reading.guessed.append(f"{listed(derived)} worked out from the attributes, as none is given")


def _figure(reading: Reading, key: str, label: str, value: str) -> None:
    found = re.fullmatch(rf"(?:\+|({_MINUS}))?([0-9]+(?:[.,][0-9]+)?)(.*)", value)
    if not found:
        reading.puzzle(f"{label} {value}")
        return
    number = float(found[2].replace(",", ".")) * (-1 if found[1] and key == "sm" else 1)
    reading.put(key, int(number) if number.is_integer() else number)
    if (found[1] and (found[1] != "-" or key != "sm")) or found[3].startswith(("/", "-")):
        reading.guessed.append(f'{label} {number:g}, from "{value}"')
    if found[3].strip("*†"):
        reading.note(label, value)


def _listed(reading: Reading, texts: list[str]) -> list[str]:
    """Semicolons part a list if it has any, since its items may have commas."""
    found = []
    for text in texts:
        text = re.sub(_COST, "", re.sub(r"\]\n(?=[A-Z])", "];", text))
        marks = ";" if ";" in text else ","
        lined = marks not in text and BULLET not in text
        text = flowed(text.replace("\n", marks) if lined else text).replace(BULLET, marks)
        found += lists.parts(re.sub(r"(?<=[\w)]{2})\. (?=[A-Z])", marks, text), marks)
    return reading.capped(found)


def _traits(reading: Reading, texts: list[str]) -> None:
    traits = []
    for trait in _listed(reading, texts):
        if len(trait) > 80 or not fold(trait):
            reading.puzzle(trait)
        elif control := re.fullmatch(r"(?i)cowardice \((6|9|12|15)(?: or less)?\)", trait):
            traits.append(f"Cowardice {(18 - int(control[1])) // 3}")
            reading.guessed.append(f"{traits[-1]}, from the self-control number {control[1]}")
        else:
            levelled = re.fullmatch(r"(.+) \(\+?([1-5])\)", trait)  # no self-control number is so low
            traits.append(f"{levelled[1]} {levelled[2]}" if levelled else trait)
    reading.put("traits", traits)
    applied = [trait for trait in traits if fold(read_trait(trait)[0]) in _APPLIED]
    reading.show("Traits that act", *applied)
    reading.show("Other traits", *(trait for trait in traits if trait not in applied))


def _skills(reading: Reading, texts: list[str]) -> None:
    shown = {}
    for item in _listed(reading, texts):
        if (found := _SKILL.fullmatch(item)) and fold(found[1]) and fold(found[1]) not in shown:
            reading.put(skill_key(found[1]), int(found[2]), "skills")
            shown[fold(found[1])] = f"{found[1]} {found[2]}"
            reading.note("", item if found[3] else "")
        else:
            reading.puzzle(item)
    reading.show("Skills", *shown.values())
