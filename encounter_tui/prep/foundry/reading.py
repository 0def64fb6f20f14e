"""The JSON that Foundry exports: one actor, a list of them, or a pack with one a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from encounter_tui.engine.base import limits
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.store.toml import BadFile, read_text

_SPACE = re.compile(r"\s*")
_CAUSES = (("[“”‘’]", "it has curly quotes"), ("```", "it has a Markdown fence"), ("#|//|/[*]", "it has a comment"))


def documents(path: Path) -> list[Node]:
    """A pack is a log: a later line replaces, or deletes, an earlier one with its `_id`."""
    latest: dict[object, Node] = {}
    for at, value in enumerate(_values(read_text(path, limits.IMPORT_BYTES), path)):
        held = next((each for key in ("actors", "entries") if isinstance((each := value[key]).raw, list)), value)
        for place, node in enumerate(held.each()):
            key = node["_id"].text if node.raw is value.raw and node["_id"].text else (at, place)
            if node["$$deleted"].true or node["$$indexCreated"]:
                latest.pop(key, None)
            else:
                latest[key] = Node(node.raw)
    if len(latest) > limits.COMBATANTS:
        raise BadFile(f"{path}:1: A file may have up to {limits.COMBATANTS} actors, and this has {len(latest)}.")
    return list(latest.values())


def _values(text: str, path: Path) -> Iterator[Node]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := _SPACE.match(text, at)) and gap.end() < len(text):
        try:
            raw, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            cause = _cause(error)
            raise BadFile(f"{path}:{error.lineno}: This is not JSON ({cause}). Export it from Foundry again.") from None
        except (RecursionError, ValueError):
            line = text.count("\n", 0, gap.end()) + 1
            raise BadFile(f"{path}:{line}: This nests too deep, or has a number too long, to be an actor.") from None
        yield Node(raw)


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a comma comes before a closing bracket"
    named = (cause for sign, cause in _CAUSES if re.match(sign, after))
    return next(named, f"{error.msg.lower().removesuffix(' at')}, column {error.colno}")
