"""The exact odds of a blow, for the GM."""

from fractions import Fraction
from functools import lru_cache

from encounter_tui.engine.dice import ways
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.systems.basic.combat.defences import Defence
from encounter_tui.systems.basic.dice.percentile import passing
from encounter_tui.systems.basic.figures.characters import Character, percent
from encounter_tui.systems.basic.figures.wounds import past_armor

_WIDEST = 400
"""Dice that span more totals than this are not worked out."""


@lru_cache(maxsize=64)
def totals(expression: str) -> dict[int, Fraction]:
    """The chance of each total, or nothing if there are too many, or the dice are more than added up."""
    terms = read_expression(expression)
    wide = sum(term.number * term.sides for term in terms) > _WIDEST
    return {} if wide or not all(term.plain for term in terms) else ways.chances(terms)


def harm(dice: str, target: Character, *, critical: bool) -> tuple[Fraction, Fraction]:
    """Of a blow that lands: the average damage past armor, and the chance that it fells."""
    taken = [(past_armor(target, total * (2 if critical else 1)), chance) for total, chance in totals(dice).items()]
    fells = (chance for damage, chance in taken if target.hp and damage >= target.hp)
    return sum((damage * chance for damage, chance in taken), Fraction()), sum(fells, Fraction())


def _share(chance: Fraction) -> str:
    return "<1%" if 0 < chance < Fraction(1, 200) else f"{float(chance):.0%}"


def _told(average: Fraction, fells: Fraction) -> str:
    return f"{float(average):.1f} damage on average" + (f", and fells {_share(fells)}" if fells else "")


def of_damage(dice: str | None, target: Character, *, critical: bool) -> tuple[str, ...]:
    return (f"If it lands: {_told(*harm(dice, target, critical=critical))}.",) if dice and totals(dice) else ()


def landing(chance: int, stops: int) -> tuple[int, int]:
    """In how many of the 10,000 falls of two d100 a plain hit gets past a defence, and in how many a critical does."""
    (hits, criticals), through = passing(chance), 100 - passing(stops)[0]
    return (hits - criticals) * through, criticals * through


def of_attack(chance: int, defence: Defence | None, dice: str | None, target: Character) -> tuple[str, ...]:
    """Against the defence that Enter would take."""
    stops = (defence.chance(target).total or 0) if defence else 0
    hits, criticals = (Fraction(falls, 100 * 100) for falls in landing(chance, stops))
    against = f"{'a parry' if defence.item else 'a dodge'} of {percent(stops)}" if defence else "no defence"
    lands = f"Against {against} it lands {_share(hits + criticals)}"
    if not (dice and totals(dice)):
        return (f"{lands}.",)
    plain, doubled = harm(dice, target, critical=False), harm(dice, target, critical=True)
    average, fells = (hits * plain[at] + criticals * doubled[at] for at in range(2))
    return (f"{lands}: {_told(average, fells)}.",)
