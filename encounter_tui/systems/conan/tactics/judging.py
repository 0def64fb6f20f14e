"""How well a fight stands for a side, and whether doing something would better it.

Everything is counted in points of stress. A choice is tried on a scratch step with dice of its own, so that it needs no
code of its own here, and the real dice are never seen early.
"""

from collections.abc import Callable

from encounter_tui.engine.dice.faces import Faces, StreamDice
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.preparing.tactics import app_rolls
from encounter_tui.engine.state import Combatant, Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures.people import OUT_AT, Person
from encounter_tui.systems.conan.figures.pools import Pools, can_pay_doom
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.groups.testing import GroupTest
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.tactics import targets, worth
from encounter_tui.systems.conan.tactics.worth import HARM, PRICES

Work = Callable[[Step], None]
DOOM_KEPT = 2
"""What foes leave in the pool for reactions."""
DEAREST_REACTION = 2
_STANDING, _MEMBER, _PASSING, _STEP = 5, 12, 5, 4
"""Being in the fight at all, a follower, a test that is no attack, and a step of difficulty on every test."""
_A_ROUND = {
    **{"armor": 1.5, "soak": 2, "cover": 1, "courage": 0.5, "morale": 0.4, "recover_vigor": 0.7},
    **{"dice": 1.5, "successes": 2.5, "momentum": 1, "damage_dice": 1.2, "damage": 1.5, "harm": 4},
}
"""What a point of each is worth for a round, to one who has it from a spell."""
_ROUNDS_AHEAD, _SAMPLES = 3, 6
_CROWD = 16
"""Nothing is used to bring a side's numbers above this, or creatures that call their like would never stop."""


class _OwnDice(StreamDice):
    """Seeded when they first fall, since in most trials none do."""

    def __init__(self) -> None:
        self.fell = False

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        if not self.fell:
            super().__init__(0)
            self.fell = True
        return super().roll(key, roller, number, sides)


def worth_reacting(state: State, who: Combatant, less: Reasons = ()) -> bool:
    cost = reacting.reaction_cost(who.reactions, less)
    return cost <= DEAREST_REACTION and can_pay_doom(state, who, cost)


def could_meet(state: State, who: Person, defence: Effort) -> bool:
    """Whether this Defend or Protect has a known skill, and a price that the tactics pay."""
    known = defence.leader.skill_in(state) is not None
    return known and worth_reacting(state, who, reacting.discounts(state, defence))


def _burden(condition: Condition) -> float:
    """One that the GM made up has no rule, and so counts for nothing."""
    rule = rule_of(condition.name)
    harder = rule.modifier.difficulty if rule.modifier else 0
    dice = (condition.rating or 1) if rule.hurts_at else 0
    return _STEP * harder + 2 * dice + 6 * rule.holds + 3 * rule.guardless + 2 * (rule.slows + rule.hampers)


def _granted(who: Person, round: int) -> float:
    """What the spells that lie on someone are worth. Out of everyone's Reach, less of it will be needed."""
    worth = 0.0
    for lasting in who.under:
        rounds = min(_ROUNDS_AHEAD, lasting.ends - round if lasting.ends else _ROUNDS_AHEAD)
        for row in (row for each in who.abilities if each.name == lasting.ability for row in each.rows):
            each = sum([price * getattr(row, key) for key, price in _A_ROUND.items()]) + len(row.qualities)
            theirs = "attacked" in row.on
            each += row.difficulty * (_STEP / 4 if theirs else -_STEP * 3 / 4)
            worth += 0 if row.if_ else each * rounds
    return worth if who.reach or worth < 0 else worth / 2


def strength(who: Combatant, round: int) -> float:
    if not who.able or (who.conditions and who.condition("fleeing")):
        return 0
    if not isinstance(who, Person):
        return who.structure + HARM * (who.breaks - who.breaks_taken) if isinstance(who, Thing) else 0
    stress = (who.body.stress or 0) + (who.mind.stress or 0) - (who.body.worn + who.mind.worn) / 2
    harms = OUT_AT[who.tier] - (who.body.harms + who.mind.harms + max(who.body.harms, who.mind.harms)) / 2
    kept = PRICES["fortune"] * who.fortune + PRICES["loads"] * (who.loads or 0)
    burden = sum(map(_burden, who.conditions)) - (_granted(who, round) if who.under else 0)
    return _STANDING + max(0, stress + HARM * harms + _MEMBER * who.behind + kept - burden)


def _lead(state: State) -> float:
    """The heroes' over the foes."""
    pools = state.part(Pools)
    lead = PRICES["momentum"] * pools.momentum - PRICES["doom"] * pools.doom
    for who in state.combatants.values():
        if who.side != "neutral":
            lead += strength(who, state.round) * (1 if who.hero else -1)
    return lead


def _stake(state: State, frame: Contest) -> float:
    """What passing is worth to the one who tests."""
    blow = frame.blow or frame.but(winner=0).blow_owed(state)
    return worth.of_hit(hit_of(state, blow)) if blow else _PASSING


def _promise(state: State, frame: Contest) -> float:
    """What a test whose dice are not all in should add to the heroes' lead."""
    sign = 1 if frame.actor(state).hero else -1
    if frame.judged:
        return sign * (_stake(state, frame) + PRICES["momentum"] * frame.momentum)
    chance, margins = chances.to_win(state, frame.efforts), chances.margins(state, frame.efforts[0])
    if not (chance and margins):
        return 0
    momentum = sum([left * ways for left, ways in enumerate(margins[1])]) / sum(margins[1])
    return sign * float(chance) * (_stake(state, frame) + PRICES["momentum"] * momentum)


def _outlook(scratch: Step, depth: int) -> float:
    """The heroes' lead once all but `depth` actions have closed. A test is counted by its odds, and the rest played."""
    passed = 0.0
    for _ in range(_CROWD * 10):
        scratch.catch_up()
        if len(scratch.state.stack) <= depth:
            break
        frame = scratch.state.stack[-1]
        single = isinstance(frame, Contest) and frame.efforts and not isinstance(frame, GroupTest)
        if isinstance(frame, Contest) and single and len(scratch.state.stack) == depth + 1:
            if not frame.judged or (frame.blow and not frame.blow.rolled):
                return _lead(scratch.state) + passed + _promise(scratch.state, frame)
            if frame.won and not frame.blow:
                passed += _PASSING if frame.actor(scratch.state).hero else -_PASSING
        frame.advance(scratch)
    return _lead(scratch.state) + passed


def _played_out(scratch: Step, depth: int) -> float:
    scratch.catch_up()
    while len(scratch.state.stack) > depth:
        scratch.finish()
        scratch.catch_up()
    return _lead(scratch.state)


def _overdone(before: State, after: State, who: Combatant, kept: int) -> bool:
    """It takes the Doom that is kept for reactions, or calls up a crowd."""
    if not who.hero and after.part(Pools).doom < min(kept, before.part(Pools).doom):
        return True
    grown = len(after.combatants) > len(before.combatants)
    return grown and sum([each.side == who.side and targets.fights(each) for each in after.able()]) > _CROWD


def value(
    step: Step, who: Combatant, work: Work | None = None, *, kept: int = DOOM_KEPT, by_odds: bool = True
) -> float | None:
    """How the fight would stand for this one's side after the work, and the open action. None if it cannot be done.

    Without `by_odds`, tests too are played out, and the mean of a few tries is taken.
    """
    state = step.state.but(combatants=app_rolls(step.state.combatants))
    depth, dice, found = max(0, len(state.stack) - 1), _OwnDice(), list[float]()

    def trial(scratch: Step) -> None:
        if work:
            work(scratch)
        if not _overdone(state, scratch.state, who, kept):
            found.append((_outlook if by_odds else _played_out)(scratch, depth))

    for tries in range(1 if by_odds else _SAMPLES):
        Step(step.system, state, dice, shelf=step.shelf, unread=True).attempt(trial)
        if len(found) <= tries:
            return None
        if not dice.fell:
            break
    return sum(found) / len(found) * (1 if who.hero else -1)


def gain(step: Step, who: Combatant, work: Work, *, by_odds: bool = False) -> float:
    """What something done between actions is worth, after its cost. It is 0 if it cannot be done."""
    after = value(step, who, work, by_odds=by_odds)
    return 0 if after is None else after - _lead(step.state) * (1 if who.hero else -1)
