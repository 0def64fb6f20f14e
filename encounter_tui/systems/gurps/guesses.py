"""The words of a paper sheet and a printed stat block, as keys of a file."""

import re

from encounter_tui.engine.files.guesses import Guesses, reword_armor, reword_gauge
from encounter_tui.engine.files.typed import Sheet, Typed, listed

_BLOCK = {
    "st": "strength str",
    "dx": "dexterity dex",
    "iq": "intelligence int",
    "ht": "health",
    "will": "willpower",
    "per": "perception",
    "speed": "basic_speed",
    "sm": "size_modifier",
    "dr": "armor damage_resistance",
}
_NOTED = "fp fatigue fatigue_points basic_move basic_lift damage thrust swing points point_total tl reach encumbrance"


def _block(block: Sheet) -> None:
    block.rename(_BLOCK)
    reword_armor(block, "dr")
    reword_gauge(block, "hp", "hit_points")
    block.tabulate("skills", "[0-9]+")
    block.unwrap("skills", "level skill value score")
    block.gather("skills", dict.fromkeys(("dodge", "parry", "block"), ""))
    block.extend("traits", "advantages disadvantages perks")
    if (weapon := block.get("weapon")) and weapon.text and (loose := block.strange("skill damage")):
        weapon.value = {"name": Typed(weapon.text, weapon.place), **{key: block.values.pop(key) for key in loose}}
    for key in block.strange("weapon weapons attack attacks"):
        for attack in listed(block.values.pop(key)):
            _attack(block, attack)
    block.note(_NOTED)


def _attack(block: Sheet, attack: Typed) -> None:
    """The GM rolls its skill and calls its damage, so it is a skill and a note."""
    name = level = None
    line = attack.worded()
    if attack.is_table:
        table = Sheet(attack)
        if named := table.pop("name"):
            name, line = named.text, f"{named.worded()}: {attack.worded()}"
        level = next((table.values[key].worded() for key in table.strange("skill level")), None)
    elif said := re.match(r"(\D+?)[\s:(-]*([0-9]{1,2})(?![\w+-])", attack.text):
        name, level = said.groups()
    block.add("notes", [Typed(line, attack.place)])
    if name and level and level.isdecimal():
        block.default("skills", {})
        if (skills := block.inner("skills")) and skills.get(name) is None:
            skills.values[name] = Typed(level, attack.place)


GUESSES = Guesses(block=_block)
