"""One game's seats, and the codes that were made at this sitting, which only memory holds."""

from collections.abc import Sequence
from itertools import count

from encounter_tui.engine.base import limits
from encounter_tui.engine.edges.seats import heroes_named
from encounter_tui.engine.names import fold, match_name
from encounter_tui.table.seats import bookings, groups
from encounter_tui.table.seats.bookings import Booking
from encounter_tui.table.table import Table


class Guests:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.path = bookings.usual()
        self.groups = groups.at(table.save)
        self.codes: dict[str, str] = {}
        """By their hashes."""

    def all(self) -> tuple[Booking, ...]:
        return bookings.admitted(bookings.read(self.path), self.groups)

    def named(self, name: str) -> Booking | None:
        return next((each for each in self.all() if fold(each.name) == fold(name)), None)

    def elsewhere(self) -> dict[str, list[Booking]]:
        """The seats of the GM's other groups, the latest first."""
        found: dict[str, list[Booking]] = {}
        for each in bookings.read(self.path):
            if each.group not in ("", *self.groups):
                found.setdefault(each.group, []).append(each)
        return dict(reversed(found.items()))

    def heroes(self) -> dict[str, list[Booking]]:
        """Each with the seats that play them."""
        state, seats = self._table.state, self.all()
        played = [(each, each.seat.heroes(state)) for each in seats]
        return {who.name: [each for each, ids in played if who.id in ids] for who in state.present() if who.hero}

    def unplayed(self) -> list[str]:
        """A ship with a hero aboard is left out, as is a beast with a master: their players act for them."""
        people = {who.name for who in self._table.state.present() if list(who.voices()) == [who.id]}
        return [hero for hero, players in self.heroes().items() if not players and hero in people]

    def heroes_in(self, typed: str) -> list[str]:
        """Names with commas between them, or one that has a comma of its own."""
        heroes = self.heroes()
        whole = [hero for hero in heroes if fold(hero) == fold(typed)]
        parts = filter(None, map(str.strip, typed.split(",")))
        return whole or list(dict.fromkeys(match_name(part, heroes, "hero") for part in parts))

    def free_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted[: limits.NAME - 4]} {number}" for number in count(1))
        return next(name for name in names if not self.named(name))

    def invite(self, old: Booking | None, name: str = "", role: str = "", plays: Sequence[str] = ()) -> Booking:
        """With no role, a seat that is there already stays as it is, but for its code."""
        fields: dict[str, object] = {"role": role or "player", "plays": tuple(plays)} if role or not old else {}
        fields |= {} if old else {"name": name, "group": self.groups[0]}
        booking, code = bookings.invite(self.path, old, **fields)
        self.codes[booking.code_hash] = code
        for hero in plays:
            self._take(hero, but=booking)
        return booking

    def give(self, booking: Booking, hero: str) -> None:
        """From whoever had them."""
        bookings.book(self.path, booking, role="player", plays=(*booking.plays, hero))
        self._take(hero, but=booking)

    def take_back(self, booking: Booking, hero: str) -> None:
        state = self._table.state
        rest = [name for name in booking.plays if all(who.name != hero for who in heroes_named(state, name))]
        bookings.book(self.path, booking, plays=tuple(rest))

    def _take(self, hero: str, but: Booking) -> None:
        for other in self.heroes()[hero]:
            if other.name != but.name:
                self.take_back(other, hero)

    def adopt(self, booking: Booking) -> None:
        bookings.book(self.path, booking, group=self.groups[0])
