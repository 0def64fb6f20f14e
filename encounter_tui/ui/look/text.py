"""Lines of styled text, measured in terminal cells. No text is ever read as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from rich.cells import cell_len, chop_cells, get_character_cell_size, set_cell_size

from encounter_tui.engine.text import printable

Span = tuple[str, str]
"""Text, and the theme's roles that style it, split by spaces."""
Line = list[Span]

_WORDS = re.compile(r" +|[0-9]+ → [^ ]+|(?:[▶✗] )?(?:[A-Z][a-z]+ (?=[0-9]++(?! →)))?[^ ]+")
"""`9 → 4`, `▶ Amra` and `Guard 2` each stay on one line."""
_TEXT = itemgetter(0)


@lru_cache(maxsize=1024)
def cells(text: str) -> int:
    # Rich would keep thousands of the texts that it is asked about, so it gets only the hard ones.
    return len(text) if is_narrow(text) else cell_len(text)


def is_narrow(text: str) -> bool:
    """Whether each character takes one cell."""
    return text.isascii() or set(map(get_character_cell_size, set(text))) == {1}


def width_of(line: Iterable[Span]) -> int:
    return sum(map(cells, map(_TEXT, line)))


def cut(line: Sequence[Span], width: int) -> Line:
    """The line, ending in … if it is too long."""
    if width_of(line) <= width:
        return list(line)
    kept: Line = []
    room = width - 1
    for text, role in line if width > 0 else ():
        if cells(text) > room:
            return [*kept, (set_cell_size(text, room) + "…", role)]
        kept.append((text, role))
        room -= cells(text)
    return kept


def fit(line: Sequence[Span], width: int, fill: Span = (" ", "plain")) -> Line:
    """The line cut or filled to exactly that width."""
    spare = width - width_of(line)
    if spare < 0:
        return cut(line, width)
    return [*line, (fill[0] * spare, fill[1])] if spare else list(line)


def gap(width: int) -> Span:
    return " " * width, "plain"


def apart(left: Sequence[Span], right: Sequence[Span], width: int, fill: Span = (" ", "plain")) -> Line:
    """One line pushed to each edge. The left gives way."""
    right = cut(right, width)
    return [*fit(left, width - width_of(right), fill), *right]


def marked(line: Iterable[Span], role: str) -> Line:
    """The line with one more role laid over it. A search's match keeps its own colours, which a mix would spoil."""
    return [(text, own if own == "found" else f"{own} {role}") for text, own in line]


def joined(parts: Iterable[Sequence[Span]], between: Span) -> Line:
    line: Line = []
    for part in parts:
        line += [between, *part] if line else part
    return line


def wrap(line: Sequence[Span], width: int, hang: int = 0) -> list[Line]:
    """Breaks a line between words. Those after the first are indented by `hang`."""
    if width_of(line) <= width:
        return [list(line)]
    width = max(width, 2)
    hang = hang if hang * 3 <= width else 0
    lines: list[Line] = []
    for start, stop in _breaks("".join(text for text, _ in line), width, hang):
        lines.append([gap(hang)] if lines else [])
        at = 0
        for text, role in line:
            if part := text[max(0, start - at) : max(0, stop - at)]:
                lines[-1].append((part, role))
            at += len(text)
    return lines


def _breaks(text: str, width: int, hang: int) -> Iterator[tuple[int, int]]:
    """Where each line starts and stops. A word is broken only if no line could hold it."""
    start = stop = at = used = 0
    for word in _WORDS.findall(text):
        for piece in chop_cells(word, width - hang) if cells(word) > width - hang else (word,):
            if piece[0] != " " and used + cells(piece) > width:
                yield start, stop
                start, used = at, hang
            used += cells(piece)
            at += len(piece)
            stop = stop if piece[0] == " " else at
    yield start, stop


def paragraphs(texts: Iterable[str], role: str, width: int, hang: int = 0) -> list[Line]:
    """Any texts, wrapped, with their own line breaks kept."""
    return [
        line for text in texts for part in text.split("\n") for line in wrap([(printable(part), role)], width, hang)
    ]


def flow(items: Sequence[Line], width: int, most: int, last: Line | None = None) -> list[Line]:
    """As many whole items as fit in `most` lines. If some are left out, `last` stands for them."""
    between = gap(3 if width > 100 else 2)
    rows: list[list[Line]] = []
    for item in items:
        if rows and width_of(joined((*rows[-1], item), between)) <= width:
            rows[-1].append(item)
        elif len(rows) < most:
            whole = wrap(item, width, hang=4)
            rows += [[line] for line in whole] if len(rows) + len(whole) <= most else [[item]]
        else:
            if last and rows:
                while len(rows[-1]) > 1 and width_of(joined((*rows[-1], last), between)) > width:
                    rows[-1].pop()
                rows[-1].append(last)
            break
    return [cut(joined(row, between), width) for row in rows]


def beside(*columns: Sequence[Line]) -> list[Line]:
    """Blocks of equal height, side by side."""
    return [[span for line in lines for span in line] for lines in zip(*columns, strict=True)]


def block(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Lines cut or filled to exactly that size."""
    return [fit(lines[at] if at < len(lines) else (), width) for at in range(height)]
