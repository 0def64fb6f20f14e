"""The lists of a stat block, whose items may be bulleted, wrapped, or run together."""

import re
from collections.abc import Iterator

from encounter_tui.engine.preparing.pasting.cleaning import BULLET, CELL
from encounter_tui.engine.preparing.pasting.labels import is_none

EDGES = " \n.,;:|•#-"
_NAMED = re.compile(r"([^:.,;]{1,70}?(?: ?\([^()]{0,60}\))?)(?: ?:| -|\.) (.+)")
_OPENS = re.compile(r"[^:.,;]{1,70}:")
_UNFINISHED = re.compile(r"(?:[,;:+(-]|\b(?:and|or|of|the|an?|to|with|for|by|in|Reach|Range))$")


def parts(text: str, marks: str = ",;") -> list[str]:
    """Split at the marks that are outside brackets."""
    found, depth, start = [], 0, 0
    for sign in re.finditer(rf"[()\[\]{re.escape(marks)}]", text):
        if sign[0] in "()[]":
            depth = max(0, depth + (1 if sign[0] in "([" else -1))
        elif not depth:
            found.append(text[start : sign.start()])
            start = sign.end()
    stripped = (part.strip(" \n.,;:|•") for part in (*found, text[start:]))
    return [part for part in stripped if part and not is_none(part)]


def items(text: str) -> list[str]:
    """One for each bullet; or, with none, for each line that does not go on from the one above."""
    if BULLET in text:
        found = text.split(BULLET)
    else:
        found = []
        for line in filter(None, map(str.strip, text.split("\n"))):
            if found and _goes_on(found[-1], line):
                found[-1] += f"\n{line}"
            else:
                found.append(line)
    return [item.strip() for item in found if item.strip(EDGES) and not is_none(item.strip(" \n.:"))]


def _goes_on(above: str, line: str) -> bool:
    above = above[-600:]
    if line[0].islower() or not line[0].isalpha() or _UNFINISHED.search(above) or above.count("(") > above.count(")"):
        return True
    prose = _OPENS.match(above) and not re.search(r"[0-9]§|%|[0-9][dD]", above)
    return bool(prose) and not _OPENS.match(line) and (not above.endswith(".") or len(line.split()) > 5)


def described(item: str) -> tuple[str, str]:
    """A name, and the words about it, if there are any."""
    found = _NAMED.fullmatch(item)
    return (found[1].strip(), found[2].strip()) if found else (item.strip(EDGES), "")


def entries(flowing: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with its words. An item with no words may be several names."""
    for item in flowing:
        name, words = described(item)
        if words:
            yield name, words
        else:
            yield from map(described, parts(item))


def under_headings(header: str, rows: list[str]) -> list[str]:
    """A table's rows, with each cell after its column's heading: `Sword, Reach 2, Damage 4`."""
    columns = [cell.strip() for cell in header.split(CELL)]
    spelled = []
    for row in rows:
        name, *cells = (cell.strip() for cell in row.split(CELL))
        headings = [*columns[1:], *[""] * len(cells)]
        given = (f"{head} {cell}" for head, cell in zip(headings, cells, strict=False) if cell and not is_none(cell))
        spelled.append(f"{name}: {', '.join(given)}")
    return spelled
