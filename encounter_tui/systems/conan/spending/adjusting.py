"""`adjust`: the GM's word on an open test or blow, for whatever no ability has written down."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import APP
from encounter_tui.engine.names import match_name, quoted
from encounter_tui.engine.params import Change, Context, Param, Pick, Text, Who, Word, one_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import terms_of
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.groups.testing import GroupTest
from encounter_tui.systems.conan.sheet.modifiers import MOST, Modifier
from encounter_tui.systems.conan.sheet.qualities import QUALITY_CHOICES, named, read_quality
from encounter_tui.systems.conan.sheet.weapons import read_cd
from encounter_tui.systems.conan.spending.bonus import ANSWER, effort_for
from encounter_tui.systems.conan.spending.payers import Payer, Trailing, unquoted

RULES = Chapter()
_OF_A_TEST = {
    "difficulty": ("+1", "-1"),
    "dice": ("+1", "-1"),
    "successes": ("+1", "-1"),
    "momentum": ("+1",),
    "damage-dice": ("+1",),
    "complication-range": ("+1",),
}
_OF_A_BLOW = {"flat-damage": ("+1", "+2", "-1"), "soak": ("+1", "+2", "-1"), "quality": ("",)}
_QUALITY = "quality"


def _blow(frame: Contest, state: State) -> Blow | None:
    """Before the dice, the one that a pass would deal, or a failure, as at a hazard."""
    return frame.blow if frame.judged else frame.but(winner=0).owed(state) or frame.owed(state)


def _has_blow(frame: Contest, state: State) -> bool:
    return frame.stakes.hurts if isinstance(frame, GroupTest) else bool(_blow(frame, state))


def _leaders(context: Context) -> list[Combatant]:
    """Where there are several to choose from."""
    frame = context.state.frame
    efforts = frame.efforts if isinstance(frame, Contest) and len(frame.efforts) > 1 else ()
    return [context.state.combatants[effort.who] for effort in efforts]


def _entries(table: Mapping[str, tuple[str, ...]], who: Combatant | None = None) -> list[Choice]:
    whose, named = (f"{who.name}: ", f" for {who.ref}") if who else ("", "")
    return [
        Choice(label=f"{whose}{what.replace('-', ' ')} {amount}", line=f"adjust {what} {amount}{named}")
        if amount
        else Choice(label=what, line=f"adjust {what}", asks=True)
        for what, amounts in table.items()
        for amount in amounts
    ]


def _menu(context: Context) -> Iterable[Choice]:
    state, frame = context.state, context.state.frame
    if not isinstance(frame, Contest):
        return
    leaders, own = _leaders(context), {what: each for what, each in _OF_A_TEST.items() if what != "damage-dice"}
    if isinstance(frame, GroupTest):
        of_test = _entries(_OF_A_TEST)
        of_test += [each for who in leaders for each in _entries({"difficulty": own["difficulty"]}, who)]
    else:
        of_test = _entries(_OF_A_TEST, leaders[0] if leaders else None) if frame.efforts else []
        of_test += [each for who in leaders[1:] for each in _entries(own, who)]
    of_blow = _entries(_OF_A_BLOW) if _has_blow(frame, state) else []
    yield from (*of_blow, *of_test) if frame.blow and frame.blow.rolled else (*of_test, *of_blow)
    yield Choice(label="with a reason", line="adjust-with-reason", detail="any of these, by any amount", asks=True)
    yield Choice(label="a free attack", line="adjust-attack", asks=True)


class _What(Pick):
    """A few letters mean one of the test's first: `s` is successes, and `damage` its dice, until they have fallen."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        frame = context.state.frame
        fallen = isinstance(frame, Contest) and frame.blow and frame.blow.rolled
        try:
            return super().read(words, context, last=last)
        except Refusal as refusal:
            if refusal.code != "ambiguous":
                raise
        what = match_name(words[0].text, _OF_A_TEST, self.what)
        return "flat-damage" if fallen and what == "damage-dice" else what, 1


class _Amount(Param):
    """A Change, or for a quality its name and rating."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if context.args["what"] != _QUALITY:
            return Change.read(words[0].text), 1
        taken = 1 + (len(words) > 1 and words[1].text.isdigit())
        return read_quality(" ".join(word.text for word in words[:taken])), taken


def _amounts(context: Context) -> Iterable[str]:
    return map(quoted, QUALITY_CHOICES) if context.args["what"] == _QUALITY else ("+1", "-1", "+2", "-2", "+3")


def _reason(text: str) -> str:
    return unquoted(text.removeprefix("because "))


_WHAT = _What("what", offers=one_of(*_OF_A_TEST, *_OF_A_BLOW))
_AMOUNT = _Amount("amount", offers=_amounts)
_FOR = Payer("who", after="for", optional=True, text="reason")


@RULES.command("adjust", _WHAT, _AMOUNT, Text("reason", optional=True), _FOR, menu=_menu, like=ANSWER)
def adjust(
    step: Step, what: str, amount: Change | tuple[str, int], reason: str = "", who: Combatant | None = None
) -> None:
    """As a ruling, change the open test's difficulty, dice, successes, Momentum or Complication range, or its blow's
    damage dice, flat damage, soak or a quality. Dice added so are outside the cap of 3. The reason goes in the
    transcript: `adjust flat-damage +2 from the balcony`."""
    frame, reason = contest.current(step), _reason(reason)
    if what == "damage-dice" and isinstance(amount, Change) and frame.blow and frame.blow.rolled:
        _add_late(step, frame, frame.blow, amount.number, reason)
        return
    if what in _OF_A_BLOW or what == "damage-dice":
        _of_the_blow(step, frame, what, amount, reason, who)
        return
    assert isinstance(amount, Change)
    places = [effort_for(step, frame, who)]
    if isinstance(frame, GroupTest) and not who:
        places = [at for at, each in enumerate(frame.efforts) if what != "dice" or each.leader.faces is None] or places
    for at in places:
        frame = frame.with_effort(at, _adjusted(step, frame.efforts[at], what, amount, reason))
    contest.judge_again(step, frame)


def _adjusted(step: Step, effort: Effort, what: str, amount: Change, reason: str) -> Effort:
    by = amount.number
    if what == "dice" and effort.leader.faces is not None:
        raise Refusal("too-late", "The dice have fallen. Add successes instead, or `undo`.")
    if what == "difficulty":
        now = sum(number for _, number in terms_of(step.state, effort).difficulty)
        by = amount.of(now) - now
        effort = effort.with_reason(reason or "GM", by)
    else:
        effort = effort.but(adjusted={**effort.adjusted, what: effort.adjusted.get(what, 0) + by})
    why = f" ({reason})" if reason else ""
    step.say(f"{effort.leader.name(step.state)}: {what.replace('-', ' ')} {by:+}{why}.", "ruling")
    return effort


def _add_late(step: Step, frame: Contest, blow: Blow, dice: int, reason: str) -> None:
    """Dice that are remembered after the others fell. Real ones' faces come before the reason."""
    if dice < 1:
        raise Refusal("not-now", "The damage dice have fallen. `adjust flat-damage` lowers the total, or `undo`.")
    words = reason.split()
    typed = list(takewhile(lambda word: word.isdigit() or word == APP, words))
    roller, reason = frame.damage_roller(step.state), " ".join(words[len(typed) :])
    if roller and roller.rolls == "table" and not typed:
        mend = f"Type the new faces after the number, as in `adjust damage-dice +1 5`, or `{APP}` for the app's."
        raise Refusal("table-rolls", f"{roller} rolls real dice. {mend}")
    more = step.faces(roller or TABLE, dice, 6, " ".join(typed))
    if blow.called:
        damage, effects = read_cd(more, blunt=hit_of(step.state, blow).edge.blunt)
        blow = blow.but(called=(blow.called[0] + damage, blow.called[1] + effects))
    else:
        blow = blow.but(faces=(*(blow.faces or ()), *more))
    step.revise(frame.but(blow=blow.but(extra=(*blow.extra, (reason or "GM", dice)))))
    step.say(f"Damage dice {dice:+}{f' ({reason})' if reason else ''}: {faces(more)}.", "ruling")


def _of_the_blow(
    step: Step, frame: Contest, what: str, amount: Change | tuple[str, int], reason: str, who: Combatant | None
) -> None:
    whose = f" for {who}" if who and isinstance(frame, GroupTest) else ""
    name, why = reason or "GM", f"{whose} ({reason})" if reason else whose
    if what == "damage-dice" and not _has_blow(frame, step.state):
        raise Refusal("not-now", "Damage dice can be added to an attack or a hit.")
    if not _has_blow(frame, step.state):
        raise Refusal("not-now", f"This action deals no damage, so it has no {what.replace('-', ' ')} to adjust.")
    if isinstance(amount, tuple):
        quality = named(dict([amount]))
        step.say(f"The blow gains {quality[0]}{why}.", "ruling")
        row = Modifier(name=name, qualities=quality)
    elif abs(amount.number) > MOST:
        raise Refusal("out-of-range", f"The amount must be from -{MOST} to {MOST}, not {amount.number}.")
    else:
        step.say(f"{what.replace('-', ' ').capitalize()} {amount.number:+}{why}.", "ruling")
        row = Modifier(name=name).but(**{what.removeprefix("flat-").replace("-", "_"): amount.number})
    if isinstance(frame, GroupTest):
        if row.damage_dice and not frame.stakes.dice:
            raise Refusal("not-now", "This damage is flat, and has no dice. `adjust flat-damage` changes it.")
        step.revise(frame.ruled(row, frame.efforts[effort_for(step, frame, who)].who if who else None))
        return
    # A blow that is nobody's attack has no attacker's rows.
    own = what != "soak" and frame.efforts and (blow := _blow(frame, step.state)) and blow.attacker
    step.revise(frame.with_row(0, row) if own else frame.with_ward(row))


@RULES.command(
    "adjust-with-reason",
    _WHAT,
    _AMOUNT,
    Text("reason", label="why"),
    replace(_FOR, ask=True, unsaid="The one acting, or the whole group", among=_leaders),
    label="Adjust",
    like=ANSWER,
)
def adjust_with_reason(
    step: Step, what: str, amount: Change | tuple[str, int], reason: str, who: Combatant | None = None
) -> None:
    """As `adjust`, with pick lists that ask for the reason."""
    adjust(step, what, amount, reason, who)


def _marks(context: Context) -> Iterable[Combatant]:
    return targets.foes_of(Context(context.system, context.state.but(turn=context.args["who"].id), context.shelf))


@RULES.command(
    "adjust-attack",
    Who("who", among=budget.people),
    Who("target", among=_marks),
    Text("reason", optional=True, ask=True, unsaid="No reason given", label="why"),
    Trailing(
        "weapon",
        after="with",
        optional=True,
        text="reason",
        offers=lambda context: targets.weapons_of(context.args["who"]),
    ),
    key="j",
    group="Rulings",
    label="Free attack",
)
def free_attack(step: Step, who: Combatant, target: Combatant, reason: str = "", weapon: str | None = None) -> None:
    """Give someone an attack out of turn, which uses no action and is no reaction."""
    while (frame := step.state.frame) and frame.rolled:
        step.finish()
    attacker, reason = as_kind(step.fresh(who), Person), _reason(reason)
    if not attacker.able:
        step.refuse("unable", f"{who} is out of the fight.")
    step.say(f"{who} has a free attack{f' ({reason})' if reason else ''}.", "ruling")
    far = target.zone != who.zone or decks.water_between(step.state, who, target)
    missile = targets.missile_of(attacker) if far else None
    arm = missile if missile and not weapon else attacks.weapon_named(attacker, weapon)
    step.revise(attacks.start(step, attacker, step.state.get(target.id, Fighter), arm, action=False).but(granted=True))
