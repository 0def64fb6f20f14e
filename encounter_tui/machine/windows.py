"""Windows. `posix` says what each name is for."""

import _winapi
import errno
import msvcrt
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

assert sys.platform == "win32"  # the type checker skips the rest elsewhere

SERVES_SSH = False
MOVES_OPEN_FILES = False
EDITORS = ("notepad",)
ENDINGS = (signal.SIGBREAK, signal.SIGTERM, signal.SIGINT)
# Hyper-V keeps whole ranges of ports for itself, and they are refused as forbidden.
PORT_TAKEN = (errno.WSAEADDRINUSE, errno.WSAEACCES, errno.EACCES)
READER_GONE = (errno.EPIPE, errno.EINVAL)
_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *\.", re.IGNORECASE)
_TRIES, _PAUSE_SECONDS = 20, 0.05
_HOME_NETWORKS = ("192.168.", "10.")
_VIRTUALBOX = "192.168.56."

# Files


def name_trouble(name: str) -> str:
    # What follows a colon would be written to a hidden stream of another file.
    if sign := re.search(r'[<>:"|?*]', name):
        return f"Windows allows no {sign[0]} in a file's name"
    return f'Windows keeps the name "{device[1]}" for itself' if (device := _DEVICE.match(name)) else ""


def replace(draft: Path, path: Path) -> None:
    # No file can be replaced while it is open, if only to a virus scanner.
    for _ in range(_TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_PAUSE_SECONDS)
    raise PermissionError(errno.EACCES, "it is open in another window or program, or is read-only", str(path))


def scratch() -> tuple[IO[bytes], IO[bytes]]:
    import tempfile

    handle, name = tempfile.mkstemp()
    os.close(handle)
    writer, reader = (os.open(name, os.O_RDWR | os.O_BINARY | os.O_TEMPORARY) for _ in range(2))
    return os.fdopen(writer, "wb"), os.fdopen(reader, "rb", buffering=0)


# Locks


@contextmanager
def range_locked(file: IO[bytes], start: int, length: int) -> Iterator[None]:
    def lock(how: int) -> None:
        at = os.lseek(handle := file.fileno(), 0, os.SEEK_CUR)
        os.lseek(handle, start, os.SEEK_SET)
        try:
            msvcrt.locking(handle, how, length)
        finally:
            os.lseek(handle, at, os.SEEK_SET)

    try:
        lock(msvcrt.LK_NBLCK)
    except OSError as error:  # Wine gives no true cause for a lock that is held
        raise BlockingIOError from error
    try:
        yield
    finally:
        lock(msvcrt.LK_UNLCK)


@contextmanager
def folder_locked(folder: Path) -> Iterator[None]:
    # A folder cannot be locked, so a file in it stands for it.
    with (folder / ".encounter-lock").open("ab") as file:
        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                break
            except PermissionError:
                time.sleep(_PAUSE_SECONDS)
        try:
            yield
        finally:
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)


@contextmanager
def holding(path: Path, data: bytes) -> Iterator[None]:
    # It needs no lock, since an open file cannot be deleted.
    with path.open("wb", buffering=0) as file:
        file.write(data)
        yield


def read_held(path: Path, most: int) -> bytes | None:
    try:
        path.unlink()
    except PermissionError:
        with path.open("rb", buffering=0) as file:
            return file.read(most) or None  # empty until it is written
    return None


# Processes


def ring(process: int) -> None:
    """Any signal would end it, so it is left to its next poll."""


def on_ring(rung: Callable[[], None]) -> None:
    """Nobody rings."""


def on_ending(end: Callable[[], None]) -> None:
    import asyncio

    loop = asyncio.get_running_loop()
    for number in ENDINGS:
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(end))


def apart(sockets: Sequence[int] = ()) -> dict[str, Any]:
    import subprocess

    # Not `socket.share`, which needs the child's number: in a venv, the child only launches the real Python.
    for handle in sockets:
        os.set_handle_inheritable(handle, True)
    handed = subprocess.STARTUPINFO(lpAttributeList={"handle_list": list(sockets)})
    return {"creationflags": subprocess.CREATE_NO_WINDOW, "startupinfo": handed}


def inherited(handle: int) -> int:
    import socket

    return socket.dup(handle)  # Winsock need not know a socket that was made in another process


def hurry(process: int) -> None:
    """It could only be killed, and then it would tell nobody."""


def await_end_of_input() -> None:
    # A read that waits would hold up any thread that loads a library meanwhile.
    with suppress(OSError):
        while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]:
            time.sleep(_PAUSE_SECONDS)


def give_way() -> None:
    import ctypes

    this = ctypes.c_void_p(_winapi.GetCurrentProcess())
    ctypes.windll.kernel32.SetPriorityClass(this, _winapi.BELOW_NORMAL_PRIORITY_CLASS)


def words_of(command: str) -> list[str]:
    import shlex
    import shutil

    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape, reader.quotes = True, "", "", '"'
    words = list(reader)
    # Only a shell knows that `code` is code.cmd.
    return [shutil.which(words[0]) or words[0], *words[1:]] if words else []


def quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w:\\/.-]+", word) else f'"{word}"'


# The network


def socket_trouble(number: int) -> str:
    import ctypes

    return ctypes.FormatError(number).rstrip(". ") if number >= errno.WSABASEERR else os.strerror(number)


def own_addresses() -> dict[str, str]:
    import socket

    # Windows answers for its own name itself. WSL and Hyper-V make networks that no phone is on, under 172.
    hosts = socket.gethostbyname_ex(socket.gethostname())[2]
    hosts.sort(key=lambda host: host.startswith(_VIRTUALBOX) or not host.startswith(_HOME_NETWORKS))
    return dict.fromkeys(hosts, "on one of this machine's networks")
