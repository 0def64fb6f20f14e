"""Checksums of a step's command and transcript, and the check of a whole save.

They are the last key of the step's move, so they go when the step goes, whichever build drops it. A step that an
older build wrote has none, and is checked only for what no build could have written.
"""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args
from zlib import crc32

import msgspec

from encounter_tui.engine.step import Kind

KINDS = get_args(Kind)
_KEY = b',"seal":['
_SEAL = re.compile(rb"([0-9]{1,10}),([0-9]{1,10})\]\}")
Row = Sequence[Any]


def sealed(move: bytes, step: Row, entries: Sequence[Row]) -> bytes:
    """`step` is its action, batch and seat's name; each entry is a kind, the GM's text and the players'."""
    return b"%b%b%d,%d]}" % (move[:-1], _KEY, crc32(move[:-1]), _sum(step, entries))


def _sum(step: Row, entries: Sequence[Row]) -> int:
    return crc32(msgspec.json.encode((step, entries)))


def _seal_of(move: bytes) -> tuple[bytes, re.Match[bytes] | None]:
    body, key, rest = move.rpartition(_KEY)
    return body, _SEAL.fullmatch(rest) if key else None


def intact(move: object) -> bool:
    if not isinstance(move, bytes):
        return False
    body, seal = _seal_of(move)
    return not seal or int(seal[1]) == crc32(body)


@contextmanager
def leniently(db: sqlite3.Connection) -> Iterator[None]:
    """Text that is not UTF-8 is read as bytes, and not raised."""

    def text(raw: bytes) -> str | bytes:
        try:
            return raw.decode()
        except UnicodeDecodeError:
            return raw

    before, db.text_factory = db.text_factory, text
    try:
        yield
    finally:
        db.text_factory = before


def flawed(db: sqlite3.Connection, first: int, last: int) -> set[int]:
    """The steps in that range whose transcript is not as it was written."""
    if first > last:
        return set()
    told: dict[int, list[Row]] = {}
    with leniently(db):
        query = "SELECT step, kind, gm, players FROM entries WHERE step BETWEEN ? AND ? ORDER BY step, id"
        for number, *entry in db.execute(query, (first, last)):
            told.setdefault(number, []).append(entry)
        query = "SELECT number, move, action, batch, seat_name FROM steps WHERE number BETWEEN ? AND ?"
        steps = db.execute(query, (first, last))
        return {number for number, move, *step in steps if not _holds(move, step, told.get(number, []))}


def _holds(move: object, step: Row, entries: Sequence[Row]) -> bool:
    if isinstance(move, bytes) and (seal := _seal_of(move)[1]):
        return int(seal[2]) == _sum(step, entries)
    texts = (text for _, *both in entries for text in both if text is not None)
    return all(entry[0] in KINDS for entry in entries) and all(type(text) is str for text in (step[2], *texts))


def seed_if_sound(db: sqlite3.Connection) -> int | None:
    """The game's seed, if every state of the save can be reached. It reads the whole file."""
    try:
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return None
        (head,) = db.execute("SELECT head FROM game").fetchone()
        at, state, crc = db.execute("SELECT at, state, crc FROM checkpoint").fetchone()
        rows = enumerate(db.execute("SELECT number, patch, crc FROM steps ORDER BY number"), 1)
        steps = [place == number and crc32(patch) == kept for place, (number, patch, kept) in rows]
        if crc32(state) == crc and all(steps) and max(head, at) <= len(steps):
            return int(msgspec.json.decode(state).get("seed", 0))
    except (sqlite3.Error, TypeError, ValueError):
        pass
    return None
