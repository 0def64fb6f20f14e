"""What a player has missed since they left."""

from contextlib import closing, suppress
from pathlib import Path

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.names import fold
from encounter_tui.store.save import Entry, Save
from encounter_tui.table.talk import woven

_LEAVINGS = "leavings"


class Leaving(Record):
    name: str
    revision: int
    """The save's. A step's number would not do, since an undo gives it to another."""
    heard: int
    """How many lines of talk the seat could read by then."""


def leave(save: Save, seat: Seat) -> None:
    """Notes how far a player has seen. A save that cannot be written does not keep them from going."""
    if seat.role == "player":
        with suppress(Refusal):
            left = Leaving(name=seat.name, revision=save.revision, heard=len(woven(save, [], seat)))
            with save.writing():
                save.set_down(_LEAVINGS, left)


def cut_off(game: Path, seat: Seat) -> None:
    """Notes it for a seat that was killed, and so could not."""
    with suppress(Refusal), closing(Save.open(game)) as save:
        leave(save, seat)


def missed(save: Save, seat: Seat) -> list[Entry]:
    """As the players may read it, with this seat's whispers. One who has never left has missed nothing."""
    every = filter(None, save.read_back(_LEAVINGS, Leaving))
    if not (left := next((each for each in every if fold(each.name) == fold(seat.name)), None)):
        return []
    steps = [step for step, stamp in save.stamps() if stamp.revision >= left.revision]
    entries = save.entries(gm=False, since=min(steps)) if steps else []
    return woven(save, entries, seat)[left.heard :]
