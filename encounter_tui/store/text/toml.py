"""Reads TOML as people save it, and finds the line of any key in it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Path as KeyPath
from encounter_tui.engine.conform import Problem
from encounter_tui.engine.files.typed import Typed
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.text import printable
from encounter_tui.store.text import decoding

# These are compiled only when they are used, since a save opens without them.
# A string that is never closed still matches, or each quote inside it would start a new search.
_STRING = r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:\'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+\'?'''
_TOKEN = rf"(?s)#[^\n]*|{_STRING}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#]+"
_LOOSE = rf"""(?smx)
    \#[^\n]* | {_STRING}
    | ^[ \t]*+\[\[?[ \t]*+(?P<header>[A-Za-z][\w .-]{{0,80}})\]\]?[ \t]*(?=\#|$)
    | (?<![\w-])(?P<key>[^\W\d][\w-]{{0,40}}+(?:[ \u00a0]{{1,3}}\w[\w-]{{0,40}}+){{0,4}})(?=[ \t\u00a0]*[=.])
    | (?<![\w-])(?P<truth>(?i:true|false))(?![\w-])
    | (?<==)[ \t]*+(?P<figure>[0-9]{{1,3}}(?:[ ]?%|[ ]?(?i:cd)|/[0-9/]{{1,5}}|(?i:d)[0-9]{{0,3}}(?:[+-][0-9]{{1,3}})?))
      (?=[ \t]*+(?:[,}}\#]|$))
    | (?P<minus>[\u2212\u2013](?=[0-9]))
    | (?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff])"""
# Two values whose inner quotes are curly, which TOML would take for one.
_RUN_TOGETHER = r'"[^"“”\n]*+”[ \t]*+,[ \t]*+(?:[^"“”\n]*=[ \t]*+)?“[^"“”\n]*+"'
_CURLY = 'This line has curly quotes, as a word processor makes. Retype them as straight ones: "like this".'
_BY_EXAMPLE = "`encounter new conan` gives a file to start from."
_NESTED = r"(?:[\[{.][^\[\]{}.\n]*+){10}"


class BadFile(Refusal):
    """One line for each problem, as `FILE:LINE: what, and how to mend it`."""

    def __init__(self, *lines: str) -> None:
        super().__init__("bad-file", "\n".join(map(printable, lines)))
        self.lines = lines


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    tables: dict[str, Any]
    typed: Typed | None = None
    """Where the tables have been put into our words: the same, with the place in the text of each value."""

    def refusal(self, problems: Iterable[Problem]) -> BadFile:
        lines = _Locator(self.text).lines()

        def line_of(path: KeyPath) -> int:
            reached: KeyPath = ()
            for part in path:
                if (further := (*reached, fold_key(part) if isinstance(part, str) else part)) in lines:
                    reached = further
                elif part != 0:  # a lone table may stand for a list of one
                    break
            # Of two spellings of one key, the one at fault.
            return (path and lines.get((*reached[:-1], f"={path[-1]}"))) or lines.get(reached, 1)

        values = dict(self.typed.walk()) if self.typed else {}
        problems = (_as_typed(problem, values) for problem in problems)
        placed = sorted(((line_of(problem.path), problem.message) for problem in problems), key=lambda pair: pair[0])
        if len(placed) >= limits.PROBLEMS:
            placed.append((placed[-1][0], f"Only the first {limits.PROBLEMS} problems are listed."))
        return BadFile(*(f"{self.name}:{line}: {message}" for line, message in placed))


def _as_typed(problem: Problem, values: Mapping[KeyPath, Typed]) -> Problem:
    """A problem at the place where its value was typed, with any better advice."""
    path, reached = problem.path, KeyPath()
    for at, part in enumerate(path):
        if (further := (*reached, fold_key(part) if isinstance(part, str) else part)) in values:
            reached = further
        elif part != 0:
            return Problem((*values[reached].place, *path[at:]), problem.message) if reached else problem
    if not reached:
        return problem
    found, key = values[reached], path[-1]
    if isinstance(key, str) and fold_key(key) == fold_key(str(found.place[-1:] and found.place[-1])):
        return Problem((*found.place[:-1], key), found.advice or problem.message)  # it may be spelled in two ways
    return Problem(found.place, found.advice or problem.message)


def read(path: Path) -> Document:
    return parse(read_text(path), str(path))


def read_bundled(path: Path) -> Document:
    """One of our own files, which needs no tidying or limits. This is on the way to the first paint."""
    text = path.read_text(encoding="utf-8")
    return Document(str(path), text, tomli.loads(text))


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadFile(f"{path}: This cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise BadFile(f"{path}:1: A file may have up to {most // 1_000_000} MB, and this has more.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if data.startswith((b"PK\3\4", b"{\\rtf", b"%PDF")):
        raise BadFile(f"{name}:1: This is a word processor's document or an archive. Save it as plain text.")
    try:
        return decoding.text(data)
    except UnicodeDecodeError as error:
        before = data[: error.start]
        line = (before.count(b"\n") or before.count(b"\r")) + 1
        raise BadFile(f"{name}:{line}: This is not text in any one encoding. Save it as UTF-8.") from None


def parse(text: str, name: str) -> Document:
    text = re.sub(_LOOSE, _tidy, text)
    try:
        tables = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        raise BadFile(f"{name}:{error.lineno}: {_other_format(text) or _advice(error, line)}") from None
    except ValueError:
        line_number = _line_of(text, r"[0-9_]{100}")
        raise BadFile(f"{name}:{line_number}: A number here has far too many digits.") from None
    except RecursionError:
        tables = None
    if tables is None or _too_deep(tables, limits.NESTING):
        where = f"{name}:{_line_of(text, _NESTED)}"
        raise BadFile(f"{where}: Lists and tables may nest up to {limits.NESTING} deep, and these go deeper.")
    for token in re.finditer(_TOKEN, text) if "”" in text else ():
        if re.fullmatch(_RUN_TOGETHER, token[0]):
            raise BadFile(f"{name}:{_line_of(text, re.escape(token[0]))}: {_CURLY}")
    document = Document(name, text, tables)
    for path in _crowded(tables, ()):
        raise document.refusal([Problem(path, f"A list or table may have up to {limits.ITEMS} items. Split this one.")])
    return document


def twice(table: Mapping[str, object], *path: str) -> Iterator[Problem]:
    """The keys that are another spelling of an earlier one."""
    first: dict[str, str] = {}
    for key in table:
        if (other := first.setdefault(fold_key(key), key)) != key:
            yield Problem((*path, key), f'"{key}" is "{other}" again. Keep one.')


def _line_of(text: str, pattern: str) -> int:
    found = re.search(pattern, text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _tidy(found: re.Match[str]) -> str:
    """Spells a bare key with spaces or accents, `True`, a bare `40%`, or a heading in any case, as TOML needs it."""
    if found["key"]:
        key = "_".join(found["key"].split())
        return key if key.isascii() else f'"{key}"'
    if found["figure"]:
        return f' "{found["figure"]}"'
    if found["truth"]:
        return found["truth"].lower()
    if found["header"]:
        return found[0].replace(found["header"], re.sub(r"(?<=\w)[ -](?=\w)", "_", found["header"].lower()))
    return " " if found["space"] else "-" if found["minus"] else found[0]


def _other_format(text: str) -> str:
    """What the whole text is, if it is plainly not TOML, and what to do with it."""
    if re.match(r"\s*(\{|\[\s*\{)", text):
        return f"This is JSON, not TOML. If Foundry VTT exported it, use `encounter import`. {_BY_EXAMPLE}"
    if re.search(r"""^[ \t]*+(\[\[?[\w. -]++\]\]?[ \t]*+$|[\w"'.-]++[ \t]*+=)""", text, re.MULTILINE):
        return ""
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith(("#", "---", "```"))]
    keyed = sum(bool(re.match(r"- |[a-z_]+:( |$)", line)) for line in lines)
    if 2 * keyed > len(lines):
        mend = 'Write name = "Amra" for name: Amra, and a heading such as [[foes]] above each item of a list.'
        return f"This is YAML, not TOML. {mend} {_BY_EXAMPLE}"
    return f"This is plain text, not TOML. If it holds stat blocks, use `encounter import`. {_BY_EXAMPLE}"


def _advice(error: tomli.TOMLDecodeError, line: str) -> str:
    if re.search("[“”‘’„]", line[max(0, error.colno - 1) : error.colno]) or (
        line.count('"') % 2 and re.search("[“”]", line)
    ):
        return _CURLY
    if line.lstrip().startswith("```"):
        return "This line is a Markdown fence, copied along with the text. Delete it, and the one at the end."
    if re.match(r"\s*[\w-]+\s*:", line):
        return 'This line has a colon, as YAML would. TOML has an equals sign, as in name = "Amra".'
    if "overwrite" in error.msg or "twice" in error.msg or "Duplicate" in error.msg:
        return "This key or table is given twice. Keep one; a list of tables needs double brackets, like [[zones]]."
    if "Unescaped" in error.msg or "hex value" in error.msg:
        return "A backslash in double quotes starts an escape. Write / or \\\\ for it, or use single quotes."
    if re.search(r"=\s*0[0-9]+\s*([,}#]|$)", line):
        return "A number here starts with 0, which TOML does not allow. Take the 0 away."
    mend = 'Text needs quotes, as in name = "Amra" or melee = "14/3"; look also for a missing comma or bracket.'
    return f"This is not TOML ({error.msg[0].lower()}{error.msg[1:]}, column {error.colno}). {mend}"


def _too_deep(value: object, room: int) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return items is not None and (room == 0 or any(_too_deep(item, room - 1) for item in items))


def _crowded(value: object, path: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, dict | list):
        if len(value) > limits.ITEMS:
            yield path
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _crowded(item, (*path, key))


class _Locator:
    """Walks text that is known to be TOML, noting the line of each key and list item."""

    def __init__(self, text: str) -> None:
        self._tokens = list(self._scan(text))[::-1]
        self._lines: dict[KeyPath, int] = {}
        self._counts: dict[KeyPath, int] = {}

    @staticmethod
    def _scan(text: str) -> Iterator[tuple[str, int]]:
        line = 1
        for token in re.findall(_TOKEN, text):
            if token[0] != "#":
                yield token, line
            line += token.count("\n")
        yield "\n", line

    def lines(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._tokens:
            if self._take("["):
                table = self._heading()
            elif not self._take("\n"):
                self._pair(table)
        return self._lines

    def _take(self, *wanted: str) -> bool:
        return self._tokens[-1][0] in wanted and bool(self._tokens.pop())

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            token, line = self._tokens.pop()
            self._lines.setdefault((*path, f"={token}"), line)
            path = (*path, fold_key(token))
            self._lines.setdefault(path, line)
            if not self._take("."):
                return path
            if path in self._counts:
                path = (*path, self._counts[path] - 1)

    def _heading(self) -> KeyPath:
        line, many = self._tokens[-1][1], self._take("[")
        path = self._key(())
        if many:
            self._counts[path] = self._counts.get(path, 0) + 1
            path = (*path, self._counts[path] - 1)
            self._lines[path] = line
        while self._take("]"):
            pass
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        if self._take("["):
            at = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._lines[(*path, at)] = self._tokens[-1][1]
                    self._value((*path, at))
                    at += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._pair(path)
        else:
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()
