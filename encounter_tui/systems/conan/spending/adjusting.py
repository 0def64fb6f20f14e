"""`adjust`: the GM's word on an open test or blow, for whatever no ability has written down."""

from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Change, Context, Param, Pick, Text, Who, Word, one_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice.terms import terms_of
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.modifiers import MOST, Modifier
from encounter_tui.systems.conan.sheet.qualities import QUALITY_CHOICES, named, read_quality
from encounter_tui.systems.conan.spending.bonus import ANSWER, effort_for

RULES = Chapter()
_OF_A_TEST = {
    "difficulty": ("+1", "-1"),
    "dice": ("+1", "-1"),
    "successes": ("+1", "-1"),
    "momentum": ("+1",),
    "damage-dice": ("+1",),
    "complication-range": ("+1",),
}
_OF_A_BLOW = {"damage": ("+1", "+2", "-1"), "soak": ("+1", "+2", "-1"), "quality": ("",)}
_QUALITY = "quality"


def _has_blow(frame: Contest, state: State) -> bool:
    return bool(frame.blow or (not frame.judged and frame.but(winner=0).owed(state)))


def _menu(context: Context) -> Iterable[Choice]:
    state, frame = context.state, context.state.frame
    if not isinstance(frame, Contest):
        return
    of_test = [
        Choice(
            label=f"{f'{who.name}: ' if len(frame.efforts) > 1 else ''}{what.replace('-', ' ')} {amount}",
            line=f"adjust {what} {amount} for {who.ref}",
        )
        for at, who in enumerate(state.combatants[effort.who] for effort in frame.efforts)
        for what, amounts in _OF_A_TEST.items()
        for amount in amounts
        if not at or what != "damage-dice"
    ]
    of_blow = [
        Choice(label=f"{what} {amount}".strip(), line=f"adjust {what} {amount}".strip(), asks=not amount)
        for what, amounts in _OF_A_BLOW.items()
        for amount in amounts
        if _has_blow(frame, state)
    ]
    yield from (*of_blow, *of_test) if frame.blow and frame.blow.rolled else (*of_test, *of_blow)
    yield Choice(label="any of these, with a reason", line="adjust-with-reason", asks=True)
    yield Choice(label="a free attack", line="adjust-attack", asks=True)


class _Amount(Param):
    """A Change, or for a quality its name and rating."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if context.args["what"] != _QUALITY:
            return Change.read(words[0].text), 1
        taken = 1 + (len(words) > 1 and words[1].text.isdigit())
        return read_quality(" ".join(word.text for word in words[:taken])), taken


def _amounts(context: Context) -> Iterable[str]:
    return map(quoted, QUALITY_CHOICES) if context.args["what"] == _QUALITY else ("+1", "-1", "+2", "-2", "+3")


_WHAT = Pick("what", offers=one_of(*_OF_A_TEST, *_OF_A_BLOW))
_AMOUNT = _Amount("amount", offers=_amounts)
_FOR = Who("who", after="for", optional=True)


@RULES.command("adjust", _WHAT, _AMOUNT, Text("reason", optional=True), _FOR, menu=_menu, like=ANSWER)
def adjust(
    step: Step, what: str, amount: Change | tuple[str, int], reason: str = "", who: Combatant | None = None
) -> None:
    """As a ruling, change the open test's difficulty, dice, successes, Momentum or Complication range, or its blow's
    damage dice, damage, soak or a quality. Dice added so are outside the cap of 3. The reason goes in the transcript:
    `adjust damage +2 "from the balcony"`."""
    frame, reason = contest.current(step), reason.removeprefix("because ").strip('"')
    why = f" ({reason})" if reason else ""
    if what in _OF_A_BLOW or what == "damage-dice":
        _of_the_blow(step, frame, what, amount, reason)
        return
    assert isinstance(amount, Change)
    at = effort_for(step, frame, who)
    effort, by = frame.efforts[at], amount.number
    if what == "dice" and effort.leader.faces is not None:
        raise Refusal("too-late", "The dice have fallen. Add successes instead, or `undo`.")
    if what == "difficulty":
        now = sum(number for _, number in terms_of(step.state, effort).difficulty)
        by = amount.of(now) - now
        effort = effort.with_reason(reason or "GM", by)
    else:
        effort = effort.but(adjusted={**effort.adjusted, what: effort.adjusted.get(what, 0) + by})
    step.say(f"{effort.leader.name(step.state)}: {what.replace('-', ' ')} {by:+}{why}.", "ruling")
    contest.judge_again(step, frame.with_effort(at, effort))


def _of_the_blow(step: Step, frame: Contest, what: str, amount: Change | tuple[str, int], reason: str) -> None:
    name, why = reason or "GM", f" ({reason})" if reason else ""
    if what == "damage-dice" and (not _has_blow(frame, step.state) or (frame.blow and frame.blow.rolled)):
        raise Refusal("not-now", "Damage dice can be added to an attack or a hit, before they are rolled.")
    if not _has_blow(frame, step.state):
        raise Refusal("not-now", f"This action deals no damage, so it has no {what} to adjust.")
    if isinstance(amount, tuple):
        quality = named(dict([amount]))
        step.say(f"The blow gains {quality[0]}{why}.", "ruling")
        row = Modifier(name=name, qualities=quality)
    elif abs(amount.number) > MOST:
        raise Refusal("out-of-range", f"The amount must be from -{MOST} to {MOST}, not {amount.number}.")
    else:
        step.say(f"{what.replace('-', ' ').capitalize()} {amount.number:+}{why}.", "ruling")
        row = Modifier(name=name).but(**{what.replace("-", "_"): amount.number})
    # A blow that is nobody's attack has no attacker's rows.
    own = what != "soak" and frame.efforts and (frame.blow is None or frame.blow.attacker)
    step.revise(frame.with_row(0, row) if own else frame.with_ward(row))


@RULES.command("adjust-with-reason", _WHAT, _AMOUNT, Text("reason", label="why"), label="Adjust", like=ANSWER)
def adjust_with_reason(step: Step, what: str, amount: Change | tuple[str, int], reason: str) -> None:
    """As `adjust`, with pick lists that ask for the reason."""
    adjust(step, what, amount, reason)


def _marks(context: Context) -> Iterable[Combatant]:
    return targets.foes_of(Context(context.system, context.state.but(turn=context.args["who"].id), context.shelf))


@RULES.command(
    "adjust-attack",
    Who("who", among=budget.people),
    Who("target", among=_marks),
    Text("reason", optional=True),
    Pick("weapon", after="with", optional=True, offers=lambda context: targets.weapons_of(context.args["who"])),
    group="Rulings",
    label="Free attack",
)
def free_attack(step: Step, who: Combatant, target: Combatant, reason: str = "", weapon: str | None = None) -> None:
    """Give someone an attack out of turn, which uses no action and is no reaction."""
    while (frame := step.state.frame) and frame.rolled:
        step.finish()
    attacker, reason = as_kind(step.fresh(who), Person), reason.removeprefix("because ").strip('"')
    if not attacker.able:
        step.refuse("unable", f"{who} is out of the fight.")
    step.say(f"{who} has a free attack{f' ({reason})' if reason else ''}.", "ruling")
    arm = attacks.weapon_named(attacker, weapon)
    attacks.start(step, attacker, step.state.get(target.id, Fighter), arm, action=False)
