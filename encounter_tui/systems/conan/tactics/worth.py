"""A quick guess at what an attack will do, good enough to choose between weapons."""

from functools import lru_cache
from math import comb

from encounter_tui.engine.dice.ways import pool
from encounter_tui.systems.conan.figures.skills import Skill
from encounter_tui.systems.conan.figures.weapons import CD_DAMAGE, Weapon

_PLAIN_CD = tuple(CD_DAMAGE[1:5].count(damage) for damage in range(3))


@lru_cache(maxsize=4096)
def _to_pass(tn: int, focus: int, dice: int, difficulty: int) -> float:
    doubles, scoring = min(20, focus), min(20, tn)
    ways = pool((20 - scoring, scoring - doubles, doubles), dice)
    return sum(ways[difficulty:]) / sum(ways)


@lru_cache(maxsize=4096)
def _past_soak(dice: int, per_effect: int, piercing: int, soak: int) -> float:
    """The mean damage of a hit."""
    damage = sum(
        comb(dice, effects)
        * 2**effects
        * ways
        * max(0, shown + per_effect * effects - max(0, soak - piercing * effects))
        for effects in range(dice + 1)
        for shown, ways in enumerate(pool(_PLAIN_CD, dice - effects))
    )
    return float(damage / 6**dice)


def of(weapon: Weapon, skill: Skill, dice: int, difficulty: int, soak: int) -> float:
    """The chance to hit with that many d20s, times the mean damage past soak."""
    has = weapon.qualities.get
    per_effect = has("Vicious", 0) + has("Fearsome", 0) + (not has("Improvised"))
    hit = _to_pass(skill.tn, skill.focus, dice, difficulty)
    return hit * _past_soak(weapon.damage or 0, per_effect, has("Piercing", 0), soak)
