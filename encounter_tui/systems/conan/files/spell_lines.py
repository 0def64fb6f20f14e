"""A spell in one line, as `Form.summary` words it and a paper sheet has it."""

import re
from typing import Any, get_args

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files.typed import parts
from encounter_tui.engine.specs import COMBAT_DICE
from encounter_tui.systems.conan.sheet.qualities import read_quality
from encounter_tui.systems.conan.sheet.spells import Range

EXAMPLE = "Wither, D1, 2 Resolve, Medium, 3 cd"
_MARKS = (
    r"(?:difficulty:? d?|d)(?P<difficulty>[0-9]{1,2})",
    r"(?:costs?:? )?(?P<cost>[0-9]{1,2}) resolve",
    r"cost:? (?P<cost>[0-9]{1,2})",
    rf"(?:range:? )?(?P<range>{'|'.join(get_args(Range))})(?: range)?",
    rf"(?P<damage>[0-9]{{1,2}}){COMBAT_DICE}(?P<mental> mental)?(?: damage)?",
    r"against (?P<resist>\w+(?: \w+)?)",
    r"(?:for |lasts )(?:the |a )?(?P<lasts>(?:[0-9]{1,2} )?rounds?|scene|day)",
)


def read_spell(line: str) -> dict[str, Any] | None:
    """None unless it gives a difficulty and a cost. What is no figure or quality is told when the spell works."""
    name, *rest = re.split("[,:]", line, maxsplit=1)
    spell: dict[str, Any] = {"name": name.strip()}
    words = []
    for part in parts("".join(rest)):
        bare = part.removesuffix(".")
        if found := next(filter(None, (re.fullmatch(mark, bare, re.IGNORECASE) for mark in _MARKS)), None):
            given = {key: text.lower() for key, text in found.groupdict().items() if text}
            spell |= {key: int(text) if text.isdecimal() else key == "mental" or text for key, text in given.items()}
        elif "damage" in spell and _is_quality(bare):
            spell.setdefault("qualities", []).append(bare)
        else:
            words.append(part)
    return spell | ({"text": ", ".join(words)} if words else {}) if {"difficulty", "cost"} <= spell.keys() else None


def _is_quality(text: str) -> bool:
    try:
        read_quality(text)
    except Refusal:
        return False
    return True
