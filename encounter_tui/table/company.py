"""Who is at a save just now.

Each seat keeps a file locked in a folder beside the save. The lock goes with the process, however that ends.
"""

import fcntl
import os
import re
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

BELL = signal.SIGURG
"""Says that the game has changed. A process that does not listen for it ignores it."""
_NAME_BYTES = 400


def _folder(save: Path) -> Path:
    save = save.resolve()
    return save.with_name(f".{save.name[:80]}.seats")


@contextmanager
def seated(save: Path, name: str) -> Iterator[None]:
    """Counts this process as present. Where the folder cannot be written, it plays on unlisted."""
    folder = _folder(save)
    card, draft = folder / str(os.getpid()), folder / f".{os.getpid()}"
    with ExitStack() as held:
        # A second try, since the last to leave takes the folder away.
        for _ in range(2):
            with suppress(OSError):
                folder.mkdir(exist_ok=True)
                file = held.enter_context(draft.open("wb", buffering=0))
                fcntl.flock(file, fcntl.LOCK_EX)
                file.write(name.encode())
                draft.replace(card)
                break
        try:
            yield
        finally:
            with suppress(OSError):
                card.unlink()
                present(save)
                folder.rmdir()


def present(save: Path) -> list[str]:
    """The names of the other seats, each once."""
    return sorted(set(_others(save).values()), key=str.casefold)


def ring(save: Path) -> None:
    """Has the other seats look now, and not at their next poll."""
    for process in _others(save):
        with suppress(OSError):
            os.kill(process, BELL)


def _others(save: Path) -> dict[int, str]:
    """Names by process. It clears away the cards of those that were killed."""
    names = {}
    try:
        cards = [card for card in _folder(save).iterdir() if re.fullmatch("[1-9][0-9]{0,8}", card.name)]
    except OSError:
        return {}
    for card in cards:
        with suppress(OSError), card.open("rb", buffering=0) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                names[int(card.name)] = file.read(_NAME_BYTES).decode(errors="replace")
            else:
                card.unlink()
    names.pop(os.getpid(), None)
    return names
