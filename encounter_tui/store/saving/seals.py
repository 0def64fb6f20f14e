"""Checksums of each step and of where the game stands, and the check of a whole save.

A step's are the last key of its move, so they go when the step goes, whichever build drops it. The game's is for one
revision, so it lapses when an older build plays on. What has none is checked only for what no build could have written.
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
TALK = "talk"
"""The table of what the seats have said."""
_KEY = b',"seal":['
_SEAL = re.compile(rb"([0-9]{1,10}),([0-9]{1,10})(?:,([0-9]{1,10}))?\]\}")
_STRUCK = "SELECT count(*), total(number), total(struck_by) FROM steps {} WHERE struck_by IS NOT NULL"
Row = Sequence[Any]


def sealed(move: bytes, place: Row, seat: str, entries: Sequence[Row]) -> bytes:
    """`place` is the step's number, scene, action and batch. An entry is a kind, the GM's text and the players'."""
    told = _sum((*place[2:], seat), entries)
    return b"%b%b%d,%d,%d]}" % (move[:-1], _KEY, crc32(move[:-1]), told, _sum(*place))


def _sum(*values: object) -> int:
    return crc32(msgspec.json.encode(values))


def _seal_of(move: bytes) -> tuple[bytes, re.Match[bytes] | None]:
    body, key, rest = move.rpartition(_KEY)
    return body, _SEAL.fullmatch(rest) if key else None


def intact(move: object, place: Row) -> bool:
    """Whether a step's command, and its place in the history, are as they were written."""
    number, _, *firsts = place
    if not (isinstance(move, bytes) and all(type(first) is int and 0 < first <= number for first in firsts)):
        return False
    body, seal = _seal_of(move)
    return not seal or (int(seal[1]) == crc32(body) and (not seal[3] or int(seal[3]) == _sum(*place)))


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def sound(body: object, crc: object) -> bool:
    return isinstance(body, bytes) and crc32(body) == crc


def talk_holds(db: sqlite3.Connection) -> bool:
    return not has_table(db, TALK) or all(sound(*row) for row in db.execute(f"SELECT body, crc FROM {TALK}"))


def _standing(db: sqlite3.Connection) -> Row | None:
    """All that says which state is the present one, and which steps led to it."""
    query = (
        f"SELECT revision, head, at, source, system, title, round, struck.* FROM game, checkpoint, ({_STRUCK}) struck"
    )
    found: Row | None = db.execute(query.format("INDEXED BY struck")).fetchone()
    return found


def seal_game(db: sqlite3.Connection) -> None:
    """In a table that a save need not have."""
    standing = _standing(db)
    assert standing
    db.execute("CREATE TABLE IF NOT EXISTS seal (revision INTEGER, crc INTEGER)")
    db.execute("INSERT OR REPLACE INTO seal (rowid, revision, crc) VALUES (1, ?, ?)", (standing[0], _sum(*standing)))


def game_holds(db: sqlite3.Connection) -> bool:
    standing = _standing(db)
    if not standing or tuple(map(type, standing[:7])) != (int, int, int, str, str, str, int):
        return False
    seal = db.execute("SELECT revision, crc FROM seal").fetchone() if has_table(db, "seal") else None
    return not seal or seal[1] == _sum(*standing) or (type(seal[0]) is int and seal[0] < standing[0])


def steps_hold(db: sqlite3.Connection) -> bool:
    """Whether none is missing, and the struck ones are those that their index lists. It reads every step."""
    query = "SELECT count(*), min(number), max(number), (SELECT head FROM game) FROM steps"
    count, first, last, head = db.execute(query).fetchone()
    rows, index = (db.execute(_STRUCK.format(how)).fetchone() for how in ("NOT INDEXED", "INDEXED BY struck"))
    return (first, last) == (1, count) and head in range(1, count + 1) and rows == index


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
        return type(step[2]) is str and int(seal[2]) == _sum(step, entries)
    texts = (text for _, *both in entries for text in both if text is not None)
    return all(entry[0] in KINDS for entry in entries) and all(type(text) is str for text in (step[2], *texts))


def seed_if_sound(db: sqlite3.Connection) -> int | None:
    """The game's seed, if every state of the save can be reached. It reads the whole file."""
    try:
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return None
        if not (game_holds(db) and steps_hold(db)):
            return None
        at, state, crc = db.execute("SELECT at, state, crc FROM checkpoint").fetchone()
        rows = db.execute("SELECT patch, crc, move, number, scene, action, batch FROM steps")
        steps = [crc32(patch) == kept and intact(move, place) for patch, kept, move, *place in rows]
        if crc32(state) == crc and all(steps) and at <= len(steps):
            return int(msgspec.json.decode(state).get("seed", 0))
    except (sqlite3.Error, TypeError, ValueError):
        pass
    return None
