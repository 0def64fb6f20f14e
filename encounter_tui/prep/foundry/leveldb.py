"""The live keys and values of a LevelDB folder, read without writing to it or taking its lock.

`chromium_reader` parses the files. It is made for forensics, so it gives old and deleted values too and checks nothing.
The checksums and limits are ours. We use its private table reader, so its version is pinned.
"""

import heapq
import re
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import groupby
from pathlib import Path
from typing import Any

from chromium_reader import _snappy
from chromium_reader.leveldb import BlockHandle, KeyState, LdbFile, LogFile, ManifestFile, Record

from encounter_tui.engine.base import limits
from encounter_tui.store.text.toml import BadFile

_PAGE, _HEADER = 32768, struct.Struct("<IHB")
_WHOLE, _LAST = 1, 4
"""The kinds of a log's fragment that end a record."""
_MOST_FILES = 200
_MOST_LOG_BYTES = 16_000_000
"""LevelDB turns a log into a table at 4 MB."""
_MOST_RECORDS = 50_000


def _crc_of(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ 0x82F63B78 * (value & 1)
    return value


_CRC = [_crc_of(byte) for byte in range(256)]


def _check(data: bytes, stored: int, path: Path) -> None:
    """LevelDB's masked CRC-32C."""
    crc, table = 0xFFFFFFFF, _CRC
    for byte in data:
        crc = table[(crc ^ byte) & 255] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    if ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF != stored:
        raise _damaged(path.parent, f"{path.name} fails its checksum")


def _damaged(folder: Path, cause: str) -> BadFile:
    return BadFile(f"{folder}: This pack is damaged or half written ({cause}). Close Foundry, and copy it again.")


def _too_large(folder: Path, most: str) -> BadFile:
    return BadFile(f"{folder}: A pack may have up to {most}, and this has more. Export fewer actors at once.")


class _Table(LdbFile):
    def _read_block(self, handle: BlockHandle) -> Any:
        if handle.offset + handle.length + self.BLOCK_TRAILER_SIZE > self.path.stat().st_size:
            raise _damaged(self.path.parent, f"{self.path.name} is cut short")
        self._f.seek(handle.offset)
        _check(self._f.read(handle.length + 1), int.from_bytes(self._f.read(4), "little"), self.path)
        return super()._read_block(handle)

    def unpacked_bytes(self) -> int:
        """A compressed block begins with its full length."""
        total = 0
        for _, handle in self._index:
            self._f.seek(handle.offset + handle.length)
            compressed = self._f.read(1) != b"\0"
            self._f.seek(handle.offset)
            total += (_snappy._read_le_varint(self._f) or 0) if compressed else handle.length
        return total


def _check_log(path: Path) -> None:
    """A manifest is a log too."""
    data, at, kind = path.read_bytes(), 0, _WHOLE
    while at < len(data):
        room = _PAGE - at % _PAGE
        if room < _HEADER.size or not any(data[at : at + _HEADER.size]):
            at += room
            continue
        stored, length, kind = _HEADER.unpack(data[at : at + _HEADER.size].ljust(_HEADER.size, b"\0"))
        end = at + _HEADER.size + length
        if end > len(data):
            raise _damaged(path.parent, f"{path.name} is cut short")
        _check(data[at + _HEADER.size - 1 : end], stored, path)
        at = end
    if kind not in (_WHOLE, _LAST):
        raise _damaged(path.parent, f"{path.name} is cut short")


def _live_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The tables and the logs. Any others are left over from a compaction, and may hold what was since deleted."""
    with (folder / "CURRENT").open("rb") as current:
        name = current.read(100).decode(errors="replace").strip()
    if not re.fullmatch("MANIFEST-[0-9]+", name):
        raise _damaged(folder, "CURRENT names no manifest")
    if (folder / name).stat().st_size > limits.FILE_BYTES:
        raise _too_large(folder, f"{limits.FILE_BYTES // 1_000_000} MB in its manifest")
    _check_log(folder / name)
    live, first_log = set[int](), None
    with closing(ManifestFile(folder / name)) as manifest:
        for edit in manifest:
            live -= {number for _, number in edit.deleted_files}
            live |= {each.file_no for each in edit.new_files}
            first_log = first_log if edit.log_number is None else edit.log_number
    if first_log is None:
        raise _damaged(folder, f"{name} is cut short")
    logs = [path for path in folder.glob("*.log") if path.stem.isdecimal() and int(path.stem) >= first_log]
    if len(live) + len(logs) > _MOST_FILES:
        raise _too_large(folder, f"{_MOST_FILES} files")
    if not live and not logs:
        raise _damaged(folder, "its .log file is missing")
    tables = [folder / f"{number:06}.ldb" for number in live]
    return [old if (old := path.with_suffix(".sst")).exists() else path for path in tables], logs


def _newest_first(record: Record) -> tuple[bytes, int]:
    return record.user_key, -record.seq


def _merged(folder: Path, files: ExitStack) -> Iterator[Record]:
    table_paths, logs = _live_files(folder)
    too_large = _too_large(folder, f"{limits.IMPORT_BYTES // 1_000_000} MB once unpacked")
    log_bytes = sum(path.stat().st_size for path in logs)
    if log_bytes + sum(path.stat().st_size for path in table_paths) > limits.IMPORT_BYTES:
        raise too_large
    if log_bytes > _MOST_LOG_BYTES:
        raise _too_large(folder, f"{_MOST_LOG_BYTES // 1_000_000} MB in its logs")
    tables = [files.enter_context(closing(_Table(path))) for path in table_paths]
    if log_bytes + sum(table.unpacked_bytes() for table in tables) > limits.IMPORT_BYTES:
        raise too_large
    logged: list[Record] = []
    for path in logs:
        _check_log(path)
        logged += _counted(iter(files.enter_context(closing(LogFile(path)))), folder, len(logged))
    return _counted(heapq.merge(sorted(logged, key=_newest_first), *tables, key=_newest_first), folder)


def _counted(records: Iterator[Record], folder: Path, before: int = 0) -> Iterator[Record]:
    for at, record in enumerate(records, before):
        if at >= _MOST_RECORDS:
            raise _too_large(folder, f"{_MOST_RECORDS:,} records")
        yield record


def entries(folder: Path) -> Iterator[tuple[bytes, bytes]]:
    """In the order of their keys. Nothing is unpacked before it is asked for."""
    try:
        with ExitStack() as files:
            for key, versions in groupby(_merged(folder, files), key=lambda record: record.user_key):
                if (newest := next(versions)).state is not KeyState.DELETED:
                    yield key, newest.value
    except FileNotFoundError as error:
        raise _damaged(folder, f"{Path(error.filename or error.args[0]).name} is missing") from None
    except PermissionError as error:
        raise BadFile(f"{folder}: This cannot be read: {error.strerror}. Close Foundry, and try again.") from None
    except (OSError, ValueError, OverflowError, struct.error):
        raise _damaged(folder, "one of its files is not as LevelDB writes it") from None
