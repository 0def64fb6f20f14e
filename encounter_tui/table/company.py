"""Who is at a save just now.

Each seat keeps a card locked in a folder beside the save. The lock goes with the process, however that ends.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

import msgspec

from encounter_tui import machine
from encounter_tui.engine.edges.seats import Seat

_CARD = re.compile("[1-9][0-9]{0,8}(-[0-9]+)?")
"""A process, and for one of its guests, a number."""
_CARD_BYTES = 65536
_guests = count(1)


@lru_cache(maxsize=16)
def _folder(save: Path) -> Path:
    """Each command asks several times, and following the path costs more than reading the cards."""
    save = save.resolve()
    return save.with_name(f".{save.name[:80]}.seats")


@contextmanager
def seated(save: Path, who: Seat | str, *, guest: bool = False) -> Iterator[None]:
    """Counts this process as present, or one `guest` of the many that it may have. A bare name only watches.

    Where the folder cannot be written, it plays on unlisted.
    """
    folder, name = _folder(save), f"{os.getpid()}-{next(_guests)}" if guest else str(os.getpid())
    card, said = folder / name, msgspec.json.encode(_watcher(who) if isinstance(who, str) else who)
    with ExitStack() as held:
        # A second try, since the last to leave takes the folder away.
        for _ in range(2):
            with suppress(OSError):
                folder.mkdir(exist_ok=True)
                held.enter_context(machine.holding(card, said))
                break
        try:
            yield
        finally:
            with suppress(OSError):
                held.close()
                card.unlink(missing_ok=True)
                _cards(save)
                folder.rmdir()


def seats(save: Path) -> list[Seat]:
    """Every seat that is connected, each once, this process's among them. The GM at the machine has no name."""
    return sorted(dict.fromkeys(_cards(save).values()), key=lambda seat: seat.name.casefold())


def present(save: Path) -> list[str]:
    """The names of the other seats, each once."""
    names = {seat.name for card, seat in _cards(save).items() if card != str(os.getpid())}
    return sorted(filter(None, names), key=str.casefold)


def beside(own: Seat, connected: Iterable[Seat]) -> list[str]:
    """The others, as a player is told of them. The GM comes first."""
    others = sorted((seat for seat in connected if seat.name != own.name), key=lambda seat: not seat.gm)
    return [(f"{seat.name} (GM)" if seat.name else "GM") if seat.gm else seat.called for seat in others]


def ring(save: Path) -> None:
    """Has the other processes look now, and not at their next poll."""
    for process in {int(card.partition("-")[0]) for card in _cards(save)} - {os.getpid()}:
        with suppress(OSError):
            machine.ring(process)


def _cards(save: Path) -> dict[str, Seat]:
    """Seats by their cards' names. It clears away the cards of those that were killed."""
    found = {}
    try:
        cards = [card for card in _folder(save).iterdir() if _CARD.fullmatch(card.name)]
    except OSError:
        return {}
    for card in cards:
        with suppress(OSError):
            if (said := machine.read_held(card, _CARD_BYTES)) is not None:
                found[card.name] = _seat_on(said)
    return found


def _seat_on(card: bytes) -> Seat:
    try:
        return msgspec.json.decode(card, type=Seat)
    except ValueError:  # an earlier build's, which has only a name
        return _watcher(card.decode(errors="replace"))


def _watcher(name: str) -> Seat:
    return Seat(name=name, role="spectator")
