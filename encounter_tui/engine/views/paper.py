"""A character sheet to fill in, as its game lays it out. Each blank names a key of the stat block."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record, Value
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.queries import Listed

Table = dict[str, Any]
"""A stat block, as a file gives it."""


class Box(Record):
    """A blank for one number."""

    path: tuple[str, ...]
    low: int = 0
    high: int = limits.NUMBER
    usual: int = 9
    """The cursor moves on once another digit would take the number past this."""
    fraction: bool = False
    about: str = ""


class Row(Record):
    label: str
    boxes: tuple[Box, ...] = ()
    figure: str = ""
    """Which of the derived figures stands after the boxes; or in the box, if there is only one and it is empty."""
    captions: tuple[str, ...] = ()
    """It heads the rows beneath it, whose boxes and figure these name. Such rows are filled in first."""
    aside: bool = False
    """Seldom filled in, so the cursor comes here only when it is sent."""


class Listing(Value):
    """A list of things that are picked by name."""

    label: str
    key: str
    choices: tuple[Listed, ...] = ()
    own: str = ""
    """The key that takes what is not among the choices, if any does."""
    read: Callable[[str], Any] = str
    """Makes an entry of such a text."""
    about: str = ""
    stranger: str = ""
    """What comes of a bare name that is not among the choices, if `about` does not say."""
    rated: bool = False
    """It is a table of names and numbers."""
    single: bool = False


@dataclass(frozen=True)
class Paper:
    table: Table
    """The stat block, reworded so that every box finds its number."""
    columns: tuple[tuple[Row, ...], ...]
    lines: tuple[tuple[Row, ...], ...]
    """Beneath the columns, with their rows side by side."""
    listings: tuple[Listing, ...]
    figures: Callable[[Any], Mapping[str, str]]
    """Reads the derived figures off the combatant that the stat block builds. An entry's is under `note_on`."""
    filed: Callable[[Table], Table] = dict
    """Words the table as a file must have it again."""
    lacks: Callable[[Any], str] = lambda _: ""
    """Says which of that combatant's scores are blank, and what follows from it in play."""


def note_on(key: str, name: str) -> str:
    return f"{key}:{name.casefold()}"


def blanks(names: Sequence[str], *consequences: str) -> str:
    """A sentence for `Paper.lacks`. Empty consequences are passed over."""
    subject = f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
    return f"{subject} blank, so {listed(filter(None, consequences))}." if names else ""


def own_in_library(game: str, key: str) -> str:
    return f"One of your own goes in your library: see `encounter explain {game} {key}`."


def single(label: str, *path: str, figure: str = "", aside: bool = False, **box: Any) -> Row:
    """A row of one box."""
    return Row(label=label, boxes=(Box(path=path, **box),), figure=figure, aside=aside)


PURSE = tuple(single(label, label.lower(), usual=99999, aside=True) for label in ("Gold", "XP", "Renown"))
GEAR = Listing("Gear", "gear", own="gear", about="Whatever has no rules, such as rope.")
