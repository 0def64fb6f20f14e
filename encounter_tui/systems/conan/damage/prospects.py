"""The exact chances of a blow, by counting the ways that its dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb

from encounter_tui.engine.dice.sums import net, total
from encounter_tui.engine.dice.ways import Ways, pool
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import Hit, hit_of
from encounter_tui.systems.conan.sheet.qualities import AREA
from encounter_tui.systems.conan.sheet.weapons import location_of, read_cd

_FACES = [read_cd((face,)) for face in range(1, 7)]
_CD = tuple(sum(damage == shown for shown, _ in _FACES) for damage in range(3))
_MEAN_CD = sum(shown for shown, _ in _FACES) / len(_FACES)
_PLAIN_CD = tuple(_FACES.count((damage, 0)) for damage in range(3))
"""A combat die that shows no Effect."""
_EFFECT_FACES = tuple(face for face, (_, effects) in enumerate(_FACES, 1) if effects)
_LOCATIONS = Counter(location_of(face) for face in range(1, 21))


@cache
def _of_an_effect(blunt: bool) -> int:
    return read_cd(_EFFECT_FACES[:1], blunt=blunt)[0]


@lru_cache(maxsize=256)
def _falls(dice: int) -> tuple[tuple[int, Ways], ...]:
    """For 0, 1, 2... Effects: the ways for those dice to fall, and the ways for the rest to show each damage."""
    return tuple(
        (comb(dice, effects) * len(_EFFECT_FACES) ** effects, pool(_PLAIN_CD, dice - effects))
        for effects in range(dice + 1)
    )


def _beyond_plain(hit: Hit, effects: int) -> int:
    return _of_an_effect(hit.edge.blunt) * effects + net(hit.added(effects))


def _soaks(hit: Hit) -> dict[int, int]:
    """Before any is ignored, over every location and roll of Cover."""
    cover = pool(_CD, total(hit.soak_dice))
    soaks: dict[int, int] = defaultdict(int)
    for where, faces in ({hit.blow.where: 20} if hit.blow.where else _LOCATIONS).items():
        for soak, ways in enumerate(cover, net(hit.fixed_soak(where))):
            soaks[soak] += faces * ways
    return soaks


def to_harm(state: State, blow: Blow) -> Fraction | None:
    """That a hit's own damage causes Harm to its target, or fells a mob's member."""
    if blow.weapon.damage is None:
        return None
    hit = hit_of(state, blow)
    if not (marks := hit.marks()):
        return Fraction(0)
    enough = next(damage for damage in range(1, marks[0] + 1) if hit.through(damage, 0) >= marks[0])
    dice, soaks, harming = total(hit.dice), _soaks(hit), 0
    for effects, (falls, plain) in enumerate(_falls(dice)):
        short, ignored = enough - _beyond_plain(hit, effects), net(hit.ignored(effects))
        under = [0, *accumulate(plain)]  # the ways for the other dice to show less than 0, 1, 2...
        for soak, ways in soaks.items():
            needed = short + soak + ignored if soak + ignored > 0 else short
            if needed < len(plain):
                harming += falls * ways * (under[-1] - under[needed if needed > 0 else 0])
    return Fraction(harming, 6**dice * sum(soaks.values()))


def mean_felled(state: State, blow: Blow) -> Fraction | None:
    """How many of a mob, or of a squad's followers, a hit with Area fells on average. None for any other blow."""
    hit = hit_of(state, blow)
    if blow.weapon.damage is None or AREA not in hit.edge.ratings or hit.target.headcount()[0] < 2:
        return None
    dice, soaks, outcomes = total(hit.dice), _soaks(hit), Counter[tuple[int, int]]()
    for effects, (falls, plain) in enumerate(_falls(dice)):
        beyond, ignored = _beyond_plain(hit, effects), net(hit.ignored(effects))
        for (shown, ways), (soak, soak_ways) in product(enumerate(plain), soaks.items()):
            outcomes[hit.through(shown + beyond, max(0, soak + ignored)), effects] += falls * ways * soak_ways
    fallen = (
        ways * harm.felled(hit.target, damage, blow.words, hit.manner, effects)
        for (damage, effects), ways in outcomes.items()
    )
    return Fraction(sum(fallen), 6**dice * sum(soaks.values()))


def mean_damage(hit: Hit, *, per_effect: int = 0) -> float:
    """Past the soak of the torso and average Cover or Morale: a quick figure by which to compare weapons.

    `per_effect` is more to count.
    """
    base = _beyond_plain(hit, 0) if hit.flat else 0
    each = _beyond_plain(hit, 1) - base + per_effect
    shelter = round(total(hit.soak_dice) * _MEAN_CD)
    return _mean(total(hit.dice), base, each, hit.piercing, total(hit.fixed_soak(None)) + shelter)


@lru_cache(maxsize=4096)
def _mean(dice: int, base: int, per_effect: int, piercing: int, soak: int) -> float:
    damage = sum(
        falls * ways * max(0, shown + base + per_effect * effects - max(0, soak - piercing * effects))
        for effects, (falls, plain) in enumerate(_falls(dice))
        for shown, ways in enumerate(plain)
    )
    return float(damage / 6**dice)
