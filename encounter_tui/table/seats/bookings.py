"""The seats file: which key or code takes which seat, and in which group's games."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w

from encounter_tui import machine
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Conformer, conformed
from encounter_tui.engine.edges.seats import Role, Seat
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import Label
from encounter_tui.store import folders
from encounter_tui.store.text import toml
from encounter_tui.store.writing import write_text
from encounter_tui.table.seats import codes, keys

Proof = bytes | str
"""What a visitor has been shown to hold: a key, by its public data, or a code, by its hash."""

# A seat's table runs from its heading to its last key. Comments after that belong to the next.
_TABLE = re.compile(r"^[ \t]*\[\[ *seats *\]\].*(?:(?:\n[ \t]*(?:#.*)?)*\n[ \t]*[^\s\[#].*)*\n?", re.I | re.M)


class Booking(Record):
    name: Label
    """Their name at the table."""
    role: Role
    """Whether they are a GM, a player or a spectator."""
    plays: tuple[Label, ...] = ()
    """A player's heroes, each by name or by a word that only that name has."""
    key: tuple[Annotated[str, Check(keys.checked)], ...] = ()
    """Public keys that open the seat over SSH, one for each device."""
    code_hash: Annotated[str, Check(codes.checked_hash)] = ""
    """The hash of an invitation's code."""
    group: str = ""
    """With none, the seat is in every game that is served with its file."""

    @property
    def seat(self) -> Seat:
        return Seat(name=self.name, role=self.role, plays=self.plays, remote=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.seat.part})"

    def proofs(self) -> set[Proof]:
        return {*(keys.public_key(key).public_data for key in self.key), *filter(None, [self.code_hash])}

    def fields(self) -> dict[str, object]:
        """Those that a file need give."""
        given = {name: value for name, value in msgspec.structs.asdict(self).items() if value}
        return {**given, "key": self.key[0]} if len(self.key) == 1 else given

    def as_toml(self) -> str:
        return "[[seats]]\n" + tomli_w.dumps(self.fields())


class _File(Record):
    seats: tuple[Booking, ...] = ()


def usual() -> Path:
    """The file that all of a GM's groups share."""
    folders.config().mkdir(parents=True, exist_ok=True)
    if not (path := _usual()).exists():
        path.touch()
    return path


def _usual() -> Path:
    return folders.config() / "seats.toml"


# Reading


def read(path: Path) -> tuple[Booking, ...]:
    """The seats, or a BadFile with every problem."""
    document, conformer = toml.read(path), Conformer()
    bookings = (conformer.record(document.tables, _File) or _File()).seats
    for at, booking in enumerate(() if conformer.problems else bookings):
        if found := _clash(booking, bookings[:at]):
            conformer.problem(("seats", at, found[0]), found[1])
    if conformer.problems:
        raise document.refusal(conformer.problems)
    return bookings


def _clash(booking: Booking, others: Sequence[Booking]) -> tuple[str, str] | None:
    """The field that is wrong with a seat, and why."""
    if booking.plays and booking.role == "spectator":
        return "plays", f'{booking.name} is a spectator, who plays nobody. Make the role "player".'
    if not (proofs := booking.proofs()):
        return "key", f"{booking.name} has no key and no code. Give a key, or take the seat out and invite them."
    for other in admitted(others, [booking.group]) if booking.group else others:
        if fold(other.name) == fold(booking.name):
            return "name", f'There is a seat named "{other.name}" already. Choose another name, or change that seat.'
        if shared := other.proofs() & proofs:
            field, what = ("code_hash", "code") if booking.code_hash in shared else ("key", "key")
            return field, f"This {what} is {other.name}'s already. It alone decides the seat, so each needs its own."
    return None


def admitted(bookings: Sequence[Booking], groups: Sequence[str]) -> tuple[Booking, ...]:
    return tuple(booking for booking in bookings if booking.group in ("", *groups))


def waits(path: Path, booking: Booking) -> bool:
    """Whether this is an invitation to whichever game is hosted next."""
    return not (booking.group or booking.key) and path.resolve() == _usual().resolve()


def claimed(path: Path, groups: Sequence[str]) -> tuple[Booking, ...]:
    """The seats of a game that is being hosted, which takes any invitations that wait."""
    with _locked(path):
        bookings = read(path)
        for at, booking in enumerate(bookings):
            if waits(path, booking):
                bookings = _put(path, bookings, at, booking.but(group=groups[0]))
    return admitted(bookings, groups)


def by_proof(bookings: Sequence[Booking]) -> dict[Proof, Seat]:
    return {proof: booking.seat for booking in bookings for proof in booking.proofs()}


# Writing


def book(path: Path, old: Booking | None, **fields: object) -> Booking:
    """Changes these fields of a seat, or with no seat, adds one. An empty field is taken out."""
    with _locked(path):
        bookings = read(path) if old or path.exists() else ()
        at = _index(bookings, old) if old else len(bookings)
        fields = {**(bookings[at].fields() if old else {}), **fields}
        new = conformed({name: value for name, value in fields.items() if value or name == "name"}, Booking)
        if clash := _clash(new, [*bookings[:at], *bookings[at + 1 :]]):
            raise Refusal("bad-seat", clash[1])
        _put(path, bookings, at, new)
    return new


def invite(path: Path, old: Booking | None, **fields: object) -> tuple[Booking, str]:
    """As `book`, with a new code in place of any other. The code is given back, and kept nowhere."""
    code = codes.new()
    return book(path, old, **fields, code_hash=codes.hashed(code)), code


def withdraw(path: Path, old: Booking) -> str:
    """Takes a seat's code away, and says so. A seat that has no key goes with it."""
    if not old.code_hash:
        raise Refusal("bad-seat", f"{old.name} has no code, only a key. Remove the seat instead.")
    if old.key:
        book(path, old, code_hash="")
        return f"Withdrew the code of {old}, whose key still works."
    remove(path, old)
    return f"Withdrew the code of {old}, and removed the seat."


def remove(path: Path, old: Booking) -> None:
    with _locked(path):
        _put(path, bookings := read(path), _index(bookings, old), None)


def _index(bookings: Sequence[Booking], old: Booking) -> int:
    for at, booking in enumerate(bookings):
        if booking.name == old.name and old.group in ("", booking.group):  # a server may just have claimed it
            return at
    raise Refusal("bad-seat", f"The seat {old.name} has just been removed, so nothing changed.")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """So that no change undoes another. The lock is on the folder, since each change replaces the file."""
    with ExitStack() as held:
        with suppress(OSError):  # not every file system has locks
            held.enter_context(machine.folder_locked(path.resolve().parent))
        yield


def _put(path: Path, bookings: Sequence[Booking], at: int, new: Booking | None) -> tuple[Booking, ...]:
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
    return wanted


def _holds(text: str, wanted: tuple[Booking, ...]) -> bool:
    with suppress(toml.BadFile):
        return Conformer().record(toml.parse(text, "").tables, _File) == _File(seats=wanted)
    return False
