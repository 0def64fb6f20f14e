"""Actors of the other `conan2d20` system, known by whole words such as `attributes.agility`.

Stress, damage and armor are as stored, and the tier is in the name, as in `(minion)`. The first attack of each kind
gives its own rating to that skill.
"""

import re

from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.foundry import gifts
from encounter_tui.systems.conan.foundry.sheet import TIERS, Sheet, known_as
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTES, FIELDS, SKILLS
from encounter_tui.systems.conan.sheet.weapons import SKILL_FOR

_KINDS = {"melee": "melee", "range": "ranged", "ranged": "ranged", "mental": "threaten"}
_TIER = re.compile(rf"\( ?({'|'.join(TIERS)}) ?\)", re.IGNORECASE)
_GIFTS = ("talent", "rule")
_USED = ("attributes", "health", "armor", "courage", "fieldOfExpertise", "skills", "fortune")


def person(sheet: Sheet) -> None:
    actor = sheet.actor
    data, items = actor.payload, actor["items"].each()
    sheet.attributes({name: data["attributes"][name] for name in ATTRIBUTES})
    if actor["type"].word == "player" or (actor["type"].word != "npc" and not data["fieldOfExpertise"]):
        sheet.hero(data["fortune.total"])
        for key, node in data["skills"].parts().items():
            sheet.skill(known_as(key, SKILLS), node)
    else:
        sheet.tier(word.casefold() for word in _TIER.findall(actor["name"].text))
        sheet.table["name"] = " ".join(_TIER.sub("", actor["name"].text).split()) or actor["name"].text
        for key, node in data["fieldOfExpertise"].parts().items():
            sheet.field(known_as(key, FIELDS), node)
    for key in ("vigor", "resolve"):
        sheet.stress(key, data["health"][key]["max"])
    for key in ("armor", "courage"):
        sheet.put(key, sheet.number(data[key]))
    rated: set[str] = set()
    for item in items:
        if item["type"].word == "attack":
            _attack(sheet, item, rated)
    sheet.arm()
    gifts.take(sheet, (item for item in items if item["type"].word in _GIFTS))
    sheet.pass_over([item for item in items if item["type"].word not in ("attack", *_GIFTS)], _USED)


def _attack(sheet: Sheet, item: Node, rated: set[str]) -> None:
    """Here each attack has a rating of its own, and in a file each skill has. The first of a kind settles it."""
    name, data = item["name"].text, item.payload
    if (kind := _KINDS.get(data["type"].word)) is None:
        kind = "ranged" if data["range"].word.isalpha() else "melee"
        sheet.guessed.append(f"{name}: a {kind} attack, going by its range")
    damage, tn, focus = (sheet.number(data[key], f"{name}: ") for key in ("damage", "combatSkill", "combatFocus"))
    sheet.attack(item, kind, damage, (each.text for each in data["qualities"].each()))
    if not tn:
        return
    skill, rating = SKILL_FOR[kind], f"{tn}/{focus or 0}"
    if rating != (usual := sheet.rating(skill)) and skill in rated:
        sheet.left_out.append(f"{name}: its own rating of {rating}; it uses {titled(skill)} {usual}")
    elif rating != usual:
        sheet.put(skill, rating, "skills")
        sheet.guessed += [f"{titled(skill)} {rating}, as {name} has it, in place of {usual}"] if usual else []
    rated.add(skill)
