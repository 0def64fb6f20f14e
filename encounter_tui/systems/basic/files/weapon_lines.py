"""A weapon as one line of text."""

import re
from typing import Any

_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]*d?[0-9]+)*"


def read_weapon(line: str) -> dict[str, Any] | None:
    """`Bite 40% 1d6`, with the two figures in either order or one left out. None for a plain name."""
    line = line[:400]
    chance, damage = re.search(r"\b([0-9]+) ?%", line), re.search(rf"(?i)\b{_DICE}\b", line)
    if not (found := [said for said in (chance, damage) if said]):
        return None
    cut = min(said.start() for said in found)
    rest = line[cut:]
    for said in found:
        rest = rest.replace(said[0], "", 1)
    if re.sub(r"(?i)damage|dmg|[\s,;:().]", "", rest):
        return None
    weapon = {
        "name": line[:cut].strip(" (:,-–—") or "Weapon",
        "chance": chance and chance[1],
        "damage": damage and damage[0],
    }
    return {key: value for key, value in weapon.items() if value}
