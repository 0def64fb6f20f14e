"""How many dice to put into a contest, from its exact odds. Everything is counted in hits on a minion."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from encounter_tui.systems.crom.dice import odds

_FALL = 2
"""What a fall is worth beside its hits."""
_MOST_TRIED = 9
Hand = tuple[int, int, int]
"""The dice rolled, the sure sixes, and the highest dropped."""


class Party(NamedTuple):
    """One side of a contest, as far as it bears on the choice."""

    dice: int
    burnable: int
    banes: int
    """Of its dice, those that count as sixes."""
    drop: int
    deals: int | None
    """Its hits for a win, before sixes; None if it does no harm."""
    ties: bool
    lasts: int
    """The hits that fell it."""
    worth: float
    """Of each hit on it."""
    price: float
    """Of each die that it uses, which might have served later in the round."""


class Wager(NamedTuple):
    gain: float
    dice: int
    burn: int

    def __str__(self) -> str:
        return f"{self.dice} burn {self.burn}" if self.burn else str(self.dice)


@lru_cache(maxsize=1 << 14)
def _wins(mine: Hand, theirs: Hand, ties: bool) -> tuple[tuple[int, float], ...]:
    won = odds.wins(odds.outcomes(*mine), odds.outcomes(*theirs), ties=ties)
    return tuple((sixes, float(chance)) for sixes, chance in won.items())


@lru_cache(maxsize=1 << 15)
def _harm(mine: Hand, theirs: Hand, ties: bool, deals: int | None, lasts: int) -> float:
    if deals is None:
        return 0
    return sum(
        chance * (lasts + _FALL if deals + sixes >= lasts else deals + sixes)
        for sixes, chance in _wins(mine, theirs, ties)
    )


def _hands(party: Party, least: int, most: int) -> Iterator[tuple[int, int, Hand]]:
    """The dice, those burnt, and what they come to. Of a great many, only some numbers are tried."""
    most = min(most, party.dice)
    for total in dict.fromkeys((*range(least, most, 1 + (most - least) // _MOST_TRIED), most)):
        for burn in range(min(party.burnable, total) + 1):
            sure = min(total - burn, party.banes)
            yield total - burn, burn, (total - burn - sure, sure + burn, party.drop)


@lru_cache(maxsize=1 << 14)
def defence(attack: Hand, attacker: Party, defender: Party) -> Wager:
    """The defender's best answer, and what the contest is then worth to them."""
    rolled, sure, drop = attack
    enough = rolled + 2 * sure - drop + defender.drop + 2
    return max(
        (
            Wager(
                _harm(hand, attack, defender.ties, defender.deals, attacker.lasts) * attacker.worth
                - _harm(attack, hand, attacker.ties, attacker.deals, defender.lasts - burn) * defender.worth
                - (dice + burn) * defender.price
                - burn * defender.worth,
                dice,
                burn,
            )
            for dice, burn, hand in _hands(defender, 0, max(0, enough))
        ),
        key=lambda wager: wager.gain,
    )


@lru_cache(maxsize=1 << 13)
def attack(attacker: Party, defender: Party, least: int) -> Wager:
    """The attack that gains most for each die, against the best answer. Its `gain` is for each die."""
    stripped = attacker._replace(dice=0, burnable=0, banes=0, price=0)  # so that more answers are remembered
    return max(
        (
            Wager((-defence(hand, stripped, defender).gain - burn * attacker.worth) / (dice + burn), dice, burn)
            for dice, burn, hand in _hands(attacker, min(least, attacker.dice), attacker.dice)
        ),
        key=lambda wager: wager.gain,
    )
