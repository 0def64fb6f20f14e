"""What a figure has used this round, and the list of words that a save keeps it as."""

from functools import lru_cache
from typing import Any

from encounter_tui.engine.base.records import Record

_FLAGS = {
    "standard": "standard",
    "minor": "minor",
    "ended": "turn",
    "passed": "passed",
    "swift": "swift",
    "paired": "swift with a second weapon",
    "fortune": "fortune",
    "rallied": "rallied",
    "moved": "has moved",
    "focused": "has focused",
}
_HURRIED, _STATION, _WEAPON = "swift ", "station:", "attacked with "


class Spent(Record):
    standard: bool = False
    minor: bool = False
    free: tuple[str, ...] = ()
    """The Free actions taken, none of which is repeated."""
    ended: bool = False
    """Its turn is over."""
    passed: bool = False
    """The last action's test was passed, so Swift Action is still on offer."""
    swift: bool = False
    paired: bool = False
    """The Swift Action was the cheap one, and so must be an attack with another weapon."""
    weapon: str = ""
    """That of its last attack."""
    fortune: bool = False
    """Fortune has bought an action."""
    rallied: bool = False
    """It acts this round although incapacitated."""
    moved: bool = False
    """With a Minor or a Standard action."""
    focused: bool = False
    """It has taken Focus, for the spells of this turn."""
    stations: tuple[str, ...] = ()
    """A ship's that have acted, in order."""
    hurried: tuple[str, ...] = ()
    """A ship's stations whose next action is a Swift one."""


NOTHING = Spent()


@lru_cache(maxsize=1024)
def saved(spent: Spent) -> tuple[str, ...]:
    def unmistakable(station: str) -> str:
        clashes = station in _FLAGS.values() or station.startswith((_HURRIED, _STATION))
        return _STATION + station if clashes else station

    flags = (word for flag, word in _FLAGS.items() if getattr(spent, flag))
    own = (*spent.free, *([_WEAPON + spent.weapon] if spent.weapon else []))
    return (*flags, *own, *map(unmistakable, spent.stations), *(_HURRIED + name for name in spent.hurried))


@lru_cache(maxsize=1024)
def read(words: tuple[str, ...], ship: bool) -> Spent:
    rest = [word for word in words if word not in _FLAGS.values()]
    spent = NOTHING.but(**{flag: word in words for flag, word in _FLAGS.items()})
    if not ship:
        weapon = next((word.removeprefix(_WEAPON) for word in rest if word.startswith(_WEAPON)), "")
        return spent.but(free=tuple(word for word in rest if not word.startswith(_WEAPON)), weapon=weapon)
    return spent.but(
        stations=tuple(word.removeprefix(_STATION) for word in rest if not word.startswith(_HURRIED)),
        hurried=tuple(word.removeprefix(_HURRIED) for word in rest if word.startswith(_HURRIED)),
    )


@lru_cache(maxsize=1024)
def changed(words: tuple[str, ...], ship: bool, *changes: tuple[str, Any]) -> tuple[str, ...]:
    return saved(read(words, ship).but(**dict(changes)))
