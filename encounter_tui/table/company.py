"""Who is at a save just now.

Each seat keeps a file locked in a folder beside the save. The lock goes with the process, however that ends.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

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
    """The names of the other seats, each once. It clears away the cards of those that were killed."""
    names, folder = set(), _folder(save)
    try:
        cards = [card for card in folder.iterdir() if card.name.isdecimal() and card.name != str(os.getpid())]
    except OSError:
        return []
    for card in cards:
        with suppress(OSError), card.open("rb", buffering=0) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                names.add(file.read(_NAME_BYTES).decode(errors="replace"))
            else:
                card.unlink()
    return sorted(names, key=str.casefold)
