"""A description's words, and what they say of a Doom spend's cost."""

import re

from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.systems.conan.files import wording
from encounter_tui.systems.conan.files.recalling import READ

_MARKUP = (
    (r"@cst\[([^\],]{1,40}), ?([0-9])\]", r"\1 (D\2)"),
    (r"\[\[[^\]]{0,100}\]\]\{([^}]{0,100})\}", r"\1"),
    (r"\[\[/\w{1,10} ([0-9]{1,3})dp\]\]", r"\1 cd"),
    (r"\[\[(?:/\w{1,10} )?([^\]]{0,100})\]\]", r"\1"),
    (r"@\w{1,20}\[([^\]]{0,200})\]", r"\1"),
    (r"(?<=[0-9X]) ?§", " cd"),
    (r"§", "cd"),
)
_AMOUNT = rf"\b([0-9]{{1,2}}|x|{'|'.join(wording.NUMBERS)})(\+| or more)?"
_DOOM = r"(?:doom|fatalité|fatalidad|perdición|verhängnis)"
_COST = re.compile(
    rf"(?P<gain>\b(?:add|gain|generate|grant)\w* )?{_AMOUNT} (?:\([0-9]\) )?(?:(?:point|punto)s? (?:of |de )?)?"
    rf"{_DOOM}\b(?! (?:pool|spend))|\b(?:cost|{_DOOM})(?: spend)? ?[:(] ?([0-9]{{1,2}})\b",
    re.IGNORECASE,
)
_SPENDS = re.compile(rf"\b(?:spend|pay|cost)\w*\b[^.]{{0,30}}\b{_DOOM}|\bfor \w+ {_DOOM}", re.IGNORECASE)


def words(description: Node) -> str:
    text = description.prose
    for mark, plain in _MARKUP:
        text = re.sub(mark, plain, text)
    return text


def spends_doom(text: str) -> bool:
    return bool(_SPENDS.search(text[:READ]))


def doom_cost(text: str) -> tuple[int, str]:
    """The cost, and why it is a guess if it is one."""
    found = [each for each in _COST.finditer(text[:READ]) if not each["gain"]]
    if not found:
        return 1, "its text gives no cost"
    amounts = [(each[2] or each[4]).casefold() for each in found]
    costs = [wording.amount(each) for each in amounts]
    after = text[found[0].end() :][:12].casefold()
    varies = amounts[0] == "x" or found[0][3] or len(set(costs)) > 1 or after.startswith((" per ", " for each "))
    return costs[0], "its cost varies" if varies else ""
