"""The transcript as Markdown, to be read next week."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from encounter_tui.store.exports.outline import Line, outline
from encounter_tui.store.save import Entry

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#$@^]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<=:):")
"""CommonMark's marks, GitHub's links, and Obsidian's comments, highlights, block ids and fields."""


def escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    text = _SPECIAL.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", text)


def render(entries: Iterable[Entry], *, brief: bool = False, title: str = "") -> str:
    """In full, each action is a list item with its dice beneath. A brief recap has one sentence an action."""
    blocks = []
    for shape, run in groupby(outline(entries, brief=brief, title=title), key=lambda line: line.shape):
        if shape == "row":
            rows = ("| " + " | ".join(map(escaped, line.text.split("\t"))) + " |" for line in run)
            blocks.append("\n".join(("| Who | Side | Figures | State |", "|---|---|---|---|", *rows)))
        else:
            blocks.append(("\n" if shape == "item" else "\n\n").join(written(line, escaped) for line in run))
    return "\n\n".join(blocks) + "\n"


def written(line: Line, escape: Callable[[str], str]) -> str:
    """Any line but a table's row."""
    text = escape(line.text) + (f" *({escape(line.seat)})*" if line.seat else "")
    return {
        "heading": f"{'#' * line.depth} {text}",
        "turn": f"**{text}**",
        "note": f"> {text}",
        "secret": f"> **GM only:** {text}",
        "tally": f"*{text}*",
        "item": f"{'  ' * line.depth}- {f'*{line.label}:* ' if line.label else ''}{text}",
    }[line.shape]
