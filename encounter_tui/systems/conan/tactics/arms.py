"""Which of someone's attacks the tactics may use, and which promises most."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.checks import paying
from encounter_tui.systems.conan.figures import bearing, budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.qualities import VOLLEY
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.tactics import worth

_USUAL_SKILL, _USUAL_DAMAGE = Skill(tn=10), 4
Arms = list[tuple[Weapon, Skill]]
Ranking = tuple[tuple[float, str], ...]
_STRIKER, _STRUCK = ("tier", "inhuman"), ("out", "attacks", "armor", "armor_at", "courage")
"""The stats that a weapon's worth rests on, where no ability serves either party."""
_PLIGHT = ("id", "zone", "conditions", "body", "mind", "followers")
_MOST_KEPT = 1024
_weighed: dict[object, tuple[object, dict[object, Ranking]]] = {}


def known(who: Person, weapon: Weapon) -> bool:
    return weapon.damage is not None and who.rating(weapon.tested) is not None


def _gives(abilities: tuple[Ability, ...], weapon: Weapon) -> bool:
    return not weapon.listed and any(each.attack and each.attack.name == weapon.name for each in abilities)


def _needs_a_ruling(who: Person, weapon: Weapon) -> bool:
    return bool(weapon.if_ or (who.recalled and _gives(who.recalled, weapon)))


def at_hand(who: Person) -> Weapon | None:
    """For a Retaliate or a free attack: the first melee weapon that asks nothing more."""
    plain = (each for each in who.in_hand if each.kind == "melee" and not (each.cost or each.uses))
    return next((each for each in plain if known(who, each) and not _needs_a_ruling(who, each)), None)


def _affords(step: Step, who: Person, weapon: Weapon) -> bool:
    """With its Standard action gone, as it will be."""
    scratch = Step(step.system, step.state, SeededDice(), unread=True)
    budget.note(scratch, scratch.update(who, extra=()), standard=True)
    try:
        paying.pay(scratch, who, weapon.name, weapon.cost, weapon.uses)
    except Refusal:
        return False
    return True


def against(step: Step, who: Person, target: Person) -> Arms:
    """What could be used on this target. A shield, bare hands and a glare are a last resort."""
    listed: Arms = []
    bare: Arms = []
    unknown: Arms = []
    for weapon in who.attacks:
        own = weapon.listed or (who.abilities and _gives(who.abilities, weapon))
        if not own and (listed or unknown):
            continue
        kind = weapon.kind
        if weapon.dropped or (kind == "ranged" and who.loads == 0 and not weapon.has(VOLLEY)):
            continue
        if who.extra and budget.barred(who, weapon):
            continue
        if listed and kind == listed[0][0].kind and weapon.shield:
            continue
        if kind == "threaten" and target.mind.stress is None and who.attacks[0] is not weapon:
            continue
        if (weapon.if_ or who.recalled) and _needs_a_ruling(who, weapon):
            continue
        if (weapon.cost or weapon.uses) and not _affords(step, who, weapon):
            continue
        skill = who.rating(weapon.tested)
        if skill and weapon.damage is not None:
            (listed if own else bare).append((weapon, skill))
        else:
            # In a live game the attack then asks for what is missing.
            unknown.append((weapon.but(damage=weapon.damage or _USUAL_DAMAGE), skill or _USUAL_SKILL))
    return listed or bare or unknown


def weigh(state: State, who: Person, target: Person, arms: Arms, farthest: int, edge: int | None = None) -> Ranking:
    """The worth and the name of the best weapon at each distance, from 0 to `farthest`. `edge` is the Momentum of an
    Exploit that it would use."""
    pressed = not farthest and target.id in who.reach
    if bearing.served(state, who, target):
        return _weigh(state, who, target, arms, farthest, pressed, edge)
    # Two such people meet in fight after fight, and copies of one stat block weigh alike.
    rankings = _rankings(state, who, target, arms)
    band, body, mind = target.followers, who.body, who.mind
    plight = (
        target.zone, farthest, pressed, edge,
        0 if body.ignored else body.harms, 0 if mind.ignored else mind.harms,
        who.followers and who.followers.count, band and (band.count, band.body.stress, band.mind.stress),
        who.conditions and _telling(who), target.conditions and _telling(target),
    )  # fmt: skip
    if (ranking := rankings.get(plight)) is None:
        who, target = _stand_in(who, _STRIKER), _stand_in(target, _STRUCK)
        apart = state.but(combatants={who.id: who, target.id: target})
        ranking = rankings[plight] = _weigh(apart, who, target, arms, farthest, pressed, edge)
    return ranking


def _rankings(state: State, who: Person, target: Person, arms: Arms) -> dict[object, Ranking]:
    """Those made so far for such a pair."""
    pair = (
        who.stock,
        target.stock,
        tuple(target.armor_at.values()) if target.sacrificed else (),
        len(target.attacks),
        len(arms),
        arms[0][0].name if arms else "",
    )
    kit = (
        arms, who.tier, who.inhuman, state.zones, state.options,
        target.out, target.attacks, target.armor, target.armor_at, target.courage,
    )  # fmt: skip
    if (known := _weighed.get(pair)) is None or known[0] != kit:
        if len(_weighed) >= _MOST_KEPT:
            _weighed.clear()
        known = _weighed[pair] = kit, {}
    return known[1]


def _telling(who: Person) -> tuple[tuple[str, int | None], ...]:
    """The conditions that bear on a test or a blow."""
    found: tuple[tuple[str, int | None], ...] = ()
    for each in who.conditions:
        if (rule := rule_of(each.name)).modifier or rule.guardless:
            found += ((each.name, each.rating),)
    return found


def _stand_in(who: Person, kit: tuple[str, ...]) -> Person:
    """With nothing but what is compared before a ranking is used again, so that nothing else can count."""
    return Person(name="", **{field: getattr(who, field) for field in (*kit, *_PLIGHT)})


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
        for apart, value in enumerate(worth.of_attack(state, who, target, weapon, skill, added, edge)):
            if value > best[apart][0] or not best[apart][1]:
                best[apart] = value, weapon.name
    return tuple(best)
