"""When to recall an imported ability that is only words, going by those words."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.names import spelled
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.sheet.skills import SKILLS

READ = 2000
"""How much of a text is searched."""
_MOMENTS = (
    ("turn-start", r"(?:start|beginning) of (?:\S+ ){1,3}?(?:turn|round)"),
    ("enter", r"enters? (?:the|a) scene|first (?:appears|seen)|(?:start|beginning) of (?:\S+ ){1,2}?(?:scene|combat)"),
    ("attacked", r"attacks? (?:\w+ )?(?:against|on|at) (?:it|him|her|them|this|the)\b|\b(?:is|when|if) attacked"),
    ("hit", r"\b(?:is|are|when|if) (?:hit|struck|wounded|slain|killed)\b|\bsoak\b|\bimmune\b|\bunharmed\b"),
    ("hit", r"\b(?:when|whenever|if|time) (?:\S+ ){1,3}?(?:suffers?|takes?) (?:\S+ ){0,3}?(?:damage|wounds?|harm)"),
    ("defend", r"\bdefend reaction|\bprotect reaction|\bparr(?:ies|ying)\b"),
    ("melee", r"\bmelee attack|\bin melee\b|\bclose combat\b"),
    ("ranged", r"\branged attack|\bshoots?\b|\bshooting\b"),
    ("threaten", r"\bthreaten"),
    ("cast", r"\bcast(?:s|ing)? (?:\w+ )?spell"),
    ("surprised", r"\b(?:be|being|is|if|when) (?:surprised|ambushed)"),
    ("terrain", r"\bterrain\b|\bhindrances?\b|\b(?:bad|broken|difficult|rough|soft) ground\b"),
)
_SKILL = re.compile(rf"\b(?:{'|'.join(map(titled, SKILLS))})\b", re.IGNORECASE)


def moment(text: str, attacks: Iterable[str], *, hero: bool) -> dict[str, Any]:
    """The keys that bring a reminder up when it matters. With no sign of when, it is kept out of every roll."""
    text = text[:READ]
    if action := re.search(r"\b(?:as|with|using|spends?|takes?) an? (minor|standard) action", text, re.IGNORECASE):
        return {"on": "turn", "cost": action[1].casefold()}
    when = next((name for name, sign in _MOMENTS if re.search(sign, text, re.IGNORECASE)), "")
    own = [name for name in attacks if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE)]
    if own and when in ("", "melee", "ranged", "threaten"):
        return {"on": "attack", "with": own}
    if when:
        return {"on": when}
    if skills := [spelled(each[0].casefold()) for each in _SKILL.finditer(text) if _rolled(each, hero)]:
        return {"skills": list(dict.fromkeys(skills))}
    if re.search(r"\battack(?:s|ing)?\b|\bhits\b", text, re.IGNORECASE):
        return {"on": "attack"}
    return {"on": "sheet" if hero or not text else "enter"}


def _rolled(skill: re.Match[str], hero: bool) -> bool:
    """Whether the word is a skill that the bearer tests. In a foe's text, one with a difficulty is its victim's."""
    before, after = skill.string[: skill.start()], skill.string[skill.end() :]
    if not hero and (re.search(r"\(D[0-9]\) $", before) or after.startswith(" (D")):
        return False
    return after.casefold().startswith((" test", " skill", " roll")) or (
        skill[0][0].isupper() and not before.rstrip().endswith((".", "!", "?")) and bool(before)
    )
