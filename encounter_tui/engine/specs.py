"""The parts of an encounter file that are the same in every game."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from encounter_tui.engine import limits
from encounter_tui.engine.conform import Check
from encounter_tui.engine.dice import read_expression
from encounter_tui.engine.params import name_of
from encounter_tui.engine.records import Record
from encounter_tui.engine.shelf import Shelf
from encounter_tui.engine.state import Combatant, Side, Zone


def _expression(text: str) -> str:
    read_expression(text)
    return text.lower().replace(" ", "")


Label = Annotated[str, Check(name_of)]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
DiceCount = Annotated[int, Meta(ge=0, le=100)]
Expression = Annotated[str, Check(_expression)]


class StatBlock(Record):
    """A combatant as a file gives it. Each game adds its own stats."""

    name: Label
    source: str | None = field(default=None, name="from")
    count: Annotated[int, Meta(ge=0, le=limits.COMBATANTS)] = 1
    side: Side = "foes"
    zone: str | None = None
    hidden: bool = False
    rolls: Literal["app", "table"] = "app"
    morale: Count | None = None
    reaction: int | None = None
    conditions: tuple[Label, ...] = ()
    tags: tuple[Label, ...] = ()
    notes: tuple[str, ...] = ()

    def build(self, shelf: Shelf) -> Combatant:
        """A combatant with this game's stats, all looked up. The engine fills in the fields above."""
        raise NotImplementedError


class ZoneBlock(Record):
    name: Label
    adjacent: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def build(self) -> Zone:
        """A zone with this game's terrain. The engine fills in the fields above."""
        return Zone(name=self.name)


class Header(Record):
    title: Label = "Encounter"
    system: str = "conan"
    summary: str = ""
    intro: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    heroes: tuple[Label, ...] = ()
    options: dict[str, Any] = {}
