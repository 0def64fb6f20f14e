"""Bringing a save from one format to the next, with all of its history.

To change the format, raise `FORMAT` in save.py, and add a `Migration` to `MIGRATIONS` under the old number.
"""

import sqlite3
from collections.abc import Callable
from typing import Any
from zlib import crc32

import msgspec

from encounter_tui.engine.base import patches
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import Plain
from encounter_tui.store.states import States, scenes_in


class Migration(Value):
    state: Callable[[Plain], None]
    """Changes one state in place. It is given that of every step, undone or not, and of each scene of a campaign.

    If it moves a field, it must also mend the paths in `ledgers`, which `cancel` follows.
    """
    sql: tuple[str, ...] = ()
    """Statements for the tables themselves, which run first."""


MIGRATIONS: dict[int, Migration] = {}
"""By the format that each starts from."""

Unpack = Callable[[bytes, int], Any]
"""Reads a blob, given its checksum."""


def migrate(db: sqlite3.Connection, name: object, goal: int, unpack: Unpack) -> None:
    """Rewrites the save as format `goal`. The caller holds the write lock, and rolls back if this raises."""
    start = db.execute("PRAGMA user_version").fetchone()[0]
    try:
        for old in range(start, goal):
            # Every state must be readable at the end, or an undo would find out too late.
            _rewrite(db, MIGRATIONS[old], unpack, States().of if old + 1 == goal else lambda _: None)
            db.execute(f"PRAGMA user_version = {old + 1}")
    except Exception as error:
        if isinstance(error, Refusal) or getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR":
            raise  # the file or the disk is at fault, and the save has words for that
        raise Refusal(
            "cannot-migrate",
            f"{name} could not be brought from format {start} to {goal} ({error!r})."
            " It was left untouched, so the encounter that wrote it still opens it.",
        ) from None


def _rewrite(db: sqlite3.Connection, migration: Migration, unpack: Unpack, check: Callable[[Plain], object]) -> None:
    for statement in migration.sql:
        db.execute(statement)
    at, *checkpoint = db.execute("SELECT at, state, crc FROM checkpoint").fetchone()
    steps = {number: unpack(*row) for number, *row in db.execute("SELECT number, patch, crc FROM steps")}
    old = unpack(*checkpoint)
    for number in range(at, 0, -1):
        old = patches.apply(old, patches.reverse(steps[number]))
    new = _changed(old, migration)
    for number in range(len(steps) + 1):
        if number:
            old = patches.apply(old, steps[number])
            before, new = new, _changed(old, migration)
            patch = _packed(patches.diff(before, new))
            db.execute("UPDATE steps SET patch = ?, crc = ? WHERE number = ?", (*patch, number))
        check(new)
        if number == at:
            db.execute("UPDATE checkpoint SET state = ?, crc = ?", _packed(new))
    db.execute("UPDATE game SET revision = revision + 1")


def _changed(old: Plain, migration: Migration) -> Plain:
    new = _copy(old)  # states share whatever a step left alone
    for scene in scenes_in(new):
        scene["laid_out"] = msgspec.json.encode(_changed(msgspec.json.decode(scene["laid_out"]), migration)).decode()
    migration.state(new)
    return _copy(new)  # as it will be when read again


def _copy(plain: Plain) -> Plain:
    copy: Plain = msgspec.json.decode(msgspec.json.encode(plain))
    return copy


def _packed(data: object) -> tuple[bytes, int]:
    blob = msgspec.json.encode(data)
    return blob, crc32(blob)
