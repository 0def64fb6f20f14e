"""Finding a seat by what the command line gives."""

from contextlib import closing
from pathlib import Path

import click

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold, nearest
from encounter_tui.engine.text import listed
from encounter_tui.store import parties
from encounter_tui.table.opening import open_game
from encounter_tui.table.seats import bookings, groups
from encounter_tui.table.seats.bookings import Booking


class Seats:
    """The seats that --seats, --game and --party point to."""

    def __init__(self, seats: Path | None, game: str | None = None, party: str | None = None) -> None:
        if game and party:
            raise click.UsageError("Give --game or --party, not both.")
        self.path = seats or bookings.usual()
        self.groups: tuple[str, ...] = (groups.of_party(parties.find(party, Path())),) if party else ()
        if game:
            with closing(open_game(game)) as save:
                self.groups = groups.at(save)
        self.group = {"group": self.groups[0]} if self.groups else {}

    def all(self) -> tuple[Booking, ...]:
        found = bookings.read(self.path)
        return bookings.admitted(found, self.groups) if self.groups else found

    def find(self, name: str) -> Booking | None:
        found = [each for each in self.all() if fold(each.name) == fold(name)] if self.path.exists() else []
        if len(found) > 1 and not self.groups:
            whose = listed(groups.named(each.group) for each in found)
            raise Refusal("ambiguous", f"There is a seat {name} in {whose}. Give --game or --party.")
        return found[0] if found else None

    def named(self, name: str) -> Booking:
        if found := self.find(name):
            return found
        raise Refusal("unknown-name", f'There is no seat "{name}". {nearest(name, (each.name for each in self.all()))}')

    def where(self, booking: Booking) -> str:
        if bookings.waits(self.path, booking):
            return ", for the game that is being hosted, or else the next"
        return f", for {groups.named(booking.group)}" if booking.group else ""
