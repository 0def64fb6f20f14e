"""Bending an open test: bonus d20s, rerolls, ties and Complications."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.core import waiving
from encounter_tui.engine.dice.faces import read_faces
from encounter_tui.engine.params import Context, Number, Pick, Text, Who, one_of
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces, possessive, titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.terms import Terms, terms_of
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import FOLLOWERS, Person
from encounter_tui.systems.conan.files import stats
from encounter_tui.systems.conan.groups.testing import GroupTest

RULES = Chapter()
ANSWER: Traits = {"group": "Dice", "answers": True}
COMPLICATION_DOOM = 2
_FOR = Who("who", after="for", optional=True)


def effort_for(step: Step, frame: Contest, who: Combatant | None) -> int:
    """The named side; else the one acting, or for a player their own."""
    if not frame.efforts:
        raise Refusal("not-now", "This is only damage, with no test.")
    if who is None:
        own = (
            at
            for at, effort in enumerate(frame.efforts)
            if step.seat.speaks_for(step.state, step.state.combatants[effort.who])
        )
        return next(own, 0)
    if (at := frame.effort_of(who)) is None:
        raise Refusal("not-testing", f"{who} leads no side of this test, and helpers buy nothing.")
    return at


def _buyers(context: Context) -> list[Combatant]:
    """Only a group's test needs to be told."""
    frame, state = context.state.frame, context.state
    efforts = frame.members(state) if isinstance(frame, GroupTest) else []
    return [state.combatants[effort.who] for effort in efforts if effort.leader.faces is None]


@RULES.command(
    "buy",
    Number("dice", low=1, high=20, offers=one_of("1", "2", "3")),
    Pick("pool", offers=one_of("momentum", "doom", "fortune")),
    Who("who", after="for", optional=True, ask=True, unsaid="", among=_buyers),
    players=True,
    like=ANSWER,
)
def buy(step: Step, dice: int, pool: str, who: Combatant | None = None) -> None:
    """Buy bonus d20s, up to 3 in all: 1 Momentum, Doom or Fortune each. A Fortune die shows a 1.

    Where an ability gives more dice for a point, the number is of points.
    """
    frame = contest.current(step)
    if not who and isinstance(frame, GroupTest):
        owing = (step.state.combatants[each.who] for each in frame.owing(step.state))
        who = next((each for each in owing if step.seat.speaks_for(step.state, each)), None)
    at = effort_for(step, frame, who)
    effort = frame.efforts[at]
    step.on_behalf(step.state.combatants[effort.leader.who])
    if effort.leader.faces is not None:
        raise Refusal("too-late", f"{effort.leader.name(step.state)} has rolled. `undo` takes the dice back.")
    purchase(step, frame, at, dice, pool, terms_of(step.state, effort))


def purchase(step: Step, frame: Contest, at: int, dice: int, pool: str, terms: Terms) -> None:
    """Pays for the bonus d20s of the effort at that place, whose terms these are."""
    effort = frame.efforts[at]
    payer, leader = step.state.combatants[effort.who], step.state.combatants[effort.leader.who]
    each = 1 if pool == "fortune" else terms.per_point
    if (dice - 1) * each >= terms.room:
        cap = f"A test may have {rolls.MOST_BONUS_DICE} bonus d20 in all"
        step.refuse("dice-cap", f"{cap}, and {payer} has room for {max(0, terms.room)}.")
    what = f"{dice} bonus d20"
    if each > 1:
        source = max(terms.rows, key=lambda row: row.bought_dice).name
        what = f"{max(dice, min(dice * each, terms.room))} bonus d20 ({source})"
    if pool == "fortune":
        if not isinstance(leader, Person):
            raise Refusal(
                "no-fortune", f"{effort.leader.name(step.state)} is led by a nameless hand, who has no Fortune."
            )
        paid = pools.pay_fortune(step, leader, dice)
        effort = effort.but(fortune=effort.fortune + dice)
    else:
        paid = (pools.pay_doom if pool == "doom" else pools.pay_pool)(step, payer, dice, what)
        effort = effort.buying(dice)
    step.tell(_bought, "dice", leader, what, pool, paid)
    step.revise(frame.with_effort(at, effort))


def _bought(who: Combatant, what: str, pool: str, paid: str) -> str:
    return f"{who} buys {what}{' with Fortune' * (pool == 'fortune')}: {paid}."


@RULES.command(
    "rating",
    Who("who", optional=True),
    Text("figures", label="target number/Focus, like 12/2"),
    label="Skill",
    players=True,
    like=ANSWER,
)
def rating(step: Step, figures: str, who: Combatant | None = None) -> None:
    """Give the skill that the open test is waiting to be told, like `rating 12/2`. It is remembered."""
    frame, state = contest.current(step), step.state
    lacking = [hand for effort in frame.efforts for hand in effort.hands if not (hand.called or hand.skill_in(state))]
    lacking = sorted((hand for hand in lacking if who is None or hand.who == who.id), key=lambda hand: not hand.unrated)
    if frame.judged or not lacking:
        raise Refusal("not-now", "This test lacks no such skill. `set` changes one that is known.")
    hand, roller = lacking[0], state.combatants[lacking[0].who]
    step.on_behalf(roller)
    stats.set_stat(
        step,
        roller,
        f"{FOLLOWERS}-{hand.skill}" if hand.part == FOLLOWERS and not _mob(roller) else hand.skill,
        figures,
    )
    step.say(
        f"{hand.name(state)}: {titled(hand.skill)} {roller.private(hand.skill_in(step.state), 'is given')}.", "dice"
    )
    frame.take_stock(step)


def _mob(who: Combatant) -> bool:
    return isinstance(who, Person) and bool(who.followers and who.followers.mob)


def _d20s(context: Context) -> Iterable[Choice]:
    frame = context.state.frame
    for effort in frame.efforts if isinstance(frame, Contest) else ():
        for hand in effort.hands:
            who = context.state.combatants[hand.who]
            for face in sorted(set(hand.faces or ()), reverse=True):
                yield Choice(label=f"{possessive(who.name)} {face}", line=f"reroll-d20 {face} for {who.ref}")


@RULES.command(
    "reroll-d20", Number("face", low=1, high=20), Text("new", after="to", optional=True), _FOR, menu=_d20s, like=ANSWER
)
def reroll_d20(step: Step, face: int, new: str = "", who: Combatant | None = None) -> None:
    """For a talent, reroll one d20 of the open test: `reroll-d20 17`, or `reroll-d20 17 to 4`."""
    frame = contest.current(step)
    for at, effort in enumerate(frame.efforts):
        for place, hand in enumerate(effort.hands):
            if face in (rolled := list(hand.faces or ())) and (who is None or who.id == hand.who):
                roller = step.state.combatants[hand.who]
                rolled[rolled.index(face)] = after = step.faces(roller, 1, 20, faces(read_faces(new, 20)))[0]
                step.say(f"{hand.name(step.state)} rerolls a d20{roller.private(f': {face} → {after}')}.", "dice")
                hands = [*effort.hands[:place], hand.but(faces=tuple(rolled)), *effort.hands[place + 1 :]]
                contest.judge_again(step, frame.with_effort(at, effort.with_hands(hands)))
                return
    raise Refusal("bad-face", f"No d20 of this test shows {face}.")


@RULES.command("tiebreak", like=ANSWER)
def tiebreak(step: Step) -> None:
    """After a tied struggle, pay 1 Doom for the foe to win it."""
    frame = contest.current(step)
    if not frame.tie or frame.tiebroken:
        raise Refusal("no-tie", "There is no tie between heroes and foes to break.")
    if frame.blow and frame.blow.rolled:
        step.refuse("too-late", "The damage has been rolled, so the tie stands.")
    foe = next(who for effort in frame.efforts if not (who := step.state.combatants[effort.who]).hero)
    step.say(f"The tie goes to {foe}: {pools.pay_doom(step, foe, 1, 'Breaking a tie')}.", "dice")
    contest.decide(step, frame.but(tiebroken=True), frame.efforts)


@RULES.command("complication", Who("who", optional=True), like=ANSWER)
def complication(step: Step, who: Combatant | None = None) -> None:
    """Trade a Complication of the open test for Doom: a hero's adds 2, and a foe's costs 2."""
    frame, asked = contest.current(step), step.state
    untraded = [at for at, effort in enumerate(frame.efforts) if effort.complications > effort.traded]
    at = effort_for(step, frame, who) if who or not untraded else untraded[0]
    effort = frame.efforts[at]
    who = step.state.combatants[effort.who]
    if at not in untraded:
        raise Refusal("no-complication", f"{who} has no Complication to trade.")
    step.say(
        f"{who}'s Complication is traded: {pools.pay_doom(step, who, COMPLICATION_DOOM, 'Buying off a Complication')}."
    )
    step.revise(frame.with_effort(at, effort.but(traded=effort.traded + 1)))
    waiving.keep(step, asked)


@RULES.command("bank", Number("momentum", high=50), players=True, like=ANSWER)
def bank(step: Step, momentum: int) -> None:
    """Keep this much of the test's Momentum for the pool, where the action would otherwise use it all."""
    frame = contest.current(step)
    if not frame.banks:
        raise Refusal("no-banking", "All of this struggle's Momentum goes to its outcome, and none can be banked.")
    if frame.winner is None or momentum > frame.bankable:
        raise Refusal("momentum-short", f"This test has {frame.bankable} Momentum left to bank.")
    step.on_behalf(step.state.combatants[frame.efforts[frame.winner].who])
    step.revise(frame.but(kept=momentum))
