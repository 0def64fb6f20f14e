"""Tells a Foundry export from stat blocks as text, and imports either."""

import os
import re
import sys
from pathlib import Path

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import exactly
from encounter_tui.engine.text import printable
from encounter_tui.prep import pasting
from encounter_tui.prep.foundry import import_actors
from encounter_tui.prep.foundry.reading import pack_folder
from encounter_tui.store.text.toml import BadFile, decode, read_text

_JSON = re.compile(r"""\s*+(?:(?:```|//|#)[^\n]*+\s*+){0,5}(?:\{|\[\s*+[\[\]{"0-9]|/\*)""")
_FOUNDRYS = (".json", ".jsonl", ".db")


def imported(path: Path, system: str | None = None) -> tuple[str, list[str]]:
    """TOML, and the lines of a report. The path `-` is standard input."""
    system = system and exactly(system, systems.NAMES, "system")
    text = None
    if str(path) == "-":
        path = Path("standard input")
        data = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)
        if len(data) > limits.IMPORT_BYTES:
            raise BadFile(f"{path}: Up to {limits.IMPORT_BYTES // 1_000_000} MB can be imported, and this is more.")
        text = decode(data, str(path))
    elif not (os.path.isdir(path) or pack_folder(path) or path.suffix.casefold() in _FOUNDRYS):  # noqa: PTH112
        text = read_text(path, limits.IMPORT_BYTES)
    if text is None or _JSON.match(text):
        actors = import_actors(path, text)
        if system not in (None, actors.system):
            raise BadFile(f"{path}: These are actors for {actors.game}. Leave out --system.")
        return actors.text(), actors.report()
    try:
        pasted = pasting.read(text, system)
    except Refusal as refusal:
        raise Refusal(refusal.code, printable(f"{path}: {refusal.message}")) from None
    return pasted.text(f"From {path.name}"), pasted.report()
