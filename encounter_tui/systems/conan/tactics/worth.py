"""A quick guess at what an attack will do, good enough to choose between weapons. It is in points of stress."""

from functools import lru_cache

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.dice.ways import pool
from encounter_tui.engine.state import Condition, Setting, State, Zone
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import Hit, hit_of
from encounter_tui.systems.conan.dice import chances, rolls
from encounter_tui.systems.conan.dice.terms import harms_of, own_rows, terms_of
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import Followers, Person, Tier, Track
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.modifiers import ON_A_BLOW
from encounter_tui.systems.conan.sheet.qualities import AREA, FEARSOME
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.tactics.arms import Arms

HARM = 8
PRICES = {"momentum": 1.5, "doom": 1.5, "fortune": 6, "resolve": 1, "vigor": 1, "loads": 1.5}
USED_UP = {"scene": 2, "day": 2}
"""The price of something that may be used only once in so long."""
_WITH_HARMS = 2
"""A point of damage, with its share of the Harms that it brings."""
Ranking = tuple[tuple[float, str], ...]
_STRIKER, _STRUCK = (Person(id=name, name=name) for name in ("striker", "struck"))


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


def weigh(state: State, who: Person, target: Person, arms: Arms, farthest: int, edge: int | None = None) -> Ranking:
    """The worth and the name of the best weapon at each distance, from 0 to `farthest`. `edge` is the Momentum of an
    Exploit that it would use."""
    pressed = not farthest and target.id in who.reach
    if bearing.served(state, who, target):
        return _weigh(state, who, target, arms, farthest, pressed, edge)
    body, mind, band = who.body, who.mind, target.followers
    kit = _Kit(
        arms, who.tier, who.inhuman, target.attacks, target.armor, target.armor_at, target.courage, state.zones,
        state.options,
    )  # fmt: skip
    plight = _Plight(
        farthest, pressed, edge, 0 if body.ignored else body.harms, 0 if mind.ignored else mind.harms,
        who.followers.count if who.followers else 0, _telling(who) if who.conditions else (),
        target.zone, target.out, _telling(target) if target.conditions else (),
        (band.count, band.body.stress, band.mind.stress) if band else None,
    )  # fmt: skip
    given_up = target.sacrificed and (len(target.attacks), *target.armor_at.values())
    pair = who.stock, target.stock, given_up, len(arms), arms[0][0].name if arms else ""
    last, rankings = _weighed.get(pair, (None, None))
    if rankings is None or last != kit or len(rankings) > _MOST_PLIGHTS:
        if len(_weighed) > _MOST_PAIRS:
            _weighed.clear()
        rankings = {}
    # The latest kit is kept, since the next is mostly made of the very same parts, and so is quick to compare.
    _weighed[pair] = kit, rankings
    return rankings.get(plight) or rankings.setdefault(plight, _weigh_apart(kit, plight))


_Ailments = tuple[tuple[str, int | None], ...]


class _Kit(Value, gc=False):
    """The stats that a weapon's worth rests on, where no ability serves either party."""

    arms: Arms
    tier: Tier
    inhuman: dict[str, int]
    attacks: tuple[Weapon, ...]
    """From here on, the target's."""
    armor: int
    armor_at: dict[str, int]
    courage: int
    zones: dict[str, Zone]
    options: dict[str, Setting]


class _Plight(Value, gc=False):
    """All else that it rests on, which changes from turn to turn."""

    farthest: int
    pressed: bool
    edge: int | None
    wounds: int
    trauma: int
    behind: int
    ailments: _Ailments
    zone: str | None
    """From here on, the target's."""
    out: bool
    conditions: _Ailments
    band: tuple[int, int | None, int | None] | None
    """How many followers, and the Vigor and Resolve of the foremost."""


_MOST_PAIRS, _MOST_PLIGHTS = 128, 64
_weighed: dict[object, tuple[_Kit, dict[_Plight, Ranking]]] = {}
"""By the stat blocks of the two, who meet in fight after fight."""


def _telling(who: Person) -> _Ailments:
    """The conditions that bear on a test or a blow."""
    found: _Ailments = ()
    for each in who.conditions:
        if (rule := rule_of(each.name)).modifier or rule.guardless:
            found += ((each.name, each.rating),)
    return found


def _weigh_apart(kit: _Kit, plight: _Plight) -> Ranking:
    """Between two who are made of these alone, so that nothing else can count."""
    own, theirs = (
        tuple(Condition(name=name, rating=rating) for name, rating in each)
        for each in (plight.ailments, plight.conditions)
    )
    who = _STRIKER.but(tier=kit.tier, inhuman=kit.inhuman, conditions=own, followers=_band(plight.behind))
    who = who.but(body=Track(harms=plight.wounds), mind=Track(harms=plight.trauma))
    target = _STRUCK.but(zone=plight.zone, out=plight.out, conditions=theirs, attacks=kit.attacks)
    target = target.but(
        armor=kit.armor, armor_at=kit.armor_at, courage=kit.courage, followers=plight.band and _band(*plight.band)
    )
    scene = State(system="conan", zones=kit.zones, options=kit.options, combatants={who.id: who, target.id: target})
    return _weigh(scene, who, target, kit.arms, plight.farthest, plight.pressed, plight.edge)


def _band(count: int, vigor: int | None = None, resolve: int | None = None) -> Followers | None:
    return Followers(count=count, of=count, body=Track.of(vigor), mind=Track.of(resolve)) if count else None


def _weigh(
    state: State, who: Person, target: Person, arms: Arms, farthest: int, pressed: bool, edge: int | None
) -> Ranking:
    best = [(0.0, "")] * (farthest + 1)
    for weapon, skill in arms:
        if weapon.kind == "melee":
            added = [total(aiming.outreached(weapon, target))]
        else:
            crowded = pressed and weapon.kind == "ranged"
            added = [total(aiming.off_range(weapon.range or 0, apart)) + crowded for apart in range(farthest + 1)]
        for apart, value in enumerate(of_attack(state, who, target, weapon, skill, added, edge)):
            if value > best[apart][0] or not best[apart][1]:
                best[apart] = value, weapon.name
    return tuple(best)
