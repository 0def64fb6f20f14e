"""A turn's Standard, Minor and Free actions."""

from collections.abc import Iterable
from typing import Any

from encounter_tui.engine import turns
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.edges.events import RoundEnded, TurnEnded, TurnStarted
from encounter_tui.engine.params import Context
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, titled
from encounter_tui.systems.conan.figures import openings, pools
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.figures.spent import changed
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.weapons import Weapon

RULES = Chapter()
_ACTED = "passed", False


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


def note(step: Step, who: Fighter, **changes: Any) -> None:
    """Changes what someone has spent this round."""
    step.update(who, spent_words=changed(step.fresh(who).spent_words, type(who) is Ship, *changes.items()))


def mark(step: Step, who: Fighter, **changes: Any) -> None:
    """As `note`, for an action, which ends the offer of a Swift Action and any opening."""
    openings.lapse(step)
    step.update(who, spent_words=changed(step.fresh(who).spent_words, type(who) is Ship, _ACTED, *changes.items()))


def check_free(step: Step, who: Fighter, deed: str) -> None:
    if who.conditions and (held := who.held):
        mend = f" `clear {held.name}` tries to break free." * isinstance(who, Person)
        step.refuse("grappled", f"{who} is {titled(held.name)}, and cannot {deed}.{mend}")


def has_standard(who: Person) -> bool:
    return not who.spent.standard or bool(who.extra)


def _extras_for(who: Person, weapon: Weapon | None) -> list[int]:
    """The places in `extra` of the actions that could be an attack with this weapon, or with None any other deed."""
    suits = not who.spent.paired or (weapon is not None and who.is_second(weapon))
    return [at for at, swift in enumerate(who.extra) if suits or not swift]


def barred(who: Person, weapon: Weapon | None) -> bool:
    """Whether the only Standard action left is the cheap Swift one, which this would not do for."""
    return bool(who.extra) and who.spent.standard and not _extras_for(who, weapon)


def standard(step: Step, who: Person, weapon: Weapon | None = None) -> Reasons:
    """Uses a Standard action, to attack if a weapon is given. Returns the difficulty that a Swift one adds."""
    who, added = step.fresh(who), 0
    spent = who.spent
    if who.extra and spent.standard:
        if barred(who, weapon):
            others = listed((each.name for each in who.in_hand if who.is_second(each)), "or")
            which = who.private(f": {others}") if others else ""
            step.refuse(
                "wrong-weapon",
                f"A Swift Action bought for 1 must be an attack with another weapon{which}.",
            )
        at = min(_extras_for(who, weapon), default=0)
        added = who.extra[at]
        step.update(who, extra=who.extra[:at] + who.extra[at + 1 :])
    elif spent.standard:
        step.refuse("no-action", f"{who} has used this round's Standard action. Swift Action or Fortune buys another.")
    mark(step, who, standard=True, weapon=weapon.name if weapon else spent.weapon)
    if who.conditions and (hampered := who.hampered):
        paid = pools.pay_doom(step, who, 1, f"{who} is {hampered}, so a Standard action")
        step.say(f"{who} is {hampered}, and pays to act: {paid}.", "dice")
    return (("Swift Action", added),) if added else ()


def minor(step: Step, who: Person) -> Reasons:
    """Uses the Minor action, or failing that the Standard."""
    who = step.fresh(who)
    if who.spent.minor:
        if has_standard(who):
            return standard(step, who)
        step.refuse("no-action", f"{who} has no Minor or Standard action left this turn.")
    mark(step, who, minor=True)
    return ()


def free(step: Step, who: Person, action: str) -> None:
    if action in (taken := step.fresh(who).spent.free):
        step.refuse("no-action", f"{who} has taken the Free action to {action} once this turn, and none is repeated.")
    mark(step, who, free=(*taken, action))


def left(who: Person) -> str:
    standards = (not who.spent.standard) + len(who.extra)
    names = [f"{standards} Standard" if standards > 1 else "Standard"] if standards else []
    names = ["an attack with another weapon"] if barred(who, None) else names
    names += [] if who.spent.minor else ["Minor"]
    return f"{' and '.join(names)} left." if names else "only Free actions left."


@RULES.on(TurnEnded)
def _end_turn(step: Step, event: TurnEnded) -> None:
    if isinstance(event.who, Fighter):
        note(step, event.who, passed=False, ended=True)
    if type(event.who) is Person and event.who.extra:
        step.update(event.who, extra=())


@RULES.on(TurnStarted)
def _second_turn(step: Step, event: TurnStarted) -> None:
    # Only a ruling gives a second turn in a round, and it comes with its actions.
    if isinstance(event.who, Fighter) and event.who.spent_words and event.who.spent.ended:
        step.update(event.who, spent_words=())


@RULES.on(RoundEnded)
def _refresh(step: Step, _: RoundEnded) -> None:
    everyone = step.state.combatants.items()
    step.change(
        combatants={
            id: who.but(spent_words=()) if isinstance(who, Fighter) and who.spent_words else who for id, who in everyone
        }
    )
