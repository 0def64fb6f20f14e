"""The transcript as messages for a chat, which shows no tables and takes only so much at once."""

import re
from collections.abc import Iterable, Iterator

from encounter_tui.store.exports.markdown import written
from encounter_tui.store.exports.outline import Line, outline
from encounter_tui.store.save import Entry

LIMIT = 2000
_LEAD = 200
"""Room that the longest line leaves for the headings over it."""
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~#]|^[-+]|(?<=\w):(?=//)|:(?=\w+:)")
_BREAKS = (r"[.!?…][\"'”’)]* ", "[;:,] ", " ", ".")


def escaped(text: str) -> str:
    """A backslash does not stop a mention, so a space of no width follows each `@`."""
    text = _SPECIAL.sub(r"\\\g<0>", text.strip()).replace("@", "@\u200b")
    return re.sub(r"^([0-9]+)\.(?= |$)", r"\1\\.", text)


def pieces(entries: Iterable[Entry], *, brief: bool = False, title: str = "") -> list[str]:
    """Messages, each shorter than `LIMIT`. A heading stays with what follows it, and an action whole if it fits."""
    blocks: list[list[str]] = []
    before = None
    for line in (part for whole in outline(entries, brief=brief, title=title) for part in _cut(_untabled(whole))):
        if not (before and (before.shape in ("heading", "turn") or (line.shape == "item" and line.depth))):
            blocks.append([])
        blocks[-1].append(written(line, escaped))
        before = line
    made: list[str] = []
    for block in blocks:
        for text in [whole] if _length(whole := "\n".join(block)) < LIMIT else block:
            if made and _length(joined := f"{made[-1]}\n{text}") < LIMIT:
                made[-1] = joined
            else:
                made.append(text.lstrip())
    return made


def _length(text: str) -> int:
    """As the strictest chat counts, with two for an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _untabled(line: Line) -> Line:
    if line.shape != "row":
        return line
    name, side, *cells = line.text.split("\t")
    return Line("item", f"{name} ({side}): {', '.join(filter(None, cells))}.")


def _cut(line: Line) -> Iterator[Line]:
    """A line that is too long for one message is cut after a sentence, or else at the best place that it has."""
    text = line.text
    while True:
        fits = min(len(text), LIMIT)
        while fits > 1 and (over := _length(written(_saying(line, text[:fits]), escaped)) - (LIMIT - _LEAD)) > 0:
            fits = max(1, fits - (over + 1) // 2)
        if fits == len(text):
            yield _saying(line, text)
            return
        at = next(ends[-1] for mark in _BREAKS if (ends := [found.end() for found in re.finditer(mark, text[:fits])]))
        yield _saying(line, text[:at])
        text = text[at:]


def _saying(line: Line, text: str) -> Line:
    return Line(line.shape, text, line.depth, line.label, line.seat)
