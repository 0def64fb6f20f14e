"""Marks by which a test says which keys or library entries it covers."""

import re
from importlib import import_module
from pathlib import Path

import pytest

KEYS, ENTRIES = set(), set()


def load(pattern):
    """Makes the marks of these modules, even if their tests were not collected."""
    for path in Path(__file__).parent.glob(f"{pattern}.py"):
        import_module(f"{__package__}.{path.stem}")


def keys(*names):
    KEYS.update(names)
    return lambda test: test


def unranked(name):
    return re.sub(r" \d$", "", name)


def entry(*names):
    ENTRIES.update(names)
    return lambda test: test


def entries(fields, *rows):
    """A table whose rows begin with an entry's name."""
    ENTRIES.update(unranked(row[0]) for row in rows)
    return pytest.mark.parametrize(fields, rows, ids=[f"{row[0]}-{at}" for at, row in enumerate(rows)])
