"""Exact chances, by counting the ways that the dice can fall."""

from collections import Counter
from fractions import Fraction
from math import comb

from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.ways import Ways, added, pool
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.damage import blows
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.harm import enough_to_harm
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.figures.weapons import location_of

_CD = (2, 3, 1)
_PLAIN_CD = (2, 1, 1)
"""A combat die that shows no Effect."""
_LOCATIONS = Counter(location_of(face) for face in range(1, 21))


def _scores(state: State, hand: Hand, dice: int) -> Ways | None:
    if hand.given:
        return (0,) * hand.successes() + (1,)
    if (skill := hand.skill_in(state)) is None:
        return None
    doubles, scoring = min(20, skill.focus), min(20, max(skill.tn, skill.focus))
    return pool((20 - scoring, scoring - doubles, doubles), dice)


def margins(state: State, effort: Effort) -> tuple[int, Ways] | None:
    """The ways to fail, and to pass with 0, 1, 2... Momentum. None if a skill is not known."""
    leader = _scores(state, effort.leader, effort.dice)
    helping: Ways = (1,)
    for hand in effort.helpers:
        if (scores := _scores(state, hand, hand.dice)) is None:
            return None
        helping = added(helping, scores)
    if leader is None:
        return None
    difficulty = total(rolls.reasons_of(state, effort))
    given = effort.talents.get("successes", 0) + (0 if effort.leader.called else rolls.automatic(state, effort))
    needed, bonus = rolls.helpers_need(state, difficulty), effort.talents.get("momentum", 0)
    failing, passing = 0, [0] * (len(leader) + len(helping) + abs(given) + abs(bonus))
    for rolled, these in enumerate(leader):
        own = max(0, rolled + given)
        for helped, those in enumerate(helping if own >= needed else (sum(helping),)):
            if own + helped < difficulty:
                failing += these * those
            else:
                passing[max(0, own + helped - difficulty + bonus)] += these * those
    return failing, tuple(passing)


def to_win(state: State, efforts: tuple[Effort, ...]) -> Fraction | None:
    """That the first side passes its test, or wins its struggle, with no Doom paid for a tie."""
    every = [found for effort in efforts if (found := margins(state, effort))]
    if len(every) < len(efforts):
        return None
    failing, passing = every[0]
    if len(efforts) == 1:
        return Fraction(sum(passing), failing + sum(passing))
    yielding, opposing = every[1]
    heroes = [state.combatants[effort.who].hero for effort in efforts]
    takes_ties = heroes[0] or not heroes[1]
    won = sum(ways * (yielding + sum(opposing[: momentum + takes_ties])) for momentum, ways in enumerate(passing))
    return Fraction(won, (failing + sum(passing)) * (yielding + sum(opposing)))


def _enough(target: Fighter, blow: Blow) -> int:
    """The least damage past soak that causes Harm, or fells a mob's member."""
    if isinstance(target, Person):
        members = target.followers if target.behind and blow.aimed != "leader" else None
        stress = (members or target).track(blow.words).stress
    else:
        stress = target.structure if isinstance(target, Thing) else None
    return enough_to_harm(stress)


def to_harm(state: State, blow: Blow) -> Fraction | None:
    """That a hit's own damage causes Harm to its target, over every location and roll of Cover."""
    if blow.weapon.damage is None:
        return None
    target, dice = state.get(blow.target, Fighter), total(blow.dice)
    enough = _enough(target, blow)
    enough = max(1, enough - (blow.intense and blows.INTENSE.of(state) == "damage"))
    per_effect = total(blow.per_effect()) + ("Improvised" not in blow.weapon.qualities)
    bought, ignored = blow.spends.get("bonus-damage", 0), 2 * blow.spends.get("penetration", 0)
    cover = pool(_CD, blows.dice_against(state, blow, target))
    soaks = Counter[int]()
    for where, faces in ({blow.where: 20} if blow.where else _LOCATIONS).items():
        fixed = 0 if blow.fire and isinstance(target, Person) else blows.fixed_soak(target, blow.words, where)[1]
        for rolled, ways in enumerate(cover):
            soaks[fixed + rolled] += faces * ways
    piercing, harming = blow.piercing(state), 0
    for effects in range(dice + 1):
        plain = pool(_PLAIN_CD, dice - effects)
        short = enough - bought - per_effect * effects
        enough_plain = sum(
            ways * sum(plain[max(0, short + max(0, soak - ignored - piercing * effects)) :])
            for soak, ways in soaks.items()
        )
        harming += comb(dice, effects) * 2**effects * enough_plain
    return Fraction(harming, 6**dice * soaks.total())
