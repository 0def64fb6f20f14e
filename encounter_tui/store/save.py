"""A save: one SQLite file of facts. Opening it runs no rule.

Steps are numbered from 1, and `head` is the last that stands; those after it can be redone. The state at
`head` is the checkpoint with the patches between them applied, forwards or backwards.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any, Self
from zlib import crc32

import msgspec

from encounter_tui.engine.base import patches
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import Plain, from_json
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Kind
from encounter_tui.engine.text import for_gm, for_players_transcript, printable
from encounter_tui.store.migrations import migrate
from encounter_tui.store.rows import OPENING, STANDS, Edition, Entry, Move, Saved, Summary
from encounter_tui.store.saving import backups, journals, seals, shelves
from encounter_tui.store.saving.file import APPLICATION_ID, connect
from encounter_tui.store.saving.margins import Margins
from encounter_tui.store.saving.stamps import Timed
from encounter_tui.store.states import Newer, States, campaign_in
from encounter_tui.store.writing import drafted

__all__ = ["Entry", "Move", "Save", "Saved", "Summary"]

FORMAT = 1
CHECKPOINT_EVERY = 32
DAMAGED_HERE = "The transcript is damaged here."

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


class Save(Timed, Margins):
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        super().__init__(connection, path)
        self.states = States()
        self.flawed: set[int] = set()
        """The steps whose transcript has been found damaged, and 0 if any talk has."""
        self._verified = range(0)
        self._packed: dict[str, tuple[object, str, bytes]] = {}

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
            return cls(connect(":memory:"), None)._begun(source, opening, entries, edition)
        empty = path.is_file() and path.stat().st_size == 0
        with drafted(path, overwrite=empty) as draft:
            new = cls(connect(str(draft)), path)
            try:
                new._begun(source, opening, entries, edition)
            finally:
                new.close()
            if empty or not path.exists():
                journals.set_aside(path.resolve())
                backups.disown(path)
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
                outdated = save._format() < FORMAT
                verdict, page = (
                    save._db.execute(f"PRAGMA {it}").fetchone()[0] for it in ("quick_check(1)", "page_size")
                )
                # SQLite reads a last page that was cut short as if it ended in zeros.
                if verdict != "ok" or path.stat().st_size % page:
                    raise save.damaged("its pages do not add up")
                if save._format() == FORMAT and not seals.steps_hold(save._db):
                    raise save.damaged("its steps do not add up")
            if outdated:
                with save._transaction("BEGIN IMMEDIATE"):
                    migrate(save._db, path, FORMAT, save._checked)
            save._read()
        except Refusal:
            save.close()
            raise
        return save

    @classmethod
    def summary(cls, path: Path, *, checked: bool = True) -> Summary:
        """What a list of games shows, read without opening the game."""
        save = cls._connected(path)
        try:
            with save._transaction("BEGIN"):
                save._format()
                game = save._db.execute("SELECT source, system, title, round FROM game").fetchone()
                scene = save._db.execute("SELECT scene FROM steps, game WHERE number = head").fetchone()
                state = save._db.execute("SELECT state FROM checkpoint").fetchone()
                query = "SELECT gm FROM entries WHERE step = ? AND kind = 'scene' ORDER BY id"
                with seals.leniently(save._db):
                    opening = save._db.execute(query, (OPENING,)).fetchone()
                if checked:
                    save._check_game()
            if not (game and scene and state):
                raise save.damaged("its game is missing")
            first = opening[0] if opening and isinstance(opening[0], str) else ""
            return Summary(path, game[0], game[1], game[2], game[3], campaign_in(state[0]), scene[0], first)
        finally:
            save.close()

    def _format(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise self.too_new(f"its format is {version}, and this one reads up to {FORMAT}")
        return version

    def _check_game(self) -> None:
        if not seals.game_holds(self._db):
            raise self.damaged("its place in the game is not as it was written")

    def too_new(self, cause: str) -> Refusal:
        return Refusal(
            "newer-save",
            f"{self.path} is from a newer encounter ({cause}). It was left untouched; upgrade to open it.",
        )

    # Reading

    def catch_up(self) -> None:
        """Takes in what other processes have written. It costs next to nothing if they have not."""
        self._follow()
        self._read()

    def _read(self, *, afresh: bool = False) -> None:
        if afresh:
            self._version = -1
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
            self._check_game()
            if afresh or game[1] != self.revision:
                at, state, crc = checkpoint
                self.plain = self._walk(self._checked(state, crc, from_json), at, game[0])
                self.head, self.revision, self.source = game
            self._count_talk()
        self.flawed, self._verified = set(), range(0)
        self._version = version

    def _checked(self, blob: bytes, crc: int, decode: Callable[[bytes], Any] = msgspec.json.decode) -> Any:
        if not seals.sound(blob, crc):
            raise self.damaged("a checksum is wrong")
        try:
            return decode(blob)
        except ValueError as error:
            raise self.damaged(error) from None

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

    def past(self) -> Iterator[State]:
        """Every earlier state: the opening one, which is the likeliest to be wanted, and then the latest first."""
        yield self.state_of(self.plain_at(1))
        plain = self.plain
        for number in range(self.head, 2, -1):
            with self._guarded():
                plain = self._walk(plain, number, number - 1)
            yield self.state_of(plain)

    def plains(self, plain: Plain, start: int, goal: int) -> Iterator[tuple[int, Plain]]:
        """Each step from `start`, whose state is given, as far as `goal`, with the state after it."""
        yield start, plain
        for number in range(start + 1, goal + 1):
            with self._guarded():
                row = self._db.execute("SELECT patch, crc FROM steps WHERE number = ?", (number,)).fetchone()
            yield number, (plain := patches.apply(plain, self._checked(*row)))

    def step(self, number: int) -> Saved | None:
        found = self._steps("number = :number", number=number)
        return found[0] if found else None

    def standing(self, *, since: int = 2, most: int = -1) -> list[Saved]:
        """The latest commands that stand, oldest first."""
        found = self._steps(f"number >= :since AND {STANDS} ORDER BY number DESC LIMIT :most", since=since, most=most)
        return [saved for saved in reversed(found) if saved.move.command]

    def edition(self) -> Edition | None:
        """The files as the latest step to read them found them. An older save has none."""
        found = self._steps(f"instr(move, CAST('\"edition\":{{' AS BLOB)) AND {STANDS} ORDER BY number DESC LIMIT 1")
        return found[0].move.edition if found else None

    def passed_over(self) -> str:
        """The mark of the edits that the GM last chose to go on without."""
        with self._guarded():
            kept = seals.has_table(self._db, "passed_over")
            return str(self._db.execute("SELECT max(mark) FROM passed_over").fetchone()[0]) if kept else ""

    def _steps(self, where: str, **values: int) -> list[Saved]:
        with self._guarded():
            rows = self._db.execute(
                f"SELECT move, number, scene, action, batch FROM steps WHERE {where}", {"head": self.head, **values}
            ).fetchall()
        if not all(seals.intact(move, place) for move, *place in rows):
            raise self.damaged("a command's checksum is wrong")
        try:
            return [Saved(n, action, batch, msgspec.json.decode(move, type=Move)) for move, n, _, action, batch in rows]
        except (ValueError, TypeError) as error:
            raise self.damaged(error) from None

    def shelved(self, mark: str) -> Any:
        """What a step read from the shelf."""
        with self._guarded():
            found = self._db.execute("SELECT body FROM shelved WHERE mark = ?", (mark,)).fetchone()
        if not (found and isinstance(found[0], bytes) and shelves.mark_of(found[0]) == mark):
            raise self.damaged("a checksum is wrong")
        return msgspec.json.decode(found[0])

    def entries(self, *, gm: bool, most: int = -1, since: int = 0) -> list[Entry]:
        """The latest entries that stand, oldest first, from step `since` on. Any damage is marked among them."""
        text = "gm" if gm else "players"
        with self._transaction("BEGIN"), seals.leniently(self._db):
            rows = self._db.execute(
                f"SELECT step, action, kind, {text}, seat_name FROM entries CROSS JOIN steps ON number = step"
                f" WHERE step BETWEEN :since AND :head AND {text} IS NOT NULL AND {STANDS}"
                " ORDER BY step DESC, id DESC LIMIT :most",
                {"head": self.head, "most": most, "since": since},
            ).fetchall()
            first = max(1, rows[-1][0] if rows and len(rows) == most else since)
            self._verify(first)
            query = f"SELECT 1 FROM steps WHERE number = :step AND number >= :first AND {STANDS}"
            values = {"head": self.head, "first": first}
            flawed = {step for step in self.flawed if self._db.execute(query, {"step": step, **values}).fetchone()}
        if not flawed:
            return [Entry(*row) for row in reversed(rows)]
        # The GM gets what is left of the words. For players, they might now be a secret's.
        left = [(step, said) for step, _, _, said, _ in reversed(rows) if gm and step in flawed]
        marked = [
            *(Entry(step, step, "note", DAMAGED_HERE) for step in flawed),
            *(Entry(step, step, "note", _legible(said)) for step, said in left),
            *(Entry(*row) for row in reversed(rows) if row[0] not in flawed),
        ]
        return sorted(marked, key=lambda entry: entry.step)

    def actions_told(self) -> int:
        """How many actions players have read of since the last turn, round or scene that they saw begin."""
        with self._transaction("BEGIN"), seals.leniently(self._db):
            kinds = self._db.execute(
                "SELECT kind = 'action' FROM entries CROSS JOIN steps ON number = step WHERE step <= :head"
                f" AND players IS NOT NULL AND kind IN ('action', 'turn', 'round', 'scene') AND {STANDS}"
                " ORDER BY step DESC, id DESC",
                {"head": self.head},
            )
            with closing(kinds):
                return sum(1 for _ in takewhile(any, kinds))

    def _verify(self, first: int) -> None:
        """Checks the transcript from that step to `head`, but no step twice."""
        done = self._verified or range(first, first)
        self.flawed |= seals.flawed(self._db, first, done.start - 1) | seals.flawed(self._db, done.stop, self.head)
        self._verified = range(min(first, done.start), max(done.stop, self.head + 1))

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the write lock and catches up. All that is done inside is committed, or none of it."""
        self._follow(urgent=True)
        with self._transaction("BEGIN IMMEDIATE"):
            self._read()
            yield
        self._note_own_write()

    def shelve(self, read: Mapping[str, object]) -> dict[str, str] | None:
        """Keeps what a step has read, in a table that a save need not have. Returns the marks for its move."""
        for name, found in read.items():
            if name not in self._packed or self._packed[name][0] is not found:
                self._packed[name] = found, *shelves.packed(found)
            self._db.execute("CREATE TABLE IF NOT EXISTS shelved (mark TEXT PRIMARY KEY, body BLOB)")
            self._db.execute("INSERT OR IGNORE INTO shelved VALUES (?, ?)", self._packed[name][1:])
        return {name: self._packed[name][1] for name in read} or None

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
        db, number, move = self._db, self.head + 1, self._stamped(move, strikes=bool(strikes))
        if self._checkpoint_at() > self.head:
            self._checkpoint()
        db.execute("DELETE FROM entries WHERE step >= ?", (number,))
        db.execute("DELETE FROM steps WHERE number >= ?", (number,))
        db.execute("UPDATE steps SET struck_by = NULL WHERE struck_by >= ?", (number,))
        if strikes:
            db.execute("UPDATE steps SET struck_by = ? WHERE number >= ? AND struck_by IS NULL", (number, strikes))
        patch = msgspec.json.encode(patches.diff(self.plain, plain))
        place, seat = (number, plain["scene"], action or number, batch or number), move.seat.name
        told = [(kind, for_gm(text), for_players_transcript(text)) for kind, text in entries]
        db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, NULL, ?, ?, ?, ?)",
            (*place, seat, seals.sealed(msgspec.json.encode(move), place, seat, told), patch, crc32(patch)),
        )
        db.executemany(
            "INSERT INTO entries (step, kind, gm, players) VALUES (?, ?, ?, ?)", ((number, *entry) for entry in told)
        )
        self.flawed = {each for each in self.flawed if each < number}
        self._verified = range(self._verified.start, min(self._verified.stop, number))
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
        seals.seal_game(self._db)

    def _checkpoint_at(self) -> int:
        return int(self._db.execute("SELECT at FROM checkpoint").fetchone()[0])

    def _checkpoint(self) -> None:
        """A crowd's is the peak of the app's memory, so the text is not held while SQLite makes room for it."""
        state = msgspec.json.encode(self.plain)
        length, crc = len(state), crc32(state)
        del state
        self._db.execute("UPDATE checkpoint SET at = ?, state = zeroblob(?), crc = ?", (self.head, length, crc))
        (row,) = self._db.execute("SELECT rowid FROM checkpoint").fetchone()
        with self._db.blobopen("checkpoint", "state", row) as blob:
            blob.write(msgspec.json.encode(self.plain))


def _legible(said: object) -> str:
    return printable(said.decode(errors="replace") if isinstance(said, bytes) else str(said))
