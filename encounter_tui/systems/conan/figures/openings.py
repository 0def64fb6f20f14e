"""Openings: abilities that something has just made possible, and which stay on offer until the next action."""

from typing import Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step


class Opening(Record):
    who: str
    """The bearer."""
    ability: str
    row: int
    served: str
    """The bearer, or an ally."""
    other: str | None = None
    weapon: str = ""
    """For a free attack, if not the first melee weapon in hand."""
    times: int = 1
    vigor: int = 0
    """What Fatigue took off the present Vigor, which comes back with it."""
    paid: bool = False
    """It was taken during the test, and only its free attack is left."""


class Openings(Part, tag="conan.openings"):
    open: tuple[Opening, ...] = ()

    def veiled(self) -> Self:
        # A foe's abilities are blank for players, so its openings lead nowhere.
        return self


def now(state: State) -> tuple[Opening, ...]:
    return state.part(Openings).open


def add(step: Step, opening: Opening) -> None:
    others = (each for each in now(step.state) if (each.who, each.ability) != (opening.who, opening.ability))
    step.put(Openings(open=(*others, opening)))


def drop(step: Step, *gone: Opening) -> None:
    step.put(Openings(open=tuple(each for each in now(step.state) if each not in gone)))


def lapse(step: Step) -> None:
    if now(step.state):
        step.put(Openings())
