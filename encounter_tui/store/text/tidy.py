"""Writes tables as a person would lay out an encounter file: a heading for each stat block, and one line a key."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tomli_w

from encounter_tui.engine.text import printable

WIDTH = 110
Comments = Mapping[tuple[str, int], Sequence[str]]
"""Remarks to put above a table, by its key and place."""


def dumps(tables: Mapping[str, Any], comments: Comments | None = None) -> str:
    headed = {key: value for key, value in tables.items() if isinstance(value, dict) or _all_tables(value)}
    blocks = [[pair(key, value) for key, value in tables.items() if key not in headed]]
    for key, value in headed.items():
        if isinstance(value, dict):
            blocks.append([f"[{_key(key)}]", *(pair(*each) for each in value.items())])
            continue
        for at, table in enumerate(value):
            remarks = commented((comments or {}).get((key, at), ()))
            blocks.append([*remarks, f"[[{_key(key)}]]", *(pair(*each) for each in table.items())])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def commented(texts: Iterable[str]) -> list[str]:
    return [f"# {line}" for text in texts for line in textwrap.wrap(printable(text), WIDTH, subsequent_indent="  ")]


def pair(key: str, value: Any) -> str:
    """A long list takes a line for each item. An inline table stays on one line, as TOML 1.0 requires."""
    line = f"{_key(key)} = {inline(value)}"
    if isinstance(value, list | tuple) and len(value) > 1 and (len(line) > WIDTH or _all_tables(value)):
        return "\n".join((f"{_key(key)} = [", *(f"  {inline(item)}," for item in value), "]"))
    return line


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items()) + " }" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"k": value}).removeprefix("k = ").rstrip("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _all_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(item, dict) for item in value)
