"""Records outside the game's history, each with a checksum, in tables that a save need not have."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar
from zlib import crc32

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.store.saving import seals
from encounter_tui.store.saving.file import SaveFile

R = TypeVar("R", bound=Record)


class Margins(SaveFile):
    def set_down(self, table: str, record: Record) -> None:
        """The caller holds the write lock."""
        body = msgspec.json.encode(record)
        self._db.execute(f"CREATE TABLE IF NOT EXISTS {table} (body BLOB, crc INTEGER)")
        self._db.execute(f"INSERT INTO {table} VALUES (?, ?)", (body, crc32(body)))
        self._count_talk()

    def read_back(self, table: str, kind: type[R]) -> Iterator[R | None]:
        """The latest first. None is one that is damaged."""
        with self._transaction("BEGIN"), seals.leniently(self._db):
            query = f"SELECT body, crc FROM {table} ORDER BY rowid DESC"
            rows = self._db.execute(query).fetchall() if seals.has_table(self._db, table) else []
        for body, crc in rows:
            if not seals.sound(body, crc):
                yield None
                continue
            with suppress(msgspec.ValidationError):  # a kind that a newer build wrote
                yield msgspec.json.decode(body, type=kind)

    def _count_talk(self) -> None:
        kept = seals.has_table(self._db, seals.TALK)
        self.talked = self._db.execute(f"SELECT count(*) FROM {seals.TALK}").fetchone()[0] if kept else 0
