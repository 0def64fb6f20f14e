"""The seats file: which key takes which seat."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import tomli_w

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Check, Conformer
from encounter_tui.engine.edges.seats import Role, Seat
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.specs import Label
from encounter_tui.ssh import keys
from encounter_tui.store.text import toml
from encounter_tui.store.writing import write_text

# A seat's table runs from its heading to its last key. Comments after that belong to the next.
_TABLE = re.compile(r"^[ \t]*\[\[ *seats *\]\].*(?:(?:\n[ \t]*(?:#.*)?)*\n[ \t]*[^\s\[#].*)*\n?", re.I | re.M)


class Booking(Record):
    name: Label
    role: Role
    plays: tuple[Label, ...] = ()
    key: tuple[Annotated[str, Check(keys.checked)], ...]

    @property
    def seat(self) -> Seat:
        return Seat(name=self.name, role=self.role, plays=self.plays, remote=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.seat.part})"

    def as_toml(self) -> str:
        plays = {"plays": self.plays} if self.plays else {}
        key = self.key[0] if len(self.key) == 1 else self.key
        return "[[seats]]\n" + tomli_w.dumps({"name": self.name, "role": self.role, **plays, "key": key})


class _File(Record):
    seats: tuple[Booking, ...] = ()


def read(path: Path) -> tuple[Booking, ...]:
    """The seats, or a BadFile with every problem."""
    document, conformer = toml.read(path), Conformer()
    bookings = (conformer.record(document.tables, _File) or _File()).seats
    for at, booking in enumerate(bookings):
        if found := clash(booking, bookings[:at]):
            conformer.problem(("seats", at, found[0]), found[1])
    if conformer.problems:
        raise document.refusal(conformer.problems)
    return bookings


def clash(booking: Booking, others: Sequence[Booking]) -> tuple[str, str] | None:
    """The field that is wrong with a seat, and why."""
    if booking.plays and booking.role == "spectator":
        return "plays", f'{booking.name} is a spectator, who plays nobody. Make the role "player".'
    if not booking.key:
        return "key", f"{booking.name} has no key. Give one."
    for other in others:
        if fold(other.name) == fold(booking.name):
            return "name", f'There is a seat named "{other.name}" already. Choose another name, or change that seat.'
        if _blobs(other) & _blobs(booking):
            return "key", f"This key is {other.name}'s already. The key alone decides the seat, so each needs its own."
    return None


def _blobs(booking: Booking) -> set[bytes]:
    return {keys.public_key(key).public_data for key in booking.key}


def by_key(bookings: Sequence[Booking]) -> dict[bytes, Seat]:
    return {blob: booking.seat for booking in bookings for blob in _blobs(booking)}


def index(bookings: Sequence[Booking], name: str) -> int:
    names = [booking.name for booking in bookings]
    return names.index(exactly(name, names, "seat"))


def put(path: Path, bookings: Sequence[Booking], at: int, new: Booking | None) -> None:
    """Replaces or removes one of the file's `bookings`, or adds one at their end. The GM's comments stay."""
    wanted = (*bookings[:at], *([new] if new else []), *bookings[at + 1 :])
    text, table = toml.read_text(path) if path.exists() else "", new.as_toml() if new else ""
    if found := list(_TABLE.finditer(text))[at : at + 1]:
        text = text[: found[0].start()] + table + text[found[0].end() :]
    else:
        text = f"{text}\n\n{table}"
    if not _holds(text, wanted):  # as when the seats are written inline
        text = "\n".join(booking.as_toml() for booking in wanted)
    write_text(path, re.sub(r"\n{3,}", "\n\n", text).strip() + "\n", overwrite=True)


def _holds(text: str, wanted: tuple[Booking, ...]) -> bool:
    with suppress(toml.BadFile):
        return Conformer().record(toml.parse(text, "").tables, _File) == _File(seats=wanted)
    return False
