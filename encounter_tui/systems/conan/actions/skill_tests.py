"""Skill tests and struggles that the GM calls, and those who help with any test."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.params import Context, Number, Pick, Who, one_of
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
from encounter_tui.systems.conan.sheet.modifiers import shares
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()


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


@RULES.command("test", Who("who", among=budget.people), SKILL, DIFFICULTY, key="k", label="Skill test")
def test(step: Step, who: Combatant, skill: str, difficulty: int = 1) -> None:
    """Call for a test, at D1 unless another difficulty is given. It uses no action."""
    while (frame := step.state.frame) and frame.rolled:
        step.finish()
    effort = rolls.effort_of(as_kind(step.fresh(who), Person), skill, difficulty)
    contest.declare(step, SkillTest(title=f"{who} tests {titled(skill)}", efforts=(effort,)))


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
