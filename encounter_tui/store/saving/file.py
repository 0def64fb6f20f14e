"""A save's file: connecting to it, putting its troubles into words, and keeping hold of it when it is moved."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import NamedTuple, Self
from zlib import crc32

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import Plain
from encounter_tui.store import folders
from encounter_tui.store.saving import backups, journals
from encounter_tui.store.saving.backups import FEW_PAGES
from encounter_tui.store.writing import drafted, is_database

APPLICATION_ID = int.from_bytes(b"ENCT")
LOCK_WAIT_SECONDS = 10
GRACE_SECONDS = 1.0
"""How long a save may be missing before it is written back unasked. A program that replaces one deletes it first."""
_MEND = "Make room on the disk, or let the file and its folder be written, and try again"


class Damaged(Refusal):
    """Names the latest backup, which a screen can offer."""

    def __init__(self, what: str, path: Path | None, *, code: str, flawless: bool = False) -> None:
        self.path, self.what = path, what
        self.let_go: Callable[[], AbstractContextManager[None]] = nullcontext
        """For the time that the file is being replaced, since whoever found the damage may have it open."""
        self.backup = backups.latest(path, flawless=flawless) if path else None
        advice = "Use a copy if you have one."
        if self.backup:
            advice = f"Its latest backup, of {backups.when(self.backup)}, can be copied over it: {self.backup}"
        super().__init__(code, f"{what} It was left untouched. {advice}")


class News(NamedTuple):
    gm: str
    others: str
    """For a seat that may not learn of this machine's folders."""


class _Look(NamedTuple):
    file: tuple[int, int]
    written: tuple[int, int]


def _look_at(path: Path) -> _Look | None:
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return _Look((found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns))


def connect(target: str) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=target.startswith("file:"))


def _reconnect(real: Path) -> sqlite3.Connection:
    """It never makes the file."""
    uri = real.as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share's server only as part of the path
        uri = uri.replace("file:", "file://", 1)
    return connect(f"{uri}?mode=rw")


class SaveFile(ABC):
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._db = connection
        self.path = path
        self.plain: Plain = {}
        self.head = 0
        self.revision = -1
        self.talked = 0
        """How much the seats have said, which the revision does not count."""
        self.source = ""
        self.news: list[News] = []
        """What has befallen the file, and has yet to be said."""
        self.swaps = 0
        """How often another game has taken this one's place."""
        self.watching = False
        """One who only watches writes no file."""
        self._version = -1
        self._real: Path | None = None
        self._seen: _Look | None = None
        self._missed_at: float | None = None
        self._backing: Thread | None = None
        self._closed = False

    @classmethod
    @abstractmethod
    def open(cls, path: Path) -> Self: ...

    @abstractmethod
    def _read(self, *, afresh: bool = False) -> None:
        """Brings the game up to date with the file."""

    @classmethod
    def _connected(cls, path: Path) -> Self:
        if not is_database(path):
            what = f"{path} {'is not a save, or is damaged at its start' if path.exists() else 'does not exist'}."
            if backups.of(path):
                raise Damaged(what, path, code="not-a-save")
            raise Refusal("not-a-save", f"{what} It was left untouched.")
        real = path.resolve()
        seen = _look_at(real)
        try:
            save = cls(_reconnect(real), path)
        except sqlite3.Error as error:
            raise Refusal("not-a-save", f"{path} cannot be opened: {error}.") from None
        save._real, save._seen = real, seen
        try:
            with save._guarded():
                if save._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                    raise Refusal("not-a-save", f"{path} is some other program's database. It was left untouched.")
                save._db.execute(FEW_PAGES)
        except Refusal:
            save.close()
            raise
        return save

    def close(self) -> None:
        self._closed = True
        self._db.close()
        if self._backing:
            self._backing.join()

    @contextmanager
    def let_go(self) -> Iterator[None]:
        """Closes the file, where an open one cannot be moved. It is opened again only if the work fails."""
        if machine.MOVES_OPEN_FILES or self._closed or not self._real:
            yield
            return
        self.close()
        try:
            yield
        except Exception:
            with suppress(sqlite3.Error, Refusal):  # the first failure is the one to tell
                self._db, self._closed = _reconnect(self._real), False
                self._db.execute(FEW_PAGES)
                self._read(afresh=True)
            raise

    def damaged(self, cause: object, *, flawless: bool = False) -> Damaged:
        damage = Damaged(f"{self.path} is damaged ({cause}).", self.path, code="damaged-save", flawless=flawless)
        damage.let_go = self.let_go
        return damage

    def _busy(self) -> Refusal:
        return Refusal("save-busy", f"Another program is holding {self.path}. Nothing changed; try again.")

    def _unwritable(self, cause: object) -> Refusal:
        return Refusal("cannot-save", f"{self.path} cannot be written ({cause}), so nothing changed. {_MEND}.")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        if self._real and not self._db.in_transaction:
            try:
                journals.vet(self._real, LOCK_WAIT_SECONDS)
            except TimeoutError:
                raise self._busy() from None
            except OSError as error:
                raise self._unwritable(error.strerror) from None
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # the latter when SQLite quotes a damaged schema
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise self._busy() from None
            if name == "SQLITE_READONLY_DBMOVED":
                raise Refusal("cannot-save", f"{self.path} was moved just now. Nothing changed; try again.") from None
            if name.startswith(("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_PERM")):
                raise self._unwritable(error) from None
            raise self.damaged(error) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        before = self.plain, self.head, self.revision, self.talked
        with self._guarded():
            self._db.execute(begin)
            try:
                yield
                self._db.execute("COMMIT")
            except BaseException:
                (self.plain, self.head, self.revision, self.talked), self._version = before, -1
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
                raise

    @contextmanager
    def _held(self) -> Iterator[None]:
        """No other process commits meanwhile."""
        with self._transaction("BEGIN"):
            self._db.execute("SELECT head FROM game").fetchall()
            yield

    def is_taken(self) -> bool:
        """Whether a write would have to wait just now, for one who has other work to do meanwhile."""
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            with self._guarded():
                self._db.execute("BEGIN IMMEDIATE")
                self._db.execute("ROLLBACK")
        except Refusal as refusal:
            return refusal.code == "save-busy"  # the write itself will name any other trouble
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
        return False

    def copy_to(self, path: Path) -> None:
        """A copy to read at leisure, which is not flushed to the disk."""
        with self._held():
            backups.copy(self._db, path)

    def back_up(self) -> None:
        """One that cannot be made stops nothing."""
        if self._real and not self.watching:
            if self._backing:
                self._backing.join()
            with suppress(Refusal, OSError):
                if self._seen and (now := _look_at(self._real)) and now.file == self._seen.file:
                    with self._held():
                        self._backing = backups.take(self._db, self._real)

    # Keeping hold of the file

    def _note_own_write(self) -> None:
        with suppress(OSError):
            if self._real and self._seen and (now := _look_at(self._real)) and now.file == self._seen.file:
                self._seen = now

    def _follow(self, *, urgent: bool = False) -> None:
        """Makes sure that the open file is the one that has the save's name. If `urgent`, a write is waiting."""
        if not (self._real and self._seen) or self._db.in_transaction:
            return
        try:
            now = _look_at(self._real)
        except OSError:
            return  # SQLite will meet the same trouble, and name it
        if now and now.file == self._seen.file:
            self._missed_at = None
            if now != self._seen:
                self._written_by_another(self._real, now)
            return
        try:
            other = self.open(self._real) if now else None
        except Refusal as refusal:
            if refusal.code == "save-busy":
                raise
            other = None
        if other:
            self._replaced_by(other)
        else:
            self._lost(self._real, "was replaced by a file that cannot be played" if now else "", urgent)

    def _written_by_another(self, real: Path, now: _Look) -> None:
        """By another seat, or by a copy over it. SQLite would trust its cached pages of a copy with as many commits."""
        revision, plain, source, talked = self.revision, self.plain, self.source, self.talked
        with self._guarded():
            old, self._db = self._db, _reconnect(real)
            old.close()
            self._db.execute(FEW_PAGES)
        self._read(afresh=True)
        self._seen = now
        same_game = (self.source, self.plain.get("seed")) == (source, plain.get("seed"))
        went_on = self.revision > revision or (self.revision, self.plain) == (revision, plain)
        if not (same_game and went_on and self.talked >= talked):
            self._swapped("")

    def _replaced_by(self, other: Self) -> None:
        try:
            # Held, or the old connection might take the journal of a commit to the new file for its own.
            with other._held():
                same = (other.revision, other.plain) == (self.revision, self.plain) and other.talked >= self.talked
                kept = None if same or self.watching else self._kept()
        except Refusal:
            other.close()
            raise
        if self.watching and self._missed_at:
            self.news.append(News("The save is back.", "The save is back."))
        self._take_over(other)
        if not same:
            self._swapped(f" The game as it stood here is kept as {kept.name}." if kept else "")

    def _swapped(self, more: str) -> None:
        self.swaps += 1
        what = "was replaced by another copy, and play goes on from that."
        self.news.append(News(f"{self.path} {what}{more}", f"The save {what}"))

    def _kept(self) -> Path | None:
        """A copy of the open file beside the save, unless another seat has made one. None if it is damaged."""
        assert self._real
        for number in count(1):
            name = self._real.with_name(f"{self._real.stem}.old-{number}{self._real.suffix}")
            if not name.exists():
                with suppress(Damaged):
                    self._write_to(name)
            if not name.exists():
                break
            with suppress(Refusal), closing(self.open(name)) as old:
                if old.plain.get("seed") == self.plain.get("seed") and (
                    old.plain == self.plain if old.revision == self.revision else old.revision == self._last_revision()
                ):
                    return name
        return None

    def _last_revision(self) -> int:
        with self._guarded():
            return int(self._db.execute("SELECT revision FROM game").fetchone()[0])

    def _lost(self, real: Path, usurped: str, urgent: bool) -> None:
        """The open file still holds the whole game, so it is written out again: in its place, if that can be."""
        assert self._seen
        what = usurped or "was moved or deleted"
        first, self._missed_at = self._missed_at is None, self._missed_at or monotonic()
        waiting = not urgent and monotonic() - self._missed_at < GRACE_SECONDS
        # Every seat works out the same name.
        mark = crc32(repr((self._seen.file, self.plain.get("seed"))).encode())
        refuge = folders.saves() / f"{real.stem[:60]}-rescued-{mark:08x}.save"
        if not refuge.exists():
            if self.watching:
                if first:
                    said = f"{what}. This shows the game as it last stood, until it is back."
                    self.news.append(News(f"{self.path} {said}", f"The save {said}"))
                return
            if waiting:
                return
            with suppress(Refusal):
                if not usurped:
                    self._write_to(real)
                    self._take_over(self.open(real))
                    said = f"{what}, so it has been written there again. Nothing is lost, and play goes on in it."
                    self.news.append(News(f"{self.path} {said}", f"The save {said}"))
                    return
            with suppress(OSError):
                refuge.parent.mkdir(parents=True, exist_ok=True)
            self._write_to(refuge)
        self._take_over(self.open(refuge))
        said = f"{what}. Nothing is lost, and play goes on"
        self.news.append(News(f"{self.path} {said} in {refuge}.", f"The save {said}."))
        self.path = refuge

    def _write_to(self, path: Path) -> None:
        """If another seat gets there first, theirs stands."""
        try:
            with drafted(path) as draft, self._held():
                backups.copy(self._db, draft)
                backups.flush(draft)
        except Refusal as refusal:
            if refusal.code == "cannot-write":
                raise Refusal("cannot-save", f"{refusal.message} Nothing changed. {_MEND}.") from None
            if refusal.code != "file-exists":
                raise

    def _take_over(self, other: Self) -> None:
        self._db.close()
        self._db, self._real, self._seen, self._missed_at = other._db, other._real, other._seen, None
        self._read(afresh=True)
