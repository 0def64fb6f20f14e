"""Skill tests and struggles that are called for, and those who help with any test."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import dialogue
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.names import match_name, quoted
from encounter_tui.engine.params import Context, Number, Pick, Text, Who, Word, one_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Hand
from encounter_tui.systems.conan.figures import bearing, budget
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.groups import calling
from encounter_tui.systems.conan.groups.parties import OneOrSeveral, Party, Several, worth_listing
from encounter_tui.systems.conan.groups.stakes import USUAL
from encounter_tui.systems.conan.groups.testing import GroupTest
from encounter_tui.systems.conan.sheet.modifiers import shares
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()
_OFTEN_CALLED = ("acrobatics", "athletics", "discipline", "observation", "resistance", "stealth", "survival")
_WITH_A_RESULT = re.compile(r"(?:d?([0-5]) ?)?([0-9]s(?: ?[0-9]c)?)", re.IGNORECASE)


class SkillTest(Contest, tag="conan.test"):
    def offers(self, state: State) -> Iterable[Choice]:
        if not self.judged and len(self.efforts) == 1:
            yield Choice(label="Make it a struggle", line="oppose", key="v", asks=True)


def skills_of(who: Combatant | None) -> list[tuple[str, str]]:
    """Every skill, with the trained ones first."""
    person = who if isinstance(who, Person) else Person(name="")
    ordered = sorted(SKILLS, key=lambda skill: skill not in person.skills)
    return [(skill, person.private(person.rating(skill) or "")) for skill in ordered]


SKILL = Pick("skill", offers=lambda context: skills_of(context.args.get("who") or context.state.acting))
DIFFICULTY = Number(
    "difficulty",
    prefix="D",
    high=20,
    optional=True,
    ask=True,
    unsaid="",
    offers=one_of("D1", "D2", "D3", "D4", "D5", "D0"),
)


class _TheirSkill(Pick):
    """A group's is matched by the rule, which the check of a file tries."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        try:
            return super().read(words, context, last=last)
        except Refusal:
            if isinstance(context.args["who"], Party):
                return words[0].text, 1
            raise


class _Difficulty(Number):
    """It may run on into a called result: `23s` or `23` is 3 successes at D2, and `3s` is 3 at D1."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        word = words[0].text
        # Up to 20, two digits are a difficulty.
        found = _WITH_A_RESULT.fullmatch(f"{word}s" if re.fullmatch("2[1-9]|[3-5][0-9]", word) else word)
        if not found:
            return super().read(words, context, last=last)
        context.args["called"] = found[2]
        return int(found[1] or 1), 1

    def asked(self, context: Context) -> str:
        return "difficulty (or 23s for D2 with 3 successes rolled)"


class _Failure(Text):
    """`or ...`. It is no keyword of `test`, since a name may hold the word."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if words[0].raw.strip().casefold() != "or" or len(words) < 2:
            return "", 0
        return super().read(words[1:], context, last=last)[0], len(words)


def _their_skills(context: Context) -> list[tuple[str, str]]:
    if isinstance(who := context.args["who"], Party):
        return [(skill, "") for skill in sorted(SKILLS, key=lambda skill: skill not in _OFTEN_CALLED)]
    return skills_of(who)


def _testers(context: Context) -> Iterable[Choice]:
    for who in budget.people(context):
        yield Choice(label=who.name, line=f"test {who.ref}", detail=who.zone or "", asks=True)
    for name, detail in worth_listing(context.state):
        label = f"All in {name}" if name in context.state.zones else name.capitalize()
        yield Choice(label=label, line=f"test-each {quoted(name)}", detail=detail, asks=True)
    yield Choice(label="A list", line="test-each", detail="names with commas", asks=True)


_THEIR_SKILL = _TheirSkill("skill", offers=_their_skills)


@RULES.command(
    "test",
    OneOrSeveral("who", among=budget.people),
    _THEIR_SKILL,
    _Difficulty(**vars(DIFFICULTY)),
    _Failure("failure", optional=True),
    key="k",
    label="Skill test",
    menu=_testers,
    players=True,
)
def test(
    step: Step, who: Combatant | Party, skill: str, difficulty: int = 1, failure: str = "", called: str = ""
) -> None:
    """Call for a test, at D1 unless another difficulty is given. It uses no action. A group may take it, and it may
    end with `or` and what befalls those who fail: `test heroes discipline D2 or 3cd mental`. `23s` in place
    of `D2` also calls out 3 successes."""
    if not step.seat.gm:
        if failure or isinstance(who, Party):
            raise Refusal("not-yours", "A group's test, and what a failure costs, are for the GM to call.")
        step.on_behalf(who)
        step.settle()
    if failure and isinstance(who, Combatant):
        who = Party(label=str(who), ids=(who.id,))
    if isinstance(who, Party):
        test_each(step, who, skill, difficulty, failure)
    else:
        while (frame := step.state.frame) and frame.rolled:
            step.finish()
        effort = rolls.effort_of(as_kind(step.fresh(who), Person), skill, difficulty)
        contest.declare(step, SkillTest(title=f"{who} tests {titled(skill)}", efforts=(effort,)))
    if called:
        dialogue.roll(step, called)


@RULES.command(
    "test-each",
    Several("who", label="a side, a zone, or names with commas"),
    _THEIR_SKILL,
    DIFFICULTY,
    Text(
        "failure",
        after="or",
        optional=True,
        ask=True,
        unsaid="Nothing more",
        label="for those who fail",
        offers=one_of(*USUAL),
    ),
    label="Group test",
)
def test_each(step: Step, who: Party, skill: str, difficulty: int = 1, failure: str = "") -> None:
    """Call for one test from everyone, a side, a zone or a list with commas. Those who fail may take damage, Fatigue
    or a condition: `test-each heroes in Yard athletics D2 or 3cd and prone`."""
    calling.call(step, who, match_name(skill, SKILLS, "skill"), difficulty, failure)


@RULES.command("testers", Several("who"), label="Who tests", answers=True)
def testers(step: Step, who: Party) -> None:
    """Change who takes the open group's test. Those who stay keep their dice."""
    calling.recall(step, who)


@RULES.command("use", SKILL, DIFFICULTY, label="Use a skill", like=budget.ON_TURN)
def use(step: Step, skill: str, difficulty: int = 1) -> None:
    """Use a skill as a Standard action."""
    who = budget.actor(step)
    effort = rolls.effort_of(who, skill, difficulty, *budget.standard(step, who))
    contest.declare(
        step, SkillTest(title=f"{who} uses {titled(skill)}", efforts=(effort,), action=True, provoker=who.id)
    )


@RULES.command("oppose", Who("who", among=budget.people), SKILL, DIFFICULTY, answers=True)
def oppose(step: Step, who: Combatant, skill: str, difficulty: int = 1) -> None:
    """Make the open test a struggle against someone, at no cost."""
    frame = contest.before_the_roll(step, contest.current(step), "An opponent")
    if isinstance(frame, GroupTest):
        raise Refusal("already-opposed", "A group's test cannot be a struggle. `adjust` changes its difficulty.")
    if len(frame.efforts) != 1 or frame.effort_of(who) is not None:
        raise Refusal("already-opposed", f"{who} cannot oppose this test: it has both its sides, or is {who}'s own.")
    step.say(f"{who} opposes with {titled(skill)}.")
    effort = rolls.effort_of(as_kind(who, Person), skill, difficulty)
    step.revise(contest.faced(frame.but(efforts=(*frame.efforts, effort))))


def _free_hands(context: Context) -> Iterable[Combatant]:
    frame = context.state.frame
    if not isinstance(frame, Contest):
        return ()
    busy = {hand.who for effort in frame.efforts for hand in effort.hands}
    efforts = {context.state.combatants[effort.who].side for effort in frame.efforts}
    idle = (who for who in budget.people(context) if who.id not in busy and who.side in efforts)
    return [who for who in idle if not frame.action or budget.has_standard(as_kind(who, Person))]


def _helping_skills(context: Context) -> list[tuple[str, str]]:
    frame = context.state.frame
    led = [effort.leader.skill for effort in frame.efforts] if isinstance(frame, Contest) else []
    return sorted(skills_of(context.args.get("who")), key=lambda offer: offer[0] not in led)


@RULES.command(
    "assist",
    Who("who", among=_free_hands),
    Pick("skill", optional=True, ask=True, unsaid="", offers=_helping_skills),
    Who("leader", after="for", optional=True),
    answers=True,
    players=True,
)
def assist(step: Step, who: Combatant, skill: str | None = None, leader: Combatant | None = None) -> None:
    """Help with the open test: 1d20 on the helper's own skill. Helping an action takes the helper's Standard."""
    frame = contest.before_the_roll(step, contest.current(step), "Help")
    helper, state = as_kind(who, Person), step.state
    step.on_behalf(helper)
    allied = next((at for at, effort in enumerate(frame.efforts) if state.combatants[effort.who].side == who.side), 0)
    at = frame.effort_of(leader) if leader else allied
    if at is None:
        raise Refusal("not-testing", f"{leader} leads no side of this test.")
    if any(hand.who == who.id for effort in frame.efforts for hand in effort.hands):
        raise Refusal("already-helping", f"{who} is part of this test already.")
    if not who.able:
        step.refuse("unable", f"{who} is out of the fight, and cannot help.")
    if frame.action:
        budget.standard(step, helper)
    effort = frame.efforts[at]
    hand = Hand(who=who.id, skill=skill or effort.leader.skill)
    more = shares(bearing.applying(state, helper, Occasion(moments=("assist",), skill=hand.skill)), "dice")
    hand = hand.but(dice=total((("base", hand.dice), *more)))
    thanks = f", rolling {hand.dice}d20 ({listed(name for name, _ in more)})" if more else ""
    step.say(f"{who} helps {effort.leader.name(state)} with {titled(hand.skill)}{thanks}.")
    step.revise(frame.with_effort(at, effort.but(helpers=(*effort.helpers, hand))))
