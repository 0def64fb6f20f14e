"""What importing from Foundry VTT needs of a game: stat blocks, made from the actors of an export.

A game takes part by returning an `Importer` from `System.importer()`. A file goes to the first that knows an actor.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import Any, ClassVar

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.text import printable

_DEBRIS = re.compile(r"\x1b\[[0-9;]*m|\x00")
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
        text = unicodedata.normalize("NFC", str(self.raw)) if readable else ""
        return printable(" ".join(_DEBRIS.sub("", text).split()))

    @property
    def word(self) -> str:
        return unicodedata.normalize("NFKC", self.text).casefold().removesuffix(".")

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


class Converted(Record):
    """One actor as a table of an encounter file."""

    cast: str
    table: dict[str, Any]
    summary: str
    guessed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


class Importer(ABC):
    game: ClassVar[str]
    """The game's short name."""
    unknown: ClassVar[str]
    """Follows the name of an actor in no known shape: what it lacks, and what to export instead."""

    @abstractmethod
    def knows(self, actor: Node) -> bool:
        """Whether the actor has one of this game's shapes."""

    @abstractmethod
    def other_game(self, actor: Node) -> str:
        """The name of the kindred game that the actor is from, if it is from one."""

    @abstractmethod
    def convert(self, actors: Sequence[Node], shelf: Shelf) -> list[Converted]:
        """Tables that always load, with names that differ. Every actor is one that it `knows`."""
