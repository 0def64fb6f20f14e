"""What a game's files held when it began, or when it last took in their edits. A step of the save carries it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import from_plain
from encounter_tui.engine.files.stock import Raw, as_list, given
from encounter_tui.engine.state import State
from encounter_tui.engine.text import printable
from encounter_tui.store import encounters, parties
from encounter_tui.store.rows import Edition
from encounter_tui.store.text import guessing, toml


def edition_of(scene: State, digests: dict[str, str]) -> Edition:
    return Edition(files=digests, laid_out=msgspec.json.encode(scene).decode())


def scene_in(edition: Edition) -> State:
    return from_plain(msgspec.json.decode(edition.laid_out))


def digests_of(path: Path) -> dict[str, str]:
    """Of an encounter and of every party and scene that it leads to. One that cannot be read has an empty one."""
    from hashlib import sha256  # slow to import, and a bundled encounter has no digests

    found: dict[str, str] = {}
    queue = [path]
    for each in queue:
        if (name := printable(str(each.resolve()))) in found or len(found) > limits.ITEMS:
            continue
        found[name] = ""
        with suppress(Refusal):
            text = toml.read_text(each)
            found[name] = sha256(text.encode()).hexdigest()
            queue += _named_by(guessing.headed(toml.parse(text, name)), each.parent)
    return found


def mark_of(digests: dict[str, str]) -> str:
    """Tells this state of the files from any other."""
    return msgspec.json.encode(digests).decode()


def _named_by(tables: Raw, folder: Path) -> Iterator[Path]:
    scenes = (given(each, "file") if isinstance(each, dict) else each for each in as_list(given(tables, "scenes")))
    for find, names in ((parties.find, as_list(given(tables, "party"))), (encounters.find, scenes)):
        for name in names:
            with suppress(Refusal):
                yield from [find(name, folder)] if isinstance(name, str) else ()
