"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal

SQLITE_HEADER = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except OSError:
        return False


@contextmanager
def drafted(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Gives a scratch file to fill, which then takes the place of `path` in one move."""
    _check_name(path)
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name[:80]}.{os.getpid()}.part")
    try:
        draft.write_bytes(b"")
        try:
            yield draft
            _publish(draft, path, overwrite)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise Refusal("file-exists", f"{path} is already there. Choose another name.") from None
    except OSError as error:
        raise Refusal("cannot-write", f"{path} cannot be written: {error.strerror}.") from None


def _check_name(path: Path) -> None:
    if trouble := machine.name_trouble(path.name):
        raise Refusal("cannot-write", f"{path} cannot be written: {trouble}. Choose another name.")


def _publish(draft: Path, path: Path, overwrite: bool) -> None:
    if not overwrite:
        try:
            os.link(draft, path)
            return
        except OSError:
            # Some file systems have no links.
            if path.exists():
                raise FileExistsError from None
    machine.replace(draft, path)


def write_text(path: Path, text: str, *, overwrite: bool = False) -> None:
    """Refuses with the code `file-exists` unless told to overwrite, and never overwrites a save."""
    _check_name(path)
    if is_database(path):
        raise Refusal("is-a-save", f"{path} is a save, and will not be written over. Choose another name.")
    if path.is_char_device() or path.is_fifo():
        path.write_text(text, encoding="utf-8")
        return
    with drafted(path, overwrite=overwrite) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
