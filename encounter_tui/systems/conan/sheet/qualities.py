"""What each quality of an attack does, a row for each, and what a set of them comes to."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.names import exactly
from encounter_tui.systems.conan.sheet.condition_names import BURNING, GRAPPLED, PERSISTENT, PRONE, STAGGERED

AREA, BACKLASH, CAVALRY, FEARSOME, FRAGILE = "Area", "Backlash", "Cavalry", "Fearsome", "Fragile"
HIDDEN, IMPROVISED, KNOCKDOWN, NON_LETHAL, SPREAD = "Hidden", "Improvised", "Knockdown", "Non-lethal", "Spread"
STUN, SUBTLE, THROWN, VOLLEY = "Stun", "Subtle", "Thrown", "Volley"


class QualityRule(Record):
    rated: bool = False
    needs: Literal["exploit", "charge"] | None = None
    """Without this it does nothing."""
    damage: bool = False
    """Each Effect adds its rating to the damage."""
    pierces: bool = False
    """Each Effect ignores its rating in soak."""
    intense: bool = False
    blunt: bool = False
    """A 5 or a 6 deals no damage."""
    non_lethal: bool = False
    blinding: bool = False
    inflicts: str = ""
    """The condition that any Effect gives."""
    lasts: Literal["rounds", "turn-end", "shed"] = "shed"
    """With "rounds", it has the quality's rating, lasts a round for each Effect, and can take hold of a thing."""
    by_effects: bool = False
    """The condition's rating is the number of Effects."""
    avoidable: bool = False
    """The target may pay 1 Doom for each Effect to avoid the condition."""
    parries: bool = False
    """Defend or Protect with Parry costs 1 Doom less."""
    shields: bool = False
    """It is its rating in dice of Cover, can Parry a missile, and can be given up to cancel a Wound."""


_RATED = QualityRule(rated=True)
QUALITIES = {
    "Vicious": _RATED.but(damage=True),
    "Unforgiving": _RATED.but(needs="exploit", damage=True, intense=True),
    CAVALRY: _RATED.but(needs="charge", damage=True),
    "Piercing": _RATED.but(pierces=True),
    "Intense": QualityRule(intense=True),
    IMPROVISED: QualityRule(blunt=True),
    NON_LETHAL: QualityRule(non_lethal=True),
    "Blinding": QualityRule(blinding=True),
    "Incendiary": _RATED.but(inflicts=BURNING, lasts="rounds"),
    "Persistent": _RATED.but(inflicts=PERSISTENT, lasts="rounds"),
    STUN: QualityRule(inflicts=STAGGERED, lasts="turn-end", avoidable=True),
    KNOCKDOWN: QualityRule(inflicts=PRONE, avoidable=True),
    "Grappling": QualityRule(inflicts=GRAPPLED, by_effects=True),
    "Parrying": QualityRule(parries=True),
    "Shield": _RATED.but(parries=True, shields=True),
    # Each of these is a further hit, in `damage/landing.py`.
    AREA: QualityRule(),
    SPREAD: _RATED,
    FEARSOME: _RATED,
    BACKLASH: _RATED,
    FRAGILE: QualityRule(),
    # Each of these opens an action, in `actions/`.
    THROWN: QualityRule(),
    VOLLEY: QualityRule(),
    HIDDEN: _RATED,
    SUBTLE: _RATED,
}
RATED = tuple(sorted(name for name, rule in QUALITIES.items() if rule.rated))
UNRATED = tuple(sorted(name for name, rule in QUALITIES.items() if not rule.rated))
AVOIDABLE = tuple(name for name, rule in QUALITIES.items() if rule.avoidable)


class Edge(Record):
    """What the qualities of one blow come to."""

    ratings: dict[str, int]
    per_effect: Reasons
    piercing: int
    intense: bool
    blunt: bool
    non_lethal: bool
    blinding: bool
    inflicting: tuple[str, ...]
    """The qualities that give a condition."""


@lru_cache(maxsize=1024)
def edge_of(qualities: Reasons, exploit: bool = False, charge: bool = False) -> Edge:
    """Ratings of one quality add up."""
    met = {None: True, "exploit": exploit, "charge": charge}
    ratings = {name: sum(rating for each, rating in qualities if each == name) for name in QUALITIES}
    ratings = {name: rating for name, rating in ratings.items() if rating > 0}
    live = {name: rule for name in ratings if met[(rule := QUALITIES[name]).needs]}
    return Edge(
        ratings=ratings,
        per_effect=tuple((name, ratings[name]) for name, rule in live.items() if rule.damage),
        piercing=sum(ratings[name] for name, rule in live.items() if rule.pierces),
        intense=any(rule.intense for rule in live.values()),
        blunt=any(rule.blunt for rule in live.values()),
        non_lethal=any(rule.non_lethal for rule in live.values()),
        blinding=any(rule.blinding for rule in live.values()),
        inflicting=tuple(name for name, rule in live.items() if rule.inflicts),
    )


def named(ratings: dict[str, int]) -> tuple[str, ...]:
    return tuple(f"{name} {rating}" if QUALITIES[name].rated else name for name, rating in ratings.items())


def read_quality(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*?)[\s(]*([0-9]{1,2})?\)?", text.strip())
    assert found
    name = exactly(found[1], (*RATED, *UNRATED), "quality")
    if (name in RATED) != bool(found[2]):
        mend = f'needs a rating, like "{name} 1"' if name in RATED else f'has no rating: write "{name}"'
        raise Refusal("bad-quality", f"{name} {mend}.")
    return name, int(found[2] or 1)


def read_qualities(texts: tuple[str, ...]) -> dict[str, int]:
    """Each text may list several, with commas."""
    return dict(read_quality(part) for text in texts for part in text.split(",") if part.strip())


def _qualities(text: str) -> str:
    read_qualities((text,))
    return text


QUALITY_CHOICES = (*UNRATED, *(f"{name} 1" for name in RATED))
Quality = Annotated[str, Check(_qualities, choices=QUALITY_CHOICES)]
