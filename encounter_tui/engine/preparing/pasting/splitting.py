"""Finds the stat blocks in a text: which game each is of, where it begins, and its name."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.pasting.cleaning import BULLET, TITLE, recased
from encounter_tui.engine.preparing.pasting.lists import EDGES
from encounter_tui.engine.preparing.pasting.reading import TAKEN, Reader

_LOOKS_BACK = 20
"""Lines above the figures in which the name may be."""
_LABELLED = re.compile(rf"(?:[{BULLET}{TITLE}] )?(?:character name|name|character) ?[:|] ?", re.IGNORECASE)
_ASIDE = re.compile(r" ?[(\[|]|, | - |: |; |\. (?=[A-Z]\w* ?:)| (?=[A-Z]\w+:)")
_LAST_WORDS = re.compile(r"(?:[A-Z][\w'-]{0,30}+ (?:(?:of|the) ){0,2}){0,4}[A-Z][\w'-]{0,30}+(?: ?\([^()]{0,60}\))?\Z")


class Core(NamedTuple):
    """Where the labels that tell a stat block lie."""

    start: int
    end: int
    game: str
    labels: frozenset[str]


class Block(NamedTuple):
    game: str
    name: str
    """Empty if none is given."""
    aside: str
    text: str
    """Without the name."""
    doubted: bool
    """Another line might as well be the name."""


class _Title(NamedTuple):
    start: int
    end: int
    doubted: bool = False


def cores(text: str, readers: Mapping[str, Reader]) -> list[Core]:
    found: list[Core] = []
    for core in sorted(core for game, reader in readers.items() for core in _cores(text, game, reader)):
        if found and core.start < found[-1].end:
            found[-1] = found[-1]._replace(end=core.start)
        found.append(core)
    return found


def _cores(text: str, game: str, reader: Reader) -> Iterator[Core]:
    """Neighbouring labels first, so that a stray one in prose does not begin a stat block."""
    groups = [
        Core(run.start, run.end, game, frozenset(key for key, values in run.values.items() if values))
        for run in reader.signs.runs(text)
    ]
    for near in (True, False):
        joined: list[Core] = []
        for group in groups:
            last = joined[-1] if joined else None
            gap = text[last.end : min(group.start, last.end + 2000)] if last else ""
            close = not re.search(r"[^\W\d]{5}", gap) if near else len(gap) < 2000
            if last and close and not last.labels & group.labels:
                joined[-1] = last._replace(end=group.end, labels=last.labels | group.labels)
            else:
                joined.append(group)
        groups = [group for group in joined if len(group.labels) > 1 or not _in_prose(text, group.start)]
    return (group for group in groups if reader.claims(group.labels))


def _in_prose(text: str, at: int) -> bool:
    return bool(re.search(r"\b[a-z]+\s\Z", text[max(0, at - 20) : at]))


def blocks(text: str, found: list[Core], readers: Mapping[str, Reader]) -> Iterator[Block]:
    floors = [0, *(core.end for core in found)]
    titles = [_title(text, floor, core.start, readers[core.game]) for floor, core in zip(floors, found, strict=False)]
    starts = [0, *(title.start for title in titles[1:]), len(text)]
    for at, (core, title) in enumerate(zip(found, titles, strict=True)):
        name, aside = _parted(text[title.start : title.end], readers[core.game])
        rest = text[starts[at] : title.start] + TAKEN + text[title.end : starts[at + 1]]
        if not name and (below := re.search(rf"(?im)^{_LABELLED.pattern}.+", rest)):
            name, aside = _parted(below[0], readers[core.game])
            rest = rest[: below.start()] + TAKEN + rest[below.end() :]
        yield Block(core.game, name, aside, rest, title.doubted)


def _title(text: str, floor: int, core: int, reader: Reader) -> _Title:
    """The name's place between the last stat block's figures and this one's."""
    captions = re.compile(rf"(?:\b(?:{reader.captions})\b|[\s|:#{BULLET}])++\Z", re.IGNORECASE)
    tail = captions.search(text, max(floor, core - 100), core)
    end = tail.start() if tail else core
    lowest = max(floor, end - 4000)
    lines = list(re.compile(".+").finditer(text, lowest, end))[-_LOOKS_BACK:]
    ranked = re.compile(rf"(?:[(\[]|, |- )[\w ,]{{0,30}}?\b(?:{reader.ranks})\b", re.IGNORECASE)
    if lines and "\n" not in text[end:core]:
        line = lines[-1]
        whole = line.start() == 0 or text[line.start() - 1] == "\n"
        if whole and (_LABELLED.match(line[0]) or _names(line[0].rstrip(EDGES), reader)):
            return _Title(line.start(), line.end())
        last = _LAST_WORDS.search(text, max(line.start(), end - 200), line.start() + len(line[0].rstrip(EDGES)))
        if last and (not whole or ranked.search(last[0])):
            return _Title(last.start(), line.end(), doubted=True)
    lines = [line for line in lines if line.start() == 0 or text[line.start() - 1] == "\n"]
    named = [line for line in lines if _names(line[0], reader)]
    marked = (
        [line for line in lines if _LABELLED.match(line[0])]
        or [line for line in named if ranked.search(line[0])]
        or [line for line in named if line[0].startswith(TITLE)]
    )
    if marked:
        return _Title(*marked[-1].span())
    if not named:
        begins = end if not tail or "\n" in tail[0] else max(floor, text.rfind("\n", 0, core) + 1)
        return _Title(begins, begins)
    chosen = named[-1]
    above = named[-2] if len(named) > 1 and named[-2].end() + 1 == chosen.start() else None
    if above and _capitals(above[0]) and not _capitals(chosen[0]):
        return _Title(*above.span(), doubted=True)
    apart = chosen.start() == 0 or text[chosen.start() - 2 : chosen.start()] == "\n\n"
    return _Title(*chosen.span(), doubted=bool(above) or not (apart or chosen is lines[-1]))


def _capitals(line: str) -> bool:
    return all(word[0].isupper() for word in re.findall(r"[^\W\d]{4,}", line))


def _names(line: str, reader: Reader) -> bool:
    """Whether the line could be a name, with perhaps a few words beside it."""
    line = line.removeprefix(TITLE).strip().removesuffix(":")
    name = _ASIDE.split(line, 1)[0]
    if not (0 < len(name.split()) <= 7 and len(line) <= 100 and re.match(r"\"?[^\W_]", name)):
        return False
    if re.search(r"[.,;:]$|[§%;|]|[0-9][dD]", line) or ":" in line.partition("(")[0]:
        return False
    if not re.search(r"[^\W\d]", name) or reader.signs.count(line) > 1:
        return False
    bare = re.fullmatch(rf"(?:{reader.ranks}|{reader.captions}|[0-9,]+ points)", name, re.IGNORECASE)
    return not (bare or reader.headings.word.fullmatch(name) or reader.headings.stop.match(line))


def _parted(title: str, reader: Reader) -> tuple[str, str]:
    """The name, and what stands beside it."""
    title = _LABELLED.sub("", title, 1).strip(EDGES)
    found = _ASIDE.search(title, 1) or re.search(rf"(?i) (?=(?!hero|foe)(?:{reader.ranks})\Z)", title)
    name, aside = (title[: found.start()], title[found.start() :]) if found else (title, "")
    name = name.strip(EDGES)
    return (recased(name), aside.strip(EDGES)) if fold(name) else ("", aside)
