"""What a fighter is worth, and what a blow would take from that."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from encounter_tui.engine.names import quoted
from encounter_tui.engine.showing.board import remembered
from encounter_tui.engine.state import State
from encounter_tui.procedures.tactics.skirmishing import USUAL_HP, Plan, standing
from encounter_tui.systems.basic.combat import odds
from encounter_tui.systems.basic.combat.blows import Blow
from encounter_tui.systems.basic.combat.defences import Defence, best_of, dodge_of, parries_of
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.figures.characters import Character
from encounter_tui.systems.basic.figures.gear import Weapon

USUAL_CHANCE, _USUAL_DICE = 50, "1d6"
"""These stand in for figures that are not known, when deeds are compared."""
_VENOM = 1.5


def _totals(dice: str | None) -> dict[int, float]:
    """Dice too many to work out are taken to fell the usual fighter."""
    return {total: float(chance) for total, chance in odds.totals(dice or _USUAL_DICE).items()} or {USUAL_HP: 1}


@lru_cache(maxsize=256)
def mean(dice: str | None) -> float:
    return sum(total * chance for total, chance in _totals(dice).items())


def hp_of(who: Character) -> int:
    return 0 if who.out else USUAL_HP if who.hp is None else who.hp


def _chance(who: Character, weapon: Weapon) -> int:
    total = percentile.of_skill(who, weapon.skill_name, weapon=True).total
    return USUAL_CHANCE if total is None else total


def usable(who: Character) -> Iterator[Weapon]:
    return (weapon for weapon in who.arms() if weapon.structure != 0)


@remembered
def threat(who: Character) -> float:
    """The most damage that they deal in a round, on average, to someone who does nothing about it."""
    blows = (sum(percentile.passing(_chance(who, each))) / 100 * mean(each.damage) for each in usable(who))
    spells = (mean(each.damage) for each in who.spells if each.damage and each.points[0] <= (who.mp or 0))
    return max(1, *blows, *spells)


def value(who: Character) -> float:
    return standing(threat(who), hp_of(who))


@lru_cache(maxsize=4096)
def toll(dice: str | None, hp: int, times: float = 1, armor: int = 0) -> float:
    """The `standing` that some dice take on average, for each point of their victim's threat."""
    left = (standing(1, hp - max(0, total * times - armor)) * chance for total, chance in _totals(dice).items())
    return max(0, standing(1, hp) - sum(left))


def blows(state: State, who: Character, targets: Iterable[Character], *, riposte: bool = False) -> Iterator[Plan]:
    """Each weapon against each target's best defence."""
    chances = [(weapon, chance) for weapon in usable(who) if (chance := _chance(who, weapon)) > 0]
    for target in targets:
        defence = best_of(state, target, [*(() if riposte else parries_of(target)), dodge_of(target)])
        stops = (defence.chance(target).total or 0) if defence else 0
        hp, armor, danger = hp_of(target), target.armor.protection, threat(target)
        for weapon, chance in chances:
            plain, critical = odds.landing(chance, stops)
            taken = plain * toll(weapon.damage, hp, 1, armor) + critical * toll(weapon.damage, hp, 2, armor)
            # A critical wears armor down, so even a blow that cannot wound is better than none.
            worth = max(taken / 10_000 * danger * (_VENOM if weapon.venom else 1), 1e-6)
            line = f"{'riposte' if riposte else f'attack {target.ref}'} with {quoted(weapon.name)}"
            yield Plan(worth, line, target, close=not weapon.missile)


def guard(state: State, blow: Blow) -> Defence | None:
    """The defence that saves most, with any riposte that it may earn."""
    attacker, who = blow.people(state)
    at_stake = threat(who) * toll(blow.weapon.damage, hp_of(who), 1 + blow.critical, who.armor.protection)
    ripostes = blows(state, who, [attacker], riposte=True) if attacker.zone == who.zone else ()
    riposte = max((plan.worth for plan in ripostes), default=0)

    def worth(defence: Defence) -> float:
        stops, criticals = percentile.passing(defence.chance(who).total or 0)
        return stops * at_stake + riposte * (stops if defence.earns_riposte(state, who, "success") else criticals)

    best = max(blow.defences(who), key=worth)
    return best if worth(best) else None
