"""One stat block on its way to a table. Whatever a game's reader does not take from the text is reported, and kept."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, ClassVar

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problem
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.preparing.fitting import problems_in
from encounter_tui.engine.preparing.pasting import lists
from encounter_tui.engine.preparing.pasting.cleaning import BULLET, CELL, flowed
from encounter_tui.engine.preparing.pasting.labels import Labels
from encounter_tui.engine.specs import StatBlock

TAKEN = "\0"
"""Stands where text has been read."""
MOST_ITEMS = 100
_FOOTER = re.compile(
    r"^(?:(?i:page|p\.) ?[0-9]{1,3}(?: of [0-9]{1,3})?|[0-9]{1,3} (?:\| )?[A-Z][A-Z' :&-]{5,60}"
    r"|[A-Z][A-Z' :&-]{5,60} (?:\| )?[1-9][0-9]{1,2})$\n?|(?<=[.;,]\n)[0-9]{1,3}$\n?",
    re.MULTILINE,
)
_MID_SENTENCE = re.compile(r"(?:\b[a-z]+ ){2}(?:\S+ ){0,3}[a-z]+,?\n\Z")
_RUNS_ON = re.compile(
    rf"\n\n(?!{BULLET}|[^\n:.]{{1,70}}:)|\n#|(?<!{BULLET})(?<!{BULLET} )"
    r"(?:\n[A-Z][A-Z' -]{4,60}+(?=\n[^\n]{30})|\s[A-Z]{2}[A-Z'-]{0,20}(?: [A-Z][A-Z'-]{0,20}){1,8}(?=\s[A-Z][a-z ]|\Z))"
)


class Headings:
    """The words that open a part of a stat block: alone on a line, before a colon or a bullet, or in capitals."""

    def __init__(self, spellings: Mapping[str, str], stops: str) -> None:
        """`stops` are labels of figures, which end a list where they open a line or a sentence."""
        self.keys = list(spellings)
        names = "|".join(f"({pattern})" for pattern in spellings.values())
        self.word = re.compile(rf"(?<![\w'-])(?:{names})(?![\w'-])(?: ?\[-?[0-9]{{1,4}}\])?", re.IGNORECASE)
        self.stop = re.compile(rf"(?:^|(?<=\. ))(?:{BULLET} )?(?:{stops})[ :|]{{1,3}}[+-]?[0-9]", re.I | re.MULTILINE)

    def found(self, text: str) -> Iterator[tuple[str, int, int]]:
        for word in self.word.finditer(text):
            before = f"\n{text[max(0, word.start() - 3) : word.start()]}"[-3:]
            if _heads(word[0], before, text[word.end() : word.end() + 3]):
                yield self.keys[(word.lastindex or 1) - 1], word.start(), word.end()


def _heads(word: str, before: str, after: str) -> bool:
    """Whether the word is a heading, by the few characters on each side."""
    marked = after.lstrip(" ").startswith((":", BULLET))
    if re.search(rf"[\n{TAKEN}](?:[#{BULLET}] )?\Z", before) and (marked or re.match(r" ?[\n|]|\Z", after)):
        return True
    if word.isupper() and len(word) > 4:
        return not before.endswith(f"{BULLET} ") and not re.match(" ?[0-9(]", after)
    # In "Natural Armor:" the word is only the end of an item's name.
    return marked and word[0].isupper() and (BULLET in after or not re.search(r"[^\W\d] \Z", before))


def _interrupts(body: str, at: int, found_by: re.Pattern[str]) -> bool:
    """Whether what looks like the end of a list is a page's footer, or a figure in the middle of a sentence."""
    if _FOOTER.match(body[at : at + 100].lstrip()):
        return True
    wrapped = BULLET in body[:at] and not body.startswith(BULLET, at) and _MID_SENTENCE.search(body[:at][-200:])
    return found_by is not _RUNS_ON and bool(wrapped)


class Reading:
    def __init__(self, name: str, aside: str, text: str, shelf: Shelf) -> None:
        self.aside = aside
        """What stood beside the name, such as a tier."""
        self.rest = text
        self.shelf = shelf
        self.table: dict[str, Any] = {"name": name, "side": "foes"}
        self.read: list[tuple[str, str]] = []
        """For the GM to look over: a label, and what was read under it."""
        self.guessed: list[str] = []
        self.unread: list[str] = []

    # Taking from the text

    def take(self, pattern: str, most: int = 1) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.rest, re.IGNORECASE | re.MULTILINE))[:most]
        self.strike((each.start(), each.end()) for each in found)
        return found

    def strike(self, spans: Iterable[tuple[int, int]]) -> None:
        for start, end in list(spans):
            self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]

    def figures(self, labels: Labels) -> dict[str, list[str]]:
        """What is first given for each label. One that comes again is left, and so is reported."""
        found: dict[str, list[str]] = {}
        for run in list(labels.runs(self.rest)):
            if not any(found.get(key) for key in run.values):
                found |= run.values
                self.strike([(run.start, run.end)])
        return found

    def sections(self, headings: Headings, *wanted: str) -> dict[str, list[str]]:
        """The text under each of the wanted headings, up to the next heading or to prose that runs on."""
        found: dict[str, list[str]] = {}
        marks = list(headings.found(self.rest))[:MOST_ITEMS]
        for (key, start, after), end in zip(marks, [*(m[1] for m in marks[1:]), len(self.rest)], strict=False):
            if key not in wanted:
                continue
            body = self.rest[after:end].partition(TAKEN)[0]
            first = len(body) - len(body.lstrip(" :\n"))
            for pattern in (headings.stop, _RUNS_ON):
                ends = (each.start() for each in pattern.finditer(body, first) if each.start() > first)
                body = body[: next((at for at in ends if not _interrupts(body, at, pattern)), None)]
            heading = self.rest[start:after]
            self.strike([(start, after + len(body))])
            for footer in _FOOTER.findall(body):
                self.puzzle(f"{footer} (a page's footer?)")
            body = _FOOTER.sub("", body).strip(" :\n#")
            if body.startswith(CELL):
                body = f"{heading} {body}"
            header, *rows = body.split("\n")
            if rows and CELL in header and not re.search("[0-9]", header):
                body = "".join(f"{BULLET} {row}\n" for row in lists.under_headings(header, rows))
            found.setdefault(key, []).append(body)
        return found

    def capped(self, items: Iterable[Any]) -> list[Any]:
        every = list(items)
        if len(every) > MOST_ITEMS:
            raise Refusal("too-many", f"A list may have up to {MOST_ITEMS} items, and one has {len(every)}.")
        return every

    # Making the table

    def put(self, key: str, value: object, under: str = "") -> None:
        (self.table.setdefault(under, {}) if under else self.table)[key] = value

    def add(self, key: str, value: object) -> None:
        self.table.setdefault(key, []).append(value)

    def show(self, label: str, *what: object) -> None:
        if words := ", ".join(str(each) for each in what if each):
            self.read.append((label, words))

    def note(self, label: str, text: str) -> None:
        """Something understood, which the game keeps only as words."""
        if text := flowed(text).strip(" ,;|•"):
            self.add("notes", f"{label}: {text}" if label else text)
            self.show(label or "Note", text)

    def belongings(self, sections: Mapping[str, list[str]], *worded: str) -> None:
        """The gear, and the `worded` sections as notes."""
        items = (item for text in sections.get("gear", ()) for item in lists.items(text))
        self.put("gear", self.capped(part for item in items for part in lists.parts(flowed(item))))
        self.show("Gear", *self.table["gear"])
        for key in worded:
            for text in sections.get(key, ()):
                self.note(key.title() * (key != "notes"), text.lstrip(BULLET).replace(f"\n{BULLET}", ","))

    def puzzle(self, text: str) -> None:
        """Something not understood. It is kept as a note."""
        if re.search(r"\w", text := flowed(text).strip(" ,;:|•#").lstrip(". ")):
            self.unread.append(text)
            self.add("notes", text)

    def finish(self, kind: type[StatBlock]) -> None:
        """Reports what is left of the text, and takes out whatever would not load."""
        aside = ", ".join(filter(None, (words.strip(lists.EDGES) for words in re.split(r"[()\[\]]", self.aside))))
        left = [part for text in (aside, self.rest) for part in re.split(f"{TAKEN}+|\n\n", text)]
        for part in self.capped(part for part in left if re.search(r"\w", part)):
            self.puzzle(part)
        for _ in range(5):
            if not (problems := problems_in(self.table, kind, self.shelf)):
                self.table["notes"] = self.table.pop("notes", [])
                self.table = {key: value for key, value in self.table.items() if value not in ([], {})}
                return
            for problem in sorted(problems, key=lambda each: [(str(type(p)), p) for p in each.path], reverse=True):
                self._drop(problem)
        raise Refusal("bad-table", problems[0].message)

    def _drop(self, problem: Problem) -> None:
        holder: Any = self.table
        try:
            for part in problem.path[:-1]:
                holder = holder[part]
            value = holder.pop(problem.path[-1])
        except (LookupError, AttributeError, TypeError):
            return
        owner = holder.get("name", "") if isinstance(holder, dict) and holder is not self.table else ""
        key = problem.path[-1] if isinstance(problem.path[-1], str) else ""
        self.puzzle(f"{owner} {key} {value} is left out: {problem.message}")


class Reader(ABC):
    """What a game knows of its stat blocks as text."""

    signs: ClassVar[Labels]
    """The labels that tell this game's stat blocks, and that each has only once."""
    example: ClassVar[str]
    """A few of them with figures, for the refusal of a text that has none."""
    headings: ClassVar[Headings]
    captions: ClassVar[str]
    """A pattern for the words that head its figures, and say nothing themselves."""
    ranks: ClassVar[str] = "hero|foe"
    """A pattern for the words that may stand beside a name, and so mark its line."""

    def claims(self, labels: Set[str]) -> bool:
        """Whether these of its signs, found together, make a stat block."""
        return len(labels) >= 3

    @abstractmethod
    def read(self, reading: Reading) -> None:
        """Takes what it understands from the text, and puts it in the table."""


def side_given(reading: Reading) -> str:
    """`(hero)` or `(foe)` beside the name, which is then no longer there."""
    found = re.search(r"\b(?:(hero|pc|player character)|foe|npc)\b", reading.aside, re.IGNORECASE)
    if not found:
        return ""
    reading.aside = reading.aside.replace(found[0], "", 1)
    reading.put("side", side := "heroes" if found[1] else "foes")
    return side


def is_hero(reading: Reading) -> bool:
    """Sets the side, for a game whose heroes and foes have the same figures."""
    side = side_given(reading)
    if not side and (player := reading.take(r"\bplayer(?: name)?: ?([^\n\0|]+)")):
        reading.put("side", side := "heroes")
        reading.note("Player", player[0][1])
    reading.show("Is", {"heroes": "hero", "foes": "foe", "": 'foe, with no "(hero)" by the name'}[side])
    return side == "heroes"
