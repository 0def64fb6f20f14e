"""Who may react, and at what price."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.base.orders import RETALIATE
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.dice.sums import Reasons, net
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import own_rows
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.condition_names import READY
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.modifiers import shares

PARRYING = "Parrying"


def discounts(state: State, effort: Effort) -> Reasons:
    """What changes the price of the reaction that this effort is."""
    who = state.combatants[effort.leader.who]
    parrying = ((PARRYING, -1),) if effort.leader.skill == "parry" and type(who) is Person and who.parries else ()
    return parrying + shares(rows, "reaction_cost") if (rows := own_rows(state, effort)) else parrying


def to_retaliate(state: State, who: Person) -> Reasons:
    """As `discounts`."""
    return discounts(state, rolls.effort_of(who, "melee", doing=("attack", "melee", "retaliate")))


def reaction_cost(made_this_round: int, less: Reasons = ()) -> int:
    """Doom for the next reaction: 1, 2, 3 and so on, and never below 0."""
    cost = made_this_round + 1 + (net(less) if less else 0)
    return cost if cost > 0 else 0


def cannot_react(who: Combatant) -> str:
    """Why not, if so, as the rest of a sentence about them."""
    if not who.able:
        return "is out of the fight"
    if type(who) is Person and who.followers and who.behind:
        return f"is a {'mob' if who.tier == 'minion' else 'squad'}, which cannot react while it has several members"
    if type(who) is Person and who.tier == "minion":
        return "is a Minion, and Minions have no reactions"
    for condition in who.conditions:
        if rule_of(condition.name).unready:
            return f"is {titled(condition.name)}"
    return ""


def price(who: Combatant, less: Reasons = ()) -> str:
    cost = reaction_cost(who.reactions, less)
    return f"{'+' if who.hero else ''}{cost} Doom" if cost else "free"


def affords(state: State, who: Combatant, less: Reasons = ()) -> bool:
    return pools.can_pay_doom(state, who, reaction_cost(who.reactions, less))


class _NextReaction(Value, gc=False):
    """Its name, which is worded only for a refusal."""

    who: Combatant

    def __str__(self) -> str:
        made = self.who.reactions
        return f"{self.who}'s {('first', 'second', 'third')[made] if made < 3 else 'next'} reaction"


def react(step: Step, who: Combatant, deed: str, less: Reasons = ()) -> int:
    """Pays for a reaction and counts it, even one that was free. Returns its price."""
    step.on_behalf(who)
    if reason := cannot_react(who):
        step.refuse("cannot-react", f"{who} {reason}.")
    cost = reaction_cost(who.reactions, less)
    paid = pools.pay_doom(step, who, cost, _NextReaction(who))
    step.update(who, reactions=who.reactions + 1)
    step.tell(_reacted, "result", who, deed, paid, less)
    return cost


def _reacted(who: Combatant, deed: str, paid: str, less: Reasons) -> str:
    named = ", ".join(name for name, _ in less if name != PARRYING)
    return f"{who} {deed}: {paid}{f' ({named})' if named else ''}."


def enemies(one: Combatant, other: Combatant) -> bool:
    return one.side != other.side and isinstance(one, Person) and isinstance(other, Person)


def enemies_in_reach(state: State, who: Combatant) -> list[Person]:
    found = []
    for other in zones.in_reach(state, who) if who.reach else ():
        if type(other) is Person and enemies(who, other):
            found.append(other)
    return found


def retaliators(state: State, provoker: str | None, already: tuple[str, ...] = ()) -> list[Person]:
    found = []
    for who in enemies_in_reach(state, state.combatants[provoker]) if provoker else ():
        if not (who.id in already or cannot_react(who) or who.held) and affords(state, who, to_retaliate(state, who)):
            found.append(who)
    return found


def readiness(state: State) -> Iterable[Choice]:
    """Actions that are Ready, which may interrupt anything."""
    ready = (who for who in state.able() if isinstance(who, Person) and who.condition(READY))
    for at, who in enumerate(ready):
        label, plan = f"{who}'s readied action", who.private(who.readied[:30])
        yield Choice(label=label, line=f"readied {who.ref}", key="" if at else "l", detail=plan, asks=True)


def retaliations(state: State, provoker: str | None, already: tuple[str, ...]) -> Iterable[Choice]:
    for at, who in enumerate(retaliators(state, provoker, already)):
        less, line = to_retaliate(state, who), f"retaliate {who.ref}"
        choice = Choice(label=f"{who} Retaliates", line=line, key="" if at else "r", detail=price(who, less))
        yield orders.marked(choice, orders.of(state, who, RETALIATE), reaction_cost(who.reactions, less))
