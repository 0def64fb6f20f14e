"""Standing orders: how someone defends without being asked. Each game says what an order's number limits.

An order only changes a question's default, and marks it for a screen to take. A script answers for itself.
"""

import re
from collections.abc import Mapping
from typing import Self

from encounter_tui.engine.base.records import Record, Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.params import Context, Text
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Lull, Question


class Order(Record):
    defends: bool = True
    limit: int | None = None
    hero: bool = False
    """Players may know it."""

    def allows(self, cost: int) -> bool:
        return self.defends and (self.limit is None or cost <= self.limit)


class Orders(Part, tag="orders"):
    given: dict[str, Order] = {}
    """By the combatant's id."""

    def veiled(self) -> Self:
        return self.but(given={id: order for id, order in self.given.items() if order.hero})

    def carried(self, ids: Mapping[str, str]) -> Self:
        return self.but(given={ids[id]: order for id, order in self.given.items() if id in ids})


class Limit(Value):
    """What the number in an order means in one game."""

    words: str
    """It follows `Defend`, and has `{}` for the number."""
    usual: tuple[int, ...]

    def worded(self, order: Order | None) -> str:
        if order is None or not order.defends:
            return "Never defend" if order else "Ask each time"
        return "Always defend" if order.limit is None else f"Defend {self.words.format(order.limit)}"


def of(state: State, who: Combatant) -> Order | None:
    """One who is hidden follows none, since a reaction would give them away."""
    return None if who.hidden else state.part(Orders).given.get(who.id)


def obeyed(choice: Choice) -> Choice:
    """As the default that a screen takes unasked."""
    return choice.but(label=f"{choice.label}, as ordered", key="", lull=Lull(), ordered=True)


def rolled(state: State, who: Combatant, asked: Question) -> Question:
    """For a foe's roll that leaves nothing to choose. With no orders and no seats, the GM may want to type it."""
    if not asked.default or asked.default.asks or who.side != "foes" or who.rolls != "app":
        return asked
    return asked.but(default=asked.default.but(lull=Lull(seated=not of(state, who))))


def chapter(limit: Limit) -> Chapter:
    """The command, in one game's words."""
    rules = Chapter()

    class Ordered(Each):
        """The pick list shows the orders that stand."""

        def candidates(self, context: Context) -> list[tuple[str, str]]:
            now = {who.name: limit.worded(of(context.state, who)) for who in context.state.present()}
            return [(name, now.get(name, detail)) for name, detail in super().candidates(context)]

    usual = (*(f"defend {number}" for number in limit.usual), "defend", "never", "ask")

    @rules.command(
        "orders",
        Ordered("who", among=lambda context: context.state.able()),
        Text("order", offers=lambda _: ((each, limit.worded(_read(each))) for each in usual)),
        key="_",
        label="Standing orders",
        group="Turns",
        players=True,
        aside=True,
    )
    def orders(step: Step, who: Combatant, order: str) -> None:
        """Say how someone meets attacks without being asked: `defend`, `defend N` within a limit, `never` or `ask`."""
        step.on_behalf(who)
        new, given = _read(order), dict(step.state.part(Orders).given)
        new = new and new.but(hero=who.hero)
        if given.pop(who.id, None) == new:
            raise Refusal("no-change", f"That stands for {who} already: {limit.worded(new)}.")
        step.put(Orders(given={**given, who.id: new} if new else given))
        step.say(f"Orders for {who}: {limit.worded(new)}.", "ruling" if who.hero else "secret")

    return rules


def _read(text: str) -> Order | None:
    found = re.fullmatch("ask|(never)|defend(?: +([0-9]{1,3})%?)?", text.casefold())
    if not found:
        raise Refusal("unknown-name", f'"{text}" is no order. Give `defend`, `defend N`, `never` or `ask`.')
    return None if found[0] == "ask" else Order(defends=not found[1], limit=int(found[2]) if found[2] else None)
