"""A description's words, and what they say of an ability's moment and a Doom spend's cost."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.names import spelled
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.files import wording
from encounter_tui.systems.conan.sheet.skills import SKILLS

_MARKUP = (
    (r"@cst\[([^\],]{1,40}), ?([0-9])\]", r"\1 (D\2)"),
    (r"\[\[[^\]]{0,100}\]\]\{([^}]{0,100})\}", r"\1"),
    (r"\[\[/\w{1,10} ([0-9]{1,3})dp\]\]", r"\1 cd"),
    (r"\[\[(?:/\w{1,10} )?([^\]]{0,100})\]\]", r"\1"),
    (r"@\w{1,20}\[([^\]]{0,200})\]", r"\1"),
    (r"(?<=[0-9X]) ?§", " cd"),
    (r"§", "cd"),
)
_READ = 2000
"""How much of a text is searched."""
_AMOUNT = rf"\b([0-9]{{1,2}}|x|{'|'.join(wording.NUMBERS)})(\+| or more)?"
_DOOM = r"(?:doom|fatalité|fatalidad|perdición|verhängnis)"
_COST = re.compile(
    rf"(?P<gain>\b(?:add|gain|generate|grant)\w* )?{_AMOUNT} (?:\([0-9]\) )?(?:(?:point|punto)s? (?:of |de )?)?"
    rf"{_DOOM}\b(?! (?:pool|spend))|\b(?:cost|{_DOOM})(?: spend)? ?[:(] ?([0-9]{{1,2}})\b",
    re.IGNORECASE,
)
_SPENDS = re.compile(rf"\b(?:spend|pay|cost)\w*\b[^.]{{0,30}}\b{_DOOM}|\bfor \w+ {_DOOM}", re.IGNORECASE)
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
    ("terrain", r"\bterrain\b|\bhindrances?\b"),
)
_SKILL = re.compile(rf"\b(?:{'|'.join(map(titled, SKILLS))})\b", re.IGNORECASE)


def words(description: Node) -> str:
    text = description.prose
    for mark, plain in _MARKUP:
        text = re.sub(mark, plain, text)
    return text


def spends_doom(text: str) -> bool:
    return bool(_SPENDS.search(text[:_READ]))


def doom_cost(text: str) -> tuple[int, str]:
    """The cost, and why it is a guess if it is one."""
    found = [each for each in _COST.finditer(text[:_READ]) if not each["gain"]]
    if not found:
        return 1, "its text gives no cost"
    amounts = [(each[2] or each[4]).casefold() for each in found]
    costs = [wording.amount(each) for each in amounts]
    after = text[found[0].end() :][:12].casefold()
    varies = amounts[0] == "x" or found[0][3] or len(set(costs)) > 1 or after.startswith((" per ", " for each "))
    return costs[0], "its cost varies" if varies else ""


def moment(text: str, attacks: Iterable[str], *, hero: bool) -> dict[str, Any]:
    """The keys that bring a reminder up when it matters. With no sign of when, it is kept out of every roll."""
    text = text[:_READ]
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
