"""The exact chances of a test, by counting the ways that the dice can fall."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from encounter_tui.engine.dice.sums import net, total
from encounter_tui.engine.dice.ways import Ways, added, pool
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.dice.rolls import Effort, Hand, momentum_of
from encounter_tui.systems.conan.dice.terms import Terms, terms_of
from encounter_tui.systems.conan.sheet.skills import Skill

Margins = tuple[int, Ways]
"""The ways to fail, and to pass with 0, 1, 2... Momentum."""


@lru_cache(maxsize=512)
def d20(skill: Skill) -> Ways:
    """The faces that score 0, 1 and 2."""
    scores = [skill.successes((face,)) for face in range(1, 21)]
    return tuple(map(scores.count, range(3)))


def _scores(state: State, hand: Hand, dice: int) -> Ways | None:
    if hand.given:
        return (0,) * hand.successes() + (1,)
    skill = hand.skill_in(state)
    return pool(d20(skill), dice) if skill else None


def margins(state: State, effort: Effort) -> Margins | None:
    """None if a skill is not known."""
    terms = terms_of(state, effort)
    leader = _scores(state, effort.leader, total(terms.dice))
    helping: Ways = (1,)
    for hand in effort.helpers:
        if (scores := _scores(state, hand, hand.dice)) is None:
            return None
        helping = added(helping, scores)
    return None if leader is None else _margins(terms.but(rows=()), leader, helping)


@lru_cache(maxsize=128)
def _margins(terms: Terms, leader: Ways, helping: Ways) -> Margins:
    difficulty, bonus = total(terms.difficulty), net(terms.momentum)
    scored: dict[int, int] = defaultdict(int)
    for rolled, these in enumerate(leader):
        for helped, those in enumerate(helping):
            scored[terms.successes(rolled, helped)] += these * those
    failing, passed = 0, [0]
    for successes, ways in scored.items():
        if (momentum := momentum_of(successes, difficulty, bonus, terms.assured)) is None:
            failing += ways
        else:
            passed += [0] * (momentum + 1 - len(passed))
            passed[momentum] += ways
    return failing, tuple(passed)


def _clean(skill: Skill, span: int, blanks: bool) -> Ways:
    """As `d20`, of the faces that are no Complication."""
    hands = (Hand(who="", skill="", faces=(face,), rating=skill) for face in range(1, 21))
    scores = [hand.successes() for hand in hands if not (hand.complications(span) or (blanks and hand.blanks()))]
    return tuple(map(scores.count, range(3)))


def to_complicate(state: State, effort: Effort) -> Fraction | None:
    """That a side which is yet to roll has any Complication."""
    terms, dice = terms_of(state, effort), 0
    clean: list[Ways] = [(1,), (1,)]
    for at, hand in enumerate(effort.hands):
        if hand.given or (skill := hand.skill_in(state)) is None:
            return None
        rolled = hand.dice if at else total(terms.dice)
        clean[bool(at)] = added(clean[bool(at)], pool(_clean(skill, terms.span, terms.blanks and not at), rolled))
        dice += rolled
    ways = sum(
        these * those
        for rolled, these in enumerate(clean[0])
        for helped, those in enumerate(clean[1])
        if not terms.short(terms.successes(rolled, helped))
    )
    return 1 - Fraction(ways, 20**dice)


def to_win(state: State, efforts: tuple[Effort, ...]) -> Fraction | None:
    """That the first side passes its test, or wins its struggle, with no Doom paid for a tie."""
    every = [found for effort in efforts if (found := margins(state, effort))]
    if len(every) < len(efforts):
        return None
    if len(efforts) == 1:
        return Fraction(*passing(every[0]))
    return Fraction(*winning(every[0], every[1], takes_ties(state, efforts[0], efforts[1])))


def takes_ties(state: State, effort: Effort, opposing: Effort) -> bool:
    return state.combatants[effort.who].hero or not state.combatants[opposing.who].hero


def passing(own: Margins) -> tuple[int, int]:
    """The ways to pass, and all the ways that there are."""
    return sum(own[1]), own[0] + sum(own[1])


def winning(own: Margins, theirs: Margins, ties: bool) -> tuple[int, int]:
    """As `passing`, for a struggle."""
    (yielding, opposing), won = theirs, 0
    for momentum, ways in enumerate(own[1]):
        won += ways * (yielding + sum(opposing[: momentum + ties]))
    return won, passing(own)[1] * passing(theirs)[1]
