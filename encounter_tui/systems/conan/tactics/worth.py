"""A quick guess at what an attack will do, good enough to choose between weapons."""

from functools import lru_cache

from encounter_tui.engine.dice.ways import pool
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.sheet.qualities import FEARSOME
from encounter_tui.systems.conan.sheet.skills import Skill


@lru_cache(maxsize=4096)
def _to_pass(skill: Skill, dice: int, difficulty: int) -> float:
    ways = pool(chances.d20(skill), dice)
    return sum(ways[difficulty:]) / sum(ways)


def of(state: State, blow: Blow, skill: Skill, dice: int, difficulty: int) -> float:
    """The chance to hit with that many d20s, times the mean damage past soak, with any fright counted as damage."""
    hit = hit_of(state, blow)
    return _to_pass(skill, dice, difficulty) * prospects.mean_damage(hit, per_effect=hit.edge.ratings.get(FEARSOME, 0))
