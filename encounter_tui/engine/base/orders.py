"""The words of standing orders, as a file or a command gives them: `defend 1, never retaliate`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal

DEFEND, RETALIATE, COUNTER = REACTIONS = ("defend", "retaliate", "counter")
EVERY = "react"
_NAMED = "|".join((*REACTIONS, EVERY))
_CLAUSE = f"(ask|never)(?: ({_NAMED}))?|({_NAMED})(?: ([0-9]{{1,3}})%?)?"


class Order(Value):
    defends: bool = True
    limit: int | None = None

    def allows(self, cost: int) -> bool:
        return self.defends and (self.limit is None or cost <= self.limit)


@lru_cache(maxsize=256)
def read(text: str) -> Mapping[str, Order | None]:
    """For each reaction that it names, the order; or None, to be asked."""
    orders: dict[str, Order | None] = {}
    for clause in filter(None, (" ".join(each.split()) for each in text.casefold().split(","))):
        if not (found := re.fullmatch(_CLAUSE, clause)):
            raise Refusal("unknown-name", f'"{clause}" is no order. Give `defend`, `defend N`, `never` or `ask`.')
        manner, named = found[1], found[2] or found[3] or (EVERY if found[1] == "ask" else DEFEND)
        order = Order(defends=manner != "never", limit=int(found[4]) if found[4] else None)
        orders |= dict.fromkeys(REACTIONS if named == EVERY else (named,), None if manner == "ask" else order)
    return orders


def read_among(text: str, reactions: Sequence[str]) -> Mapping[str, Order | None]:
    """As `read`, for a game that has only these reactions."""
    orders = read(text)
    if lacking := next((name for name in REACTIONS if name not in reactions and name in text.casefold()), None):
        raise Refusal("unknown-name", f'"{lacking}" is no order in this game. Give `defend`, `never` or `ask`.')
    return {name: order for name, order in orders.items() if name in reactions}


def written(orders: Mapping[str, Order | None]) -> str:
    return ", ".join(
        f"never {name}" if not order.defends else name if order.limit is None else f"{name} {order.limit}"
        for name in REACTIONS
        if (order := orders.get(name))
    )


def tidied(text: str, reactions: Sequence[str] = REACTIONS) -> str:
    return written(read_among(text, reactions))
