"""Keeping the journal of a killed write out of any file but its own.

A journal holds the old pages of a commit that was under way. SQLite knows it only by its name, and would put those
pages into whatever file has the save's name next: a new game, or a copy that was put over the save.
"""

import os
import sqlite3
import struct
import time
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from pathlib import Path

from encounter_tui import machine
from encounter_tui.store.saving.seals import seed_if_sound

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = struct.Struct(">8s5I")
_LOCK_BYTES = 0x40000000, 512
"""The start and length of the range on which SQLite takes its locks."""
_COMMITS = slice(24, 28)


@lru_cache(maxsize=16)
def journal_of(save: Path) -> Path:
    """Each poll asks. A path's name is interned, and doing that anew each time swells Python's table of such names."""
    return Path(f"{save}-journal")


def set_aside(save: Path) -> None:
    """It is kept, since its own save may only have been moved."""
    with suppress(FileNotFoundError):
        journal_of(save).replace(save.with_name(f".{save.name[:80]}.old-journal"))


def _is_hot(save: Path) -> bool:
    try:
        with journal_of(save).open("rb") as journal:
            return journal.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def vet(save: Path, wait: float) -> None:
    """Sets aside a journal that this file does not need. Raises OSError if it cannot, or TimeoutError.

    This process must hold no lock on the save, since closing a file lets go of them all.
    """
    if not (_is_hot(save) and os.access(save, os.W_OK)):
        return
    deadline = time.monotonic() + wait
    with save.open("r+b") as file, ExitStack() as held:
        while True:
            try:
                held.enter_context(machine.range_locked(file, *_LOCK_BYTES))
                break
            except (BlockingIOError, PermissionError):  # a commit is under way, and the journal is its own
                if time.monotonic() > deadline:
                    raise TimeoutError from None
                time.sleep(0.001)
            if not _is_hot(save):
                return
        if _is_hot(save) and not _needs(file.read(), journal_of(save).read_bytes()):
            set_aside(save)


def _needs(file: bytes, journal: bytes) -> bool:
    """Whether the file is the one that the journal's commit left half written."""
    if len(journal) < _HEADER.size:
        return True  # SQLite takes nothing from it
    _, records, _, length, sector, size = _HEADER.unpack_from(journal)
    pages = _pages_in(journal)
    ahead = int.from_bytes(file[_COMMITS]) - int.from_bytes(pages[1][_COMMITS]) if 1 in pages else None
    if ahead not in (None, 0, 1):
        return False
    if not pages or (seed := _seed(file)) is None:
        return True
    # It looks whole, but so may one whose commit had reached only its first pages.
    if length * size > len(file):
        return False  # a save never shrinks
    mended = bytearray(file[: length * size])
    for number, page in pages.items():
        mended[(number - 1) * size : number * size] = page
    if mended == file:
        return True
    last = max(pages)
    # A write that outgrows SQLite's cache reaches the file before its commit, and its journal begins a second run.
    spilled = ahead is None or len(journal) > sector + records * (size + 8)
    cut_short = spilled or (ahead == 1 and file[(last - 1) * size : last * size] == pages[last])
    return cut_short and _seed(bytes(mended)) == seed


def _pages_in(journal: bytes) -> dict[int, bytes]:
    """By number. A long commit writes them in several runs, each with a header at the start of a sector."""
    *_, sector, size = _HEADER.unpack_from(journal)
    pages, at = {}, 0
    while sector and journal.startswith(_MAGIC, at) and at + _HEADER.size <= len(journal):
        records, at = _HEADER.unpack_from(journal, at)[1], at + sector
        for _ in range(min(records, (len(journal) - at) // (size + 8))):
            pages[int.from_bytes(journal[at : at + 4])] = journal[at + 4 : at + 4 + size]
            at += size + 8
        at += -at % sector
    return pages


def _seed(file: bytes) -> int | None:
    if not file:
        return None
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(file)
        return seed_if_sound(db)
