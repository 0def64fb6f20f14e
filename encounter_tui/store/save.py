"""A save: one SQLite file of facts. Opening it runs no rule.

Steps are numbered from 1, and `head` is the last that stands; those after it can be redone. The state at
`head` is the checkpoint with the patches between them applied, forwards or backwards.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from zlib import crc32

import msgspec

from encounter_tui.engine.base import patches
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import Plain
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Kind
from encounter_tui.engine.text import for_gm, for_players_transcript
from encounter_tui.store.migrations import migrate
from encounter_tui.store.rows import Edition, Entry, Move, Saved, Summary
from encounter_tui.store.states import Newer, States, campaign_in
from encounter_tui.store.writing import drafted, is_database

__all__ = ["Entry", "Move", "Save", "Saved", "Summary"]

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"ENCT")
CHECKPOINT_EVERY = 32
LOCK_WAIT_SECONDS = 10

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (head INTEGER, revision INTEGER, source TEXT, system TEXT, title TEXT, round INTEGER);
CREATE TABLE checkpoint (at INTEGER, state BLOB, crc INTEGER);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY, scene INTEGER, action INTEGER, batch INTEGER, struck_by INTEGER,
    seat_name TEXT, move BLOB, patch BLOB, crc INTEGER
);
CREATE INDEX struck ON steps (struck_by) WHERE struck_by IS NOT NULL;
CREATE TABLE entries (id INTEGER PRIMARY KEY, step INTEGER, kind TEXT, gm TEXT, players TEXT);
CREATE INDEX entries_by_step ON entries (step);
"""
_STANDS = "number <= :head AND (struck_by IS NULL OR struck_by > :head)"


class Save:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._db = connection
        self.path = path
        self.plain: Plain = {}
        self.head = 0
        self.revision = -1
        self.source = ""
        self.states = States()
        self._version = -1

    @classmethod
    def create(
        cls,
        path: Path | None,
        source: str,
        opening: Plain,
        entries: Iterable[tuple[Kind, str]],
        edition: Edition | None = None,
    ) -> Self:
        """A new save, whose first step opens the scene. With no path it lives in memory."""
        if path is None:
            return cls(_connect(":memory:"), None)._begun(source, opening, entries, edition)
        empty = path.is_file() and path.stat().st_size == 0
        with drafted(path, overwrite=empty) as draft:
            new = cls(_connect(str(draft)), path)
            try:
                new._begun(source, opening, entries, edition)
            finally:
                new.close()
        return cls.open(path)

    def _begun(self, source: str, opening: Plain, entries: Iterable[tuple[Kind, str]], edition: Edition | None) -> Self:
        with self._guarded():
            self._db.executescript(f"BEGIN; {_SCHEMA}")
            self._db.execute("INSERT INTO game (head, revision, source) VALUES (0, 0, ?)", (source,))
            self._db.execute("INSERT INTO checkpoint VALUES (0, '', 0)")
            self.plain, self.revision, self.source = opening, 0, source
            self._checkpoint()
            self.append(Move(command="", edition=edition), opening, entries)
            self._db.execute("COMMIT")
        return self

    @classmethod
    def open(cls, path: Path) -> Self:
        save = cls._connected(path)
        try:
            with save._transaction("BEGIN"):
                verdict, page = (
                    save._db.execute(f"PRAGMA {it}").fetchone()[0] for it in ("quick_check(1)", "page_size")
                )
                # SQLite reads a last page that was cut short as if it ended in zeros.
                if verdict != "ok" or path.stat().st_size % page:
                    raise save.damaged("its pages do not add up")
                outdated = save._format() < FORMAT
            if outdated:
                with save._transaction("BEGIN IMMEDIATE"):
                    migrate(save._db, path, FORMAT, save._checked)
            save.catch_up()
        except Refusal:
            save.close()
            raise
        return save

    @classmethod
    def summary(cls, path: Path) -> Summary:
        """What a list of games shows, read without opening the game."""
        save = cls._connected(path)
        try:
            with save._guarded():
                game = save._db.execute("SELECT source, system, title, round FROM game").fetchone()
                scene = save._db.execute("SELECT scene FROM steps, game WHERE number = head").fetchone()
                state = save._db.execute("SELECT state FROM checkpoint").fetchone()
            if not (game and scene and state):
                raise save.damaged("its game is missing")
            return Summary(path, game[0], game[1], game[2], game[3], campaign_in(state[0]), scene[0])
        finally:
            save.close()

    @classmethod
    def _connected(cls, path: Path) -> Self:
        if not is_database(path):
            cause = "is not a save, or is damaged at its start" if path.exists() else "does not exist"
            raise Refusal("not-a-save", f"{path} {cause}. It was left untouched.")
        try:
            save = cls(_connect(f"{path.resolve().as_uri()}?mode=rw"), path)
        except sqlite3.Error as error:
            raise Refusal("not-a-save", f"{path} cannot be opened: {error}.") from None
        try:
            with save._guarded():
                if save._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                    raise Refusal("not-a-save", f"{path} is some other program's database. It was left untouched.")
                save._format()
        except Refusal:
            save.close()
            raise
        return save

    def _format(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise self.too_new(f"its format is {version}, and this one reads up to {FORMAT}")
        return version

    def close(self) -> None:
        self._db.close()

    def damaged(self, cause: object) -> Refusal:
        return Refusal(
            "damaged-save",
            f"{self.path} is damaged ({cause}). It was left untouched; use a copy if you have one.",
        )

    def too_new(self, cause: str) -> Refusal:
        return Refusal(
            "newer-save",
            f"{self.path} is from a newer encounter ({cause}). It was left untouched; upgrade to open it.",
        )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise Refusal(
                    "save-busy", f"Another program is holding {self.path}. Nothing changed; try again."
                ) from None
            if name.startswith(("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_PERM")):
                mend = "Make room on the disk, or let the file and its folder be written, and try again"
                raise Refusal(
                    "cannot-save", f"{self.path} cannot be written ({error}), so nothing changed. {mend}."
                ) from None
            raise self.damaged(error) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        before = self.plain, self.head, self.revision
        with self._guarded():
            self._db.execute(begin)
            try:
                yield
                self._db.execute("COMMIT")
            except BaseException:
                (self.plain, self.head, self.revision), self._version = before, -1
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
                raise

    # Reading

    def catch_up(self) -> None:
        """Takes in what other processes have written. It costs next to nothing if they have not."""
        with self._guarded():
            version = self._db.execute("PRAGMA data_version").fetchone()[0]
        if version == self._version:
            return
        with self._transaction("BEGIN"):
            self._format()  # a newer build may have migrated it meanwhile
            game = self._db.execute("SELECT head, revision, source FROM game").fetchone()
            checkpoint = self._db.execute("SELECT at, state, crc FROM checkpoint").fetchone()
            if not (game and checkpoint):
                raise self.damaged("its game is missing")
            if game[1] != self.revision:
                self.plain = self._walk(self._checked(*checkpoint[1:]), checkpoint[0], game[0])
                self.head, self.revision, self.source = game
        self._version = version

    def _checked(self, blob: bytes, crc: int) -> Any:
        if not isinstance(blob, bytes) or crc32(blob) != crc:
            raise self.damaged("a checksum is wrong")
        return msgspec.json.decode(blob)

    def _walk(self, plain: Plain, start: int, goal: int) -> Plain:
        rows = self._db.execute(
            f"SELECT patch, crc FROM steps WHERE number > ? AND number <= ?"
            f" ORDER BY number {'DESC' if goal < start else ''}",
            sorted((start, goal)),
        )
        walked = 0
        for row in rows:
            patch, walked = self._checked(*row), walked + 1
            plain = patches.apply(plain, patches.reverse(patch) if goal < start else patch)
        if walked != abs(goal - start):
            raise self.damaged("steps are missing")
        self.state_of(plain)  # refused here, before anything is built on it
        return plain

    def state_of(self, plain: Plain) -> State:
        try:
            return self.states.of(plain)
        except Newer as newer:
            raise self.too_new(str(newer)) from None
        except ValueError as error:
            raise self.damaged(error) from None

    def plain_at(self, number: int) -> Plain:
        """The state after that step."""
        with self._guarded():
            return self._walk(self.plain, self.head, number)

    def step(self, number: int) -> Saved | None:
        found = self._steps("number = :number", number=number)
        return found[0] if found else None

    def standing(self, *, since: int = 2, most: int = -1) -> list[Saved]:
        """The latest commands that stand, oldest first."""
        found = self._steps(f"number >= :since AND {_STANDS} ORDER BY number DESC LIMIT :most", since=since, most=most)
        return [saved for saved in reversed(found) if saved.move.command]

    def edition(self) -> Edition | None:
        """The files as the latest step to read them found them. An older save has none."""
        found = self._steps(f"instr(move, CAST('\"edition\":{{' AS BLOB)) AND {_STANDS} ORDER BY number DESC LIMIT 1")
        return found[0].move.edition if found else None

    def passed_over(self) -> str:
        """The mark of the edits that the GM last chose to go on without."""
        with self._guarded():
            kept = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'passed_over'").fetchone()
            return str(self._db.execute("SELECT max(mark) FROM passed_over").fetchone()[0]) if kept else ""

    def _steps(self, where: str, **values: int) -> list[Saved]:
        with self._guarded():
            rows = self._db.execute(
                f"SELECT number, action, batch, move FROM steps WHERE {where}", {"head": self.head, **values}
            ).fetchall()
        try:
            return [Saved(n, action, batch, msgspec.json.decode(move, type=Move)) for n, action, batch, move in rows]
        except (ValueError, TypeError) as error:
            raise self.damaged(error) from None

    def entries(self, *, gm: bool, most: int = -1, since: int = 0) -> list[Entry]:
        """The latest entries that stand, oldest first, from step `since` on."""
        text = "gm" if gm else "players"
        with self._guarded():
            rows = self._db.execute(
                f"SELECT step, action, kind, {text}, seat_name FROM entries CROSS JOIN steps ON number = step"
                f" WHERE step BETWEEN :since AND :head AND {text} IS NOT NULL AND {_STANDS}"
                " ORDER BY step DESC, id DESC LIMIT :most",
                {"head": self.head, "most": most, "since": since},
            ).fetchall()
        return [Entry(*row) for row in reversed(rows)]

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the write lock and catches up. All that is done inside is committed, or none of it."""
        with self._transaction("BEGIN IMMEDIATE"):
            self.catch_up()
            yield

    def append(
        self,
        move: Move,
        plain: Plain,
        entries: Iterable[tuple[Kind, str]],
        *,
        action: int = 0,
        batch: int = 0,
        strikes: int = 0,
    ) -> None:
        """Adds a step after `head`, dropping any that were undone. It stands in for those from `strikes` on."""
        db, number = self._db, self.head + 1
        if self._checkpoint_at() > self.head:
            self._checkpoint()
        db.execute("DELETE FROM entries WHERE step >= ?", (number,))
        db.execute("DELETE FROM steps WHERE number >= ?", (number,))
        db.execute("UPDATE steps SET struck_by = NULL WHERE struck_by >= ?", (number,))
        if strikes:
            db.execute("UPDATE steps SET struck_by = ? WHERE number >= ? AND struck_by IS NULL", (number, strikes))
        patch = msgspec.json.encode(patches.diff(self.plain, plain))
        db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, NULL, ?, ?, ?, ?)",
            (
                number,
                plain["scene"],
                action or number,
                batch or number,
                move.seat.name,
                msgspec.json.encode(move),
                patch,
                crc32(patch),
            ),
        )
        db.executemany(
            "INSERT INTO entries (step, kind, gm, players) VALUES (?, ?, ?, ?)",
            ((number, kind, for_gm(text), for_players_transcript(text)) for kind, text in entries),
        )
        self._settle(number, plain)

    def pass_over(self, mark: str) -> None:
        """No step of the game, so it has a table of its own, which a save need not have."""
        with self.writing():
            self._db.execute("CREATE TABLE IF NOT EXISTS passed_over (mark TEXT)")
            self._db.execute("DELETE FROM passed_over")
            self._db.execute("INSERT INTO passed_over VALUES (?)", (mark,))

    def move_to(self, number: int) -> None:
        """Undoes or redoes as far as that step."""
        self._settle(number, self.plain_at(number))

    def _settle(self, head: int, plain: Plain) -> None:
        self.plain, self.head, self.revision = plain, head, self.revision + 1
        self._db.execute(
            "UPDATE game SET head = ?, revision = ?, system = ?, title = ?, round = ?",
            (head, self.revision, plain["system"], plain["title"], plain["round"]),
        )
        if abs(head - self._checkpoint_at()) >= CHECKPOINT_EVERY:
            self._checkpoint()

    def _checkpoint_at(self) -> int:
        return int(self._db.execute("SELECT at FROM checkpoint").fetchone()[0])

    def _checkpoint(self) -> None:
        state = msgspec.json.encode(self.plain)
        self._db.execute("UPDATE checkpoint SET at = ?, state = ?, crc = ?", (self.head, state, crc32(state)))


def _connect(target: str) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=target.startswith("file:"))
