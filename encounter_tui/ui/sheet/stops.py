"""Where the cursor can be on a sheet, in the order in which it goes by itself."""

from dataclasses import dataclass

from encounter_tui.engine.names import begins, fold
from encounter_tui.engine.views.paper import Box, Listing, Paper, Row


@dataclass(frozen=True, eq=False)
class Stop:
    """A box of a row, a list, or with neither the name."""

    label: str
    part: int
    """Tab goes to the next."""
    row: Row | None = None
    box: Box | None = None
    listing: Listing | None = None

    @property
    def aside(self) -> bool:
        return bool(self.row and self.row.aside)

    @property
    def begins_row(self) -> bool:
        return not self.row or self.box is self.row.boxes[0]


def stops_of(paper: Paper) -> list[Stop]:
    rows = [row for column in paper.columns for row in column]
    parts = [[row for row in rows if row.captions], [row for row in rows if not row.captions], *paper.lines]
    return [
        Stop("Name", 0),
        *(Stop(row.label, at, row, box) for at, part in enumerate(parts, 1) for row in part for box in row.boxes),
        *(Stop(each.label, at, listing=each) for at, each in enumerate(paper.listings, len(parts) + 1)),
    ]


def sought(stops: list[Stop], letters: str) -> Stop | None:
    """The first whose name, or else any word of it, begins so."""
    named = [stop for stop in stops if stop.begins_row and fold(letters)]
    first = (stop for stop in named if fold(stop.label).startswith(fold(letters)))
    return next(first, None) or next((stop for stop in named if begins(stop.label, letters)), None)
