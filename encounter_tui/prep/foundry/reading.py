"""The JSON that Foundry exports: one actor, a list of them, or a pack with one a line."""

import json
import re
import unicodedata
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.text import printable
from encounter_tui.store.toml import BadFile, read_text

_SPACE = re.compile(r"\s*")
_DEBRIS = re.compile(r"\x1b\[[0-9;]*m|\x00")
_CAUSES = (("[“”‘’]", "it has curly quotes"), ("```", "it has a Markdown fence"), ("#|//|/[*]", "it has a comment"))
_BREAKS = ("p", "br", "div", "li", "tr", "td", "h1", "h2", "h3", "h4")


class Node:
    """Any part of an export. Whatever is asked of it may be missing, or of another type than it should be."""

    def __init__(self, raw: Any, path: str = "") -> None:
        self.raw = raw
        self.path = path

    def __getitem__(self, dotted: str) -> "Node":
        raw = self.raw
        for key in dotted.split("."):
            raw = raw.get(key) if isinstance(raw, dict) else None
        return Node(raw, f"{self.path}.{dotted}".lstrip("."))

    def __bool__(self) -> bool:
        return self.raw is not None and self.raw != ""

    @property
    def payload(self) -> "Node":
        return Node(self["system"].raw if isinstance(self["system"].raw, dict) else self["data"].raw)

    @property
    def value(self) -> "Node":
        """The same figure may stand bare, or under `value`."""
        return self["value"] if isinstance(self.raw, dict) else self

    @property
    def text(self) -> str:
        readable = isinstance(self.raw, str | int | float) and not isinstance(self.raw, bool)
        return printable(" ".join(_DEBRIS.sub("", str(self.raw)).split())) if readable else ""

    @property
    def word(self) -> str:
        return unicodedata.normalize("NFKC", self.text).casefold()

    @property
    def true(self) -> bool:
        return self.raw is True or self.word in ("true", "yes", "1")

    @property
    def prose(self) -> str:
        """HTML as plain words. A link to another document leaves its label."""
        parser = _Words()
        parser.feed(self.value.text.replace("<![", "&lt;!["))
        parser.close()
        return Node(re.sub(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", "".join(parser.words))).text

    def parts(self) -> dict[str, "Node"]:
        return (
            {key: Node(raw, f"{self.path}.{key}") for key, raw in sorted(self.raw.items())}
            if isinstance(self.raw, dict)
            else {}
        )

    def each(self) -> list["Node"]:
        found = self.raw if isinstance(self.raw, list) else [self.raw]
        return [node for raw in found if (node := Node(raw, self.path))]


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self._in_code = False

    def handle_data(self, data: str) -> None:
        if not self._in_code:
            self.words.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._in_code = tag in ("style", "script")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        self.words.append(" " * (tag in _BREAKS))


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
