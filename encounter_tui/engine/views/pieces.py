"""Plain data for a screen to draw. It names no game."""

from typing import Literal

from encounter_tui.engine.base.records import Record

Tone = Literal["plain", "dim", "strong", "hero", "foe", "good", "warn", "bad", "secret"]


class Gauge(Record):
    """A bar, or with no maximum a bare count. `value` is None where nobody has given it."""

    label: str
    value: int | None
    maximum: int | None
    rough: bool = False
    """Draw the bar without its numbers: they are rounded for players."""
    rising: bool = False
    """It fills towards a goal, so being low is no cause for alarm."""


class Lane(Record):
    """A piece on a line of places from 0 to `length`. Give it a row of its own."""

    at: int
    length: int
    start: str = ""
    """What lies at each end."""
    end: str = ""
    posts: tuple[int, ...] = ()
    """Places to mark, such as where each range begins."""


class Cell(Record):
    text: str = ""
    tone: Tone = "plain"
    gauge: Gauge | None = None
    lane: Lane | None = None


class Row(Record):
    """Cells that line up in columns with their pane's other rows. A lone cell spans them all, and wraps."""

    cells: tuple[Cell, ...]
    who: str | None = None
    """The id of the combatant whose sheet this row opens."""
    current: bool = False
    """Keep this row in view."""
    fold: str = ""
    """The id of the fold that this row opens, if it stands for several."""


class Fold(Record):
    """A run of a pane's rows, from `start` up to `stop`, with the fewer that are shown until it is opened."""

    id: str
    title: str
    start: int
    stop: int
    rows: tuple[Row, ...]


class Pane(Record):
    """Rows in columns. To be whole at 80x24, a row should fit in 32 cells."""

    title: str
    rows: tuple[Row, ...]
    header: tuple[str, ...] = ()
    folds: tuple[Fold, ...] = ()
    aside: bool = False
    """It gets little room until it is asked for. A game's aside is left out of a scene with no fight."""
    turnless: bool = False
    """It runs a scene with no turns, such as a chase. That is no fight until someone takes one."""


class Meter(Record):
    """A figure for the header, drawn as pips if it has a maximum."""

    label: str
    value: int
    maximum: int | None = None
    tone: Tone = "plain"


class Section(Record):
    """Part of a combatant's sheet."""

    title: str
    lines: tuple[tuple[str, str], ...]


class Token(Record):
    who: str
    name: str
    tone: Tone
    side: Tone = "plain"
    """The tone that it has while it stands."""
    out: bool = False
    current: bool = False
    hidden: bool = False
    facing: bool = False
    """It begins the second party of its group."""
    deck: str = ""
    """The name of a ship, on the first of those who are aboard it."""


class MapZone(Record):
    name: str
    adjacent: tuple[str, ...]
    marks: tuple[str, ...]
    groups: tuple[tuple[Token, ...], ...]
    """Each is one combatant, or two parties who are in each other's Reach."""
    spans: tuple[str, ...] = ()
    """How far off each adjacent zone is, such as `8"`, in a game that measures."""

    def span_to(self, name: str) -> str:
        return self.spans[self.adjacent.index(name)] if self.spans else ""


class Board(Record):
    """All that one seat sees at a glance. The first pane is Initiative, or with no fight, People."""

    title: str
    round: int
    turn: str | None
    meters: tuple[Meter, ...]
    panes: tuple[Pane, ...]
    zones: tuple[MapZone, ...]
    status: tuple[str, ...]
    """What the dialogue says while no action is open."""
    decided: bool = False
    """One side has nobody left standing."""
    scene: int = 1
    fight: bool = True
    """If not, the round is not shown."""
    goal: str = ""
    notes: Pane | None = None
    """What the file says of a scene with no fight."""


class Share(Record):
    """One row of a Split."""

    label: str
    word: str
    """What names it in the command, quoted if need be."""
    total: int
    figures: tuple[int, ...]
    """What is offered, one for each column."""
    who: str | None = None
    """The id of the combatant. A player gets only the rows of their own."""
    detail: str = ""
    tone: Tone = "plain"


class Split(Record):
    """A form on which several totals are each shared out. It is run as one command, and so is one undo.

    That is the choice's line, followed, if any figure was changed, by each row's word and figures.
    """

    title: str
    columns: tuple[str, ...]
    rows: tuple[Share, ...]
    within: bool = False
    """The last column is a part of the one before it, and not a further share of the total."""


class Tick(Record):
    label: str
    word: str
    """What it adds to the command, quoted if need be."""
    detail: str = ""
    ticked: bool = False


class Ticks(Record):
    """A form on which any number of things are ticked. It is run as one command: `stem`, then their words."""

    title: str
    stem: str
    ticks: tuple[Tick, ...]
    between: str = " "


def row(*cells: Cell | Gauge | str, tone: Tone = "plain", who: str | None = None, current: bool = False) -> Row:
    """A row from strings, gauges and cells."""
    made = (
        cell if isinstance(cell, Cell) else Cell(gauge=cell) if isinstance(cell, Gauge) else Cell(text=cell, tone=tone)
        for cell in cells
    )
    return Row(cells=tuple(made), who=who, current=current)
