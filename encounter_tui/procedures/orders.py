"""Standing orders: how someone reacts without being asked. Each game says what an order's number limits.

An order only changes a question's default, and marks it for a screen to take. A script answers for itself.
"""

from collections.abc import Mapping

from encounter_tui.engine.base.orders import DEFEND, EVERY, REACTIONS, Order, read, read_among, written
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.params import Context, Text
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Lull, Question


class Limit(Value):
    """What the number in an order means in one game."""

    words: str
    """It follows `Defend`, and has `{}` for the number."""
    usual: tuple[int, ...]
    reactions: tuple[str, ...] = (DEFEND,)

    def worded(self, orders: Mapping[str, Order | None]) -> str:
        given = {name: order for name in self.reactions if (order := orders.get(name))}
        if len(given) == len(REACTIONS) and len(set(given.values())) == 1:
            given = {EVERY: given[DEFEND]}
        said = "; ".join(self._clause(*each) for each in given.items()) or "ask each time"
        return said[0].upper() + said[1:]

    def _clause(self, name: str, order: Order) -> str:
        if order.limit is None:
            return f"{'always' if order.defends else 'never'} {name}"
        return f"{name} {self.words.format(order.limit)}"


def of(state: State, who: Combatant, reaction: str = DEFEND) -> Order | None:
    """One who is hidden follows none, since a reaction would give them away."""
    return None if who.hidden else read(state.combatants[who.id].orders).get(reaction)


def obeyed(choice: Choice) -> Choice:
    """As the default that a screen takes unasked."""
    return choice.but(label=f"{choice.label}, as ordered", key="", lull=Lull(), ordered=True)


def marked(choice: Choice, order: Order | None, cost: int) -> Choice:
    """A reaction for which nobody is awaited, if there is an order. `following` takes one that it calls for."""
    return choice.but(ordered=True, lull=Lull() if order.allows(cost) else None) if order else choice


def following(asked: Question) -> Question:
    called_for = next((each for each in asked.choices if each.ordered and each.lull), None)
    return asked.but(default=obeyed(called_for)) if called_for else asked


def rolled(state: State, who: Combatant, asked: Question) -> Question:
    """For a foe's roll that leaves nothing to choose. With no orders and no seats, the GM may want to type it."""
    if not asked.default or asked.default.asks or who.side != "foes" or who.rolls != "app":
        return asked
    return asked.but(default=asked.default.but(lull=Lull(seated=not stand(state, who))))


def stand(state: State, who: Combatant) -> bool:
    return any(of(state, who, each) for each in REACTIONS)


def chapter(limit: Limit) -> Chapter:
    """The command, in one game's words."""
    rules = Chapter()

    class Ordered(Each):
        """The pick list shows the orders that stand."""

        def candidates(self, context: Context) -> list[tuple[str, str]]:
            now = {who.name: limit.worded(read(who.orders)) for who in context.state.present()}
            return [(name, now.get(name, detail)) for name, detail in super().candidates(context)]

    usual = [*(f"defend {number}" for number in limit.usual), "defend", "never", "ask"]
    for name in (EVERY, *limit.reactions[1:]) if limit.reactions[1:] else ():
        usual += f"{name} {limit.usual[0]}", f"never {name}"

    @rules.command(
        "orders",
        Ordered("who", among=lambda context: context.state.able()),
        Text("order", offers=lambda _: ((each, limit.worded(read(each))) for each in usual)),
        key="_",
        label="Standing orders",
        group="Turns",
        players=True,
        aside=True,
    )
    def orders(step: Step, who: Combatant, order: str) -> None:
        """Say how someone meets attacks without being asked: `defend`, `defend N` within a limit, `never` or `ask`.
        Conan also has `retaliate`, `counter`, and `react` for all three."""
        step.on_behalf(who)
        if not (given := read_among(order, limit.reactions)):
            raise Refusal("unknown-name", f'"{order}" is no order in this game. Give `defend`, `never` or `ask`.')
        new = {**read(who.orders), **given}
        if written(new) == who.orders:
            raise Refusal("no-change", f"That stands for {who} already: {limit.worded(new)}.")
        step.update(who, orders=written(new))
        step.say(f"Orders for {who}: {limit.worded(new)}.", "ruling" if who.hero else "secret")

    return rules
