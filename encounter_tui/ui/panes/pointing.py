"""Finding who or what is drawn at a spot."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from encounter_tui.ui.look.text import Line, Span, cells

Target = tuple[Literal["who", "zone"], str]
"""A combatant's id, or a zone's name."""


def tagged(line: Iterable[Span], target: Target) -> Line:
    """The line, with each span that stands for nothing yet standing for this. A role outlasts wrapping and cutting."""
    tag = "\t".join(target)
    return [(text, role if "\t" in role else f"{role}\t{tag}") for text, role in line]


def untagged(line: Iterable[Span]) -> Line:
    return [(text, role.partition("\t")[0]) for text, role in line]


def tag_at(line: Iterable[Span], x: int) -> Target | None:
    for text, role in line:
        if 0 <= x < cells(text) and "\t" in role:
            _, kind, name = role.split("\t", 2)
            return "who" if kind == "who" else "zone", name
        x -= cells(text)
    return None


def name_at(line: Iterable[Span], x: int, known: Mapping[str, Target]) -> Target | None:
    """The longest of the `known` names that is written across that column."""
    text = "".join(text for text, _ in line)
    for name in sorted((name for name in known if name in text), key=len, reverse=True):
        for found in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            if cells(text[: found.start()]) <= x < cells(text[: found.end()]):
                return known[name]
    return None
