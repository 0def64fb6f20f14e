"""A few earlier copies of each save. They are in the data folder, out of the way of whatever befalls the save's own.

Each is named for its time and its checksum, and only one that was checked whole is given a name at all.
"""

import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from encounter_tui.engine.names import slug
from encounter_tui.store import folders
from encounter_tui.store.saving import journals, seals
from encounter_tui.store.writing import drafted

KEPT = 5
FEW_PAGES = "PRAGMA cache_size = 64"
"""A command needs a few dozen. SQLite's usual 2 MB would fill with steps that are never read again."""
_FLAWED = "-flawed"
"""Ends the name of one that plays, though its transcript is damaged."""
_ABANDONED_SECONDS = 600


def _folder(save: Path) -> Path:
    whole = Path(os.path.realpath(save))
    return folders.backups() / f"{slug(whole.stem)[:40]}-{crc32(bytes(whole)):08x}"


def of(save: Path) -> list[Path]:
    """The latest first."""
    try:
        return sorted(_folder(save).glob("[0-9]*.save"), reverse=True)
    except OSError:
        return []


def latest(save: Path, *, flawless: bool = False) -> Path | None:
    """The latest that is still as it was written."""
    for backup in of(save):
        with suppress(OSError):
            if not (flawless and backup.stem.endswith(_FLAWED)) and f"-{_checksum(backup)}" in backup.stem:
                return backup
    return None


def when(backup: Path) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(backup.stat().st_mtime)).lstrip("0")


def _checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            crc = crc32(block, crc)
    return f"{crc:08x}"


def copy(db: sqlite3.Connection, to: Path) -> None:
    """The caller holds a lock for reading, since the copy would otherwise wait for one without end."""
    with closing(sqlite3.connect(to)) as other:
        other.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {FEW_PAGES}")
        db.backup(other)


def flush(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only a file that is open for writing
        os.fsync(file.fileno())


def take(db: sqlite3.Connection, save: Path) -> threading.Thread:
    """Copies the save now. The thread that is returned does the slow part: checking the copy, and flushing it."""
    (folder := _folder(save)).mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = folder / f"{time.time_ns()}.part"
    try:
        copy(db, draft)
    except sqlite3.Error:
        draft.unlink(missing_ok=True)
        raise
    (thread := threading.Thread(target=_file_away, args=(draft, save))).start()
    return thread


def _file_away(draft: Path, save: Path) -> None:
    with suppress(OSError, sqlite3.Error):
        try:
            checksum, newest = _checksum(draft), latest(save)
            if newest and f"-{checksum}" in newest.stem:
                return
            with closing(sqlite3.connect(draft)) as db:
                db.execute(FEW_PAGES)
                if seals.seed_if_sound(db) is None:
                    return
                (last,) = db.execute("SELECT max(number) FROM steps").fetchone()
                flawed = any(seals.flawed(db, first, first + 99) for first in range(1, last + 1, 100))
                flawed = flawed or not seals.talk_holds(db)
            flush(draft)
            draft.rename(draft.with_name(f"{draft.stem}-{checksum}{_FLAWED if flawed else ''}.save"))
            _prune(save)
        finally:
            draft.unlink(missing_ok=True)


def _prune(save: Path) -> None:
    folder = _folder(save)
    flawless = next((backup for backup in of(save) if not backup.stem.endswith(_FLAWED)), None)
    every = [*of(save), *sorted(folder.glob("earlier-*.save"), reverse=True)]
    abandoned = [draft for draft in folder.glob("*.part") if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS]
    for old in (*every[KEPT:], *abandoned):
        if old != flawless:
            old.unlink(missing_ok=True)


def disown(save: Path) -> None:
    """Another game has this name now. The old one's backups are no longer offered, and go as new ones come."""
    for backup in of(save):
        with suppress(OSError):
            backup.rename(backup.with_name(f"earlier-{backup.name}"))


def restore(save: Path, backup: Path) -> Path:
    """Puts the backup in the save's place. Returns the name under which the damaged file is kept."""
    save = Path(os.path.realpath(save))
    names = (save.with_name(f"{save.name}.damaged-{number}") for number in count(1))
    wreck = next(name for name in names if not name.exists())
    with drafted(save, overwrite=True) as draft:
        draft.write_bytes(backup.read_bytes())
        flush(draft)
        with suppress(FileNotFoundError):
            wreck.write_bytes(save.read_bytes())  # a copy, so that no open seat finds the save missing
        journals.set_aside(save)
    return wreck
