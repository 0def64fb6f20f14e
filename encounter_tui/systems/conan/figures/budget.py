"""A turn's Standard, Minor and Free actions."""

from collections.abc import Iterable

from encounter_tui.engine import turns
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.edges.events import RoundEnded, TurnEnded, TurnStarted
from encounter_tui.engine.params import Context
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import Fighter, Person

RULES = Chapter()
PASSED = "passed"
"""In `spent`: the last action's test was passed, so Swift Action is still on offer."""


def persons_turn(state: State) -> str | None:
    """For a command's `when`."""
    who = state.acting
    return (
        turns.NOBODYS_TURN
        if who is None
        else None
        if isinstance(who, Person)
        else f"{who} acts by its stations, as with `sail`, `arrows` or `board`."
    )


ON_TURN: Traits = {"when": persons_turn, "settles": True, "players": True}
"""The traits of a command that is one of a person's actions."""


def actor(step: Step) -> Person:
    return as_kind(turns.actor(step), Person)


def people(context: Context) -> Iterable[Combatant]:
    return (who for who in context.state.able() if isinstance(who, Person))


def mark(step: Step, who: Fighter, *used: str) -> None:
    spent = step.fresh(who).spent
    kept = [each for each in spent if each != PASSED] if PASSED in spent else spent
    step.update(who, spent=(*kept, *used))


def has_standard(who: Person) -> bool:
    return "standard" not in who.spent or bool(who.extra)


def standard(step: Step, who: Person) -> Reasons:
    """Uses a Standard action. Returns the difficulty that it adds, if it is a Swift one."""
    who, added = step.fresh(who), 0
    if who.extra and "standard" in who.spent:
        added = who.extra[0]
        step.update(who, extra=who.extra[1:])
    elif "standard" in who.spent:
        step.refuse("no-action", f"{who} has used this round's Standard action. Swift Action or Fortune buys another.")
    mark(step, who, "standard")
    if who.conditions and (hampered := who.condition("staggered") or who.condition("poisoned")):
        paid = pools.pay_doom(step, who, 1, f"{who} is {hampered}, so a Standard action")
        step.say(f"{who} is {hampered}, and pays to act: {paid}.", "dice")
    return (("Swift Action", added),) if added else ()


def minor(step: Step, who: Person) -> Reasons:
    """Uses the Minor action, or failing that the Standard."""
    who = step.fresh(who)
    if "minor" in who.spent:
        if has_standard(who):
            return standard(step, who)
        step.refuse("no-action", f"{who} has no Minor or Standard action left this turn.")
    mark(step, who, "minor")
    return ()


def free(step: Step, who: Person, action: str) -> None:
    if action in step.fresh(who).spent:
        step.refuse("no-action", f"{who} has taken the Free action to {action} once this turn, and none is repeated.")
    mark(step, who, action)


def left(who: Person) -> str:
    standards = ("standard" not in who.spent) + len(who.extra)
    names = [f"{standards} Standard" if standards > 1 else "Standard"] if standards else []
    names += [] if "minor" in who.spent else ["Minor"]
    return f"{' and '.join(names)} left." if names else "only Free actions left."


@RULES.on(TurnEnded)
def _end_turn(step: Step, event: TurnEnded) -> None:
    if isinstance(event.who, Fighter):
        mark(step, event.who, "turn")
    if isinstance(event.who, Person) and event.who.extra:
        step.update(event.who, extra=())


@RULES.on(TurnStarted)
def _second_turn(step: Step, event: TurnStarted) -> None:
    # Only a ruling gives a second turn in a round, and it comes with its actions.
    if isinstance(event.who, Fighter) and "turn" in event.who.spent:
        step.update(event.who, spent=())


@RULES.on(RoundEnded)
def _refresh(step: Step, _: RoundEnded) -> None:
    everyone = step.state.combatants.items()
    step.change(
        combatants={id: who.but(spent=()) if isinstance(who, Fighter) and who.spent else who for id, who in everyone}
    )
