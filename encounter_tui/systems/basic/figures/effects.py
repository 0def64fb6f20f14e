"""Laying a lasting effect on someone, and the spells that are still at work in a scene."""

from encounter_tui.engine import conditions
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.edges.events import Event
from encounter_tui.engine.state import Condition, Part
from encounter_tui.engine.step import Step
from encounter_tui.systems.basic.figures.characters import Character, Influence


class Touched(Event):
    """The bearer's weapon has struck another."""

    bearer: Character
    other: Character


class Area(Record):
    influence: Influence
    points: int
    rounds: int | None
    """Left, this one included."""
    enemies_only: bool = False


class Areas(Part, tag="basic-areas"):
    areas: dict[str, Area] = {}
    """By the name of the spell, numbered from the second that is at work."""

    def veiled(self) -> "Areas":
        return self


def lay(step: Step, who: Character, influence: Influence, *, points: int = 1, rounds: int | None = None) -> None:
    """Gives the condition, and the rules behind it. `rounds` stands in for the effect's own."""
    effect = influence.effect
    had = next((old.effect for old, _ in step.fresh(who).under() if old.effect.name == effect.name), None)
    if had and (had.kills_in or (had.virulence or 0) > (effect.virulence or 0)):
        return  # a second dose neither starts the count again nor weakens the first
    rounds = rounds or effect.rounds
    # The count to death is a rating, since a condition that runs for rounds would end with the scene.
    rating = effect.kills_in or (points if effect.per_point else None)
    until = Condition(name=effect.name, rating=rating, until="rounds" if rounds else "cleared", rounds=rounds or 0)
    conditions.give(step, who, until)
    step.update(who, influences={**step.fresh(who).influences, effect.name: influence})


def fill(step: Step, area: Area, inside: list[Character]) -> None:
    """Makes these the ones who are in an area, and no others."""
    name, ids = area.influence.effect.name, {who.id for who in inside}
    for who in step.state.present():
        if isinstance(who, Character) and who.id not in ids and is_inside(who, area):
            conditions.lift(step, who, name)
    for who in inside:
        if not is_inside(who, area):
            lay(step, who, area.influence, points=area.points, rounds=area.rounds)


def wards(who: Character) -> dict[str, Influence]:
    """Those that someone bears, by the names that `touch` takes."""
    return {f"{who.name}'s {each.source}": each for each, _ in who.under() if each.effect.ward}


def is_inside(who: Character, area: Area) -> bool:
    return any(influence == area.influence for influence, _ in who.under())
