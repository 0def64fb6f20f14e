"""What the rows of a save hold."""

import re
from pathlib import Path

from encounter_tui.engine.base.records import Record, Value
from encounter_tui.engine.dice.faces import Roll
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.step import Kind

OPENING = 1
"""The step that lays out the first scene."""
STANDS = "number <= :head AND (struck_by IS NULL OR struck_by > :head)"
"""In SQL: a step that has been neither undone nor corrected."""


class Edition(Record):
    """A game's files as they once stood."""

    files: dict[str, str]
    """A digest of each, by its path."""
    laid_out: str
    """The scene that they made, as JSON."""


class Stamp(Record):
    """When something was done."""

    at: int
    """In seconds since 1970."""
    session: int
    revision: int
    """The save's, just before. It orders steps and talk, whatever the clock does."""


class Move(Record):
    """What was asked for in a step."""

    command: str
    seat: Seat = GM
    dice: tuple[Roll, ...] | None = None
    """The app's rolls. None if no dice fell at all, typed or rolled."""
    edition: Edition | None = None
    """The files, if this step read them."""
    read: dict[str, str] | None = None
    """What it looked up on the shelf, each with the mark under which the save keeps that."""
    stamp: Stamp | None = None
    """The save fills this in."""


class Saved(Value):
    number: int
    action: int
    """The number of the step that began this one's action."""
    batch: int
    """Steps of one batch, such as a correction, are undone as one."""
    move: Move


class Entry(Value):
    """A line of the transcript."""

    step: int
    action: int
    kind: Kind
    text: str
    seat: str = ""

    @property
    def credit(self) -> str:
        """The seat to show beside it. A seat often has its hero's name, which a line of play has said already."""
        of_play = self.seat and self.kind in ("turn", "action", "dice", "result")
        return "" if of_play and re.match(rf"(Dice typed by )?{re.escape(self.seat)}\b", self.text) else self.seat


class Summary(Value):
    path: Path
    source: str
    system: str
    title: str
    round: int
    campaign: str = ""
    scene: int = 1
    opening: str = ""
    """The title under which the game began."""

    @property
    def name(self) -> str:
        """A later scene's title, such as `Scene 2`, does not say which game it is."""
        game = self.campaign or (self.opening if self.scene > 1 and self.opening != self.title else "")
        return f"{game}: {self.title}" if game else self.title
