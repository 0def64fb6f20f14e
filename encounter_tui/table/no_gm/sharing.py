"""Who plays which hero when there is no GM."""

from collections.abc import Iterable

from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.core.waiving import Waived
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.state import State


def shared_out(state: State, connected: Iterable[Seat]) -> list[Seat]:
    """The seats, in their order, as they now play. With no GM, one that would be the GM's is a host.

    A host plays every hero whom no player who is there plays. With no host, the first player does.
    """
    seats = list(connected)
    if not no_gm(state):
        return seats
    absent = set(state.part(Waived).absent)
    there = [seat for seat in seats if seat.role == "player" and not seat.heroes(state) & absent]
    played = {id for seat in there for id in seat.heroes(state)}
    rest = (who for who in state.present() if who.hero and played.isdisjoint(who.voices()))
    names = tuple(who.name for who in rest)
    heir = min((seat for seat in seats if seat.gm), key=_name, default=None) or min(there, key=_name, default=None)
    hosts = (seat.but(role="player", host=True) if seat.gm else seat for seat in seats)
    return [new.but(plays=(*old.plays, *names)) if old == heir else new for old, new in zip(seats, hosts, strict=True)]


def _name(seat: Seat) -> str:
    return seat.name.casefold()
