"""What an ability or an attack costs, as a file writes it: `"1 momentum"`, `"minor"`."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check
from encounter_tui.engine.names import fold, nearest
from encounter_tui.engine.text import count, listed

ACTIONS = ("minor", "standard")
POOLS = ("momentum", "doom", "fortune", "resolve", "vigor", "loads")
_OTHER_WORDS = {
    "m": "momentum",
    "load": "loads",
    "vigour": "vigor",
    "minoraction": "minor",
    "standardaction": "standard",
}
Uses = Literal["round", "scene", "day"]


@lru_cache(maxsize=256)
def read_cost(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"\s*([0-9]{0,2})\s*(.*)", text)
    assert found
    kind = _OTHER_WORDS.get(fold(found[2]), fold(found[2]))
    if kind not in (*POOLS, *ACTIONS):
        mend = f'Write it like "1 momentum" or "minor". {nearest(found[2], (*POOLS, *ACTIONS))}'
        raise Refusal("bad-value", f'"{text}" is not a cost. {mend}')
    if kind in ACTIONS and int(found[1] or 1) != 1:
        raise Refusal("bad-value", f'A turn has one {kind.title()} action. Write "{kind}".')
    return kind, int(found[1] or 1)


def prices(costs: tuple[str, ...]) -> list[tuple[str, int]]:
    """Each text may list several, with commas."""
    return [read_cost(part) for text in costs for part in text.split(",")]


def worded(costs: tuple[str, ...]) -> str:
    return listed(
        kind.title() if kind in ACTIONS else count(number, "Load") if kind == "loads" else f"{number} {kind.title()}"
        for kind, number in prices(costs)
    )


def _cost(text: str) -> str:
    prices((text,))
    return text


Cost = Annotated[str, Check(_cost, choices=(*(f"{n} {pool}" for n in (1, 2) for pool in POOLS[:4]), *ACTIONS))]
