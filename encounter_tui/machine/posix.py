"""Linux, macOS and their kin."""

import errno
import fcntl
import os
import signal
import struct
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

assert sys.platform != "win32"  # the type checker skips the rest elsewhere

SERVES_SSH = True
MOVES_OPEN_FILES = True
EDITORS = ("nano", "vi")
"""The first that is installed is used, unless the GM has chosen one."""
ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
BELL = signal.SIGURG
"""A process that does not listen for it ignores it."""
PORT_TAKEN = (errno.EADDRINUSE,)
READER_GONE = (errno.EPIPE,)
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
_WIRED_OR_WIRELESS = ("en", "eth", "wl")

# Files


def name_trouble(name: str) -> str:
    """Why no file can have this name, where trying it would not say."""
    return ""


def replace(draft: Path, path: Path) -> None:
    draft.replace(path)


def scratch() -> tuple[IO[bytes], IO[bytes]]:
    """A file to write and to read, each from a place of its own. It goes when both are closed."""
    import tempfile

    handle, name = tempfile.mkstemp()
    try:
        return os.fdopen(handle, "wb"), Path(name).open("rb", buffering=0)
    finally:
        Path(name).unlink()


# Locks, which go with the process however that ends


@contextmanager
def range_locked(file: IO[bytes], start: int, length: int) -> Iterator[None]:
    """As SQLite locks. If another process has any of it, raises BlockingIOError or PermissionError."""
    fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, length, start)
    try:
        yield
    finally:
        fcntl.lockf(file, fcntl.LOCK_UN, length, start)


@contextmanager
def folder_locked(folder: Path) -> Iterator[None]:
    """Waits for its turn."""
    with ExitStack() as held:
        held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield


@contextmanager
def holding(path: Path, data: bytes) -> Iterator[None]:
    """Writes a file that `read_held` will find for just so long."""
    draft = path.with_name(f".{path.name}")
    with draft.open("wb", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.write(data)
        draft.replace(path)
        yield


def read_held(path: Path, most: int) -> bytes | None:
    """One that nobody holds is deleted."""
    with path.open("rb", buffering=0) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read(most)
        path.unlink()
    return None


# Processes


def ring(process: int) -> None:
    os.kill(process, BELL)


def on_ring(rung: Callable[[], None]) -> None:
    """Has the running loop call this whenever another process rings."""
    import asyncio

    asyncio.get_running_loop().add_signal_handler(BELL, rung)


def on_ending(end: Callable[[], None]) -> None:
    """Has the running loop call this when the process is told to end."""
    import asyncio

    for number in ENDINGS:
        asyncio.get_running_loop().add_signal_handler(number, end)


def apart(sockets: Sequence[int] = ()) -> dict[str, Any]:
    """Popen's arguments for a child that never sees Ctrl+C, and inherits these sockets."""
    return {"start_new_session": True, "pass_fds": sockets}


def inherited(handle: int) -> int:
    """In that child, the number by which one of the sockets can be used."""
    return handle


def hurry(process: int) -> None:
    """For a child whose input is about to be closed, which it may not be reading yet."""
    os.kill(process, signal.SIGTERM)


def await_end_of_input() -> None:
    os.read(0, 1)


def give_way() -> None:
    """To other processes."""
    os.nice(10)


def words_of(command: str) -> list[str]:
    """As a shell would split it. Raises ValueError for an open quote."""
    import shlex

    return shlex.split(command)


def quoted(word: str) -> str:
    """For the GM to paste into a shell."""
    import shlex

    return shlex.quote(word)


# The network


def socket_trouble(number: int) -> str:
    return os.strerror(number)


def own_addresses() -> dict[str, str]:
    """Each with where it is from, the likeliest first."""
    import socket

    found = {}
    with socket.socket(type=socket.SOCK_DGRAM) as asking:
        for _, name in sorted(socket.if_nameindex(), key=lambda each: not each[1].startswith(_WIRED_OR_WIRELESS)):
            with suppress(OSError):
                host = socket.inet_ntoa(fcntl.ioctl(asking, _SIOCGIFADDR, struct.pack("64s", name.encode()))[20:24])
                found[host] = f"on {name}"
    return found
