"""A quick guess at what an attack will do, good enough to choose between weapons. It is in points of stress."""

from functools import lru_cache

from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.ways import pool
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import Hit, hit_of
from encounter_tui.systems.conan.dice import chances, rolls
from encounter_tui.systems.conan.dice.terms import harms_of, own_rows, terms_of
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.modifiers import ON_A_BLOW
from encounter_tui.systems.conan.sheet.qualities import AREA, FEARSOME
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon

HARM = 8
PRICES = {"momentum": 1.5, "doom": 1.5, "fortune": 6, "resolve": 1, "vigor": 1, "loads": 1.5}
USED_UP = {"scene": 2, "day": 2}
"""The price of something that may be used only once in so long."""
_WITH_HARMS = 2
"""A point of damage, with its share of the Harms that it brings."""


@lru_cache(maxsize=4096)
def _to_pass(skill: Skill, dice: int, difficulty: int, on_scoring: int = 0) -> float:
    ways = pool(chances.d20(skill), dice)
    return sum(ways[max(1, difficulty - on_scoring) if difficulty > 0 else 0 :]) / sum(ways)


def of_hit(hit: Hit) -> float:
    """Its mean damage past soak, with any fright counted as damage, and each further member of a mob that Area hits."""
    if hit.proof:
        return 0
    per_effect = hit.edge.ratings.get(FEARSOME, 0)
    if AREA in hit.edge.ratings and hit.target.headcount()[0] > 1:
        per_effect += min(hit.marks(), default=0)
    return _WITH_HARMS * prospects.mean_damage(hit, per_effect=per_effect)


def of(state: State, blow: Blow, skill: Skill, dice: int, difficulty: int) -> float:
    """The chance to hit with that many d20s, times the worth of a hit."""
    return _to_pass(skill, dice, difficulty) * of_hit(hit_of(state, blow))


def of_attack(
    state: State, who: Person, target: Person, weapon: Weapon, skill: Skill, added: list[int], edge: int | None = None
) -> list[float]:
    """Its worth after its own cost, at each of these additions to its difficulty. `edge` is an Exploit's Momentum."""
    blow = Blow(target=target.id, weapon=weapon, attacker=who.id)
    dice, difficulty, on_scoring = 1 if who.tier == "minion" else 2, 1, 0
    gifted = bearing.in_play(state, who) or bearing.in_play(state, target)
    if gifted or who.inhuman:
        effort = rolls.effort_of(who, weapon.tested, doing=("attack", weapon.kind), other=target, weapon=weapon)
        terms = terms_of(state, effort)
        dice, on_scoring = total(terms.dice), total(terms.on_scoring)
        difficulty = total(terms.difficulty) - total(terms.automatic)
        if gifted:
            rows = tuple([row for row in own_rows(state, effort) if row.given & ON_A_BLOW])
            blow = blow.but(attacker=who.id, how=effort.doing, rows=rows)
    else:
        difficulty += total(harms_of(who, weapon.tested))
    if edge is not None:
        blow, dice = blow.but(exploit=True, extra=(("Exploit", edge),)), dice + min(edge, rolls.MOST_BONUS_DICE)
    hit = of_hit(hit_of(state, blow))
    price = sum([PRICES.get(kind, 0) * number for kind, number in costs.prices(weapon.cost)]) if weapon.cost else 0
    price += USED_UP.get(weapon.uses, 0) if weapon.uses else 0
    return [_to_pass(skill, dice + who.behind, difficulty + more, on_scoring) * hit - price for more in added]
