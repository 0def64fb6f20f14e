"""The titles of a folder's encounters, from the top of each file, so that a list of hundreds opens at once."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import tomli

from encounter_tui import systems
from encounter_tui.engine.edges.shelf import SceneFile
from encounter_tui.engine.names import fold
from encounter_tui.engine.text import printable

_TOP_BYTES = 8192
_LONGEST_TITLE = 80
_TABLE = re.compile(r"^[ \t]*\[", re.MULTILINE)


def scenes_in(folder: Path, game: str) -> list[SceneFile]:
    """By title. Another game's file is left out, but one that cannot be read is listed, and says why if picked."""
    found = []
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            name = file.name
            if name.casefold().endswith(".toml") and name == printable(name) and name != "pyproject.toml":
                with suppress(OSError):
                    if file.is_file():
                        title, system = _glance(file.path, file.stat().st_mtime_ns, file.stat().st_ino)
                        found += [SceneFile(name, title, bundled=False)] if system in (game, "") else []
    return sorted(found, key=lambda each: (not each.title, fold(each.title), each.name))


@lru_cache(maxsize=4096)
def _glance(path: str, *_version: int) -> tuple[str, str]:
    """Its title and its game, either of which is empty if it is not plain to see."""
    top = b""
    with suppress(OSError), Path(path).open("rb") as file:
        top = file.read(_TOP_BYTES)
    text = _TABLE.split(top.decode("utf-8-sig", errors="replace"), maxsplit=1)[0]
    title, system = _value(text, "title|name"), fold(_value(text, "system|game"))
    usual = systems.NAMES[0] if title and not system else ""
    return title[:_LONGEST_TITLE], next((name for name in systems.NAMES if name in system), usual)


def _value(text: str, keys: str) -> str:
    if line := re.search(rf"(?im)^[ \t]*(?:{keys})[ \t]*(=[ \t]*[\"'][^\r\n]*)", text):
        with suppress(tomli.TOMLDecodeError):
            return printable(tomli.loads(f"value {line[1]}")["value"]).strip()
    return ""
