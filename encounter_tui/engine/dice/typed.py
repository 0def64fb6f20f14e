"""The parts of a line of typed dice that are alike in every game. What they mean is each game's own."""

import re

APP = "?"
"""In place of faces, it has the app roll."""
APP_ONLY = "app-dice-only"
"""The option by which no player may type dice."""
_TO_APP = re.compile(r"[\s.]*(\?|/|at\b|$)", re.IGNORECASE)
_VS = re.compile(r"\bvs\b", re.IGNORECASE)


def left_to_app(typed: str) -> bool:
    return typed.strip() in ("", APP)


def words_of(typed: str) -> list[str]:
    """Faces are parted by spaces or commas."""
    return typed.replace(",", " ").split()


def sides_of(typed: str, most: int | None = None) -> list[str]:
    """What stands either side of each `vs`. The last of the `most` keeps the rest of the line."""
    return [side.strip() for side in _VS.split(typed, most - 1 if most else 0)]


def groups_of(side: str) -> list[str]:
    """The dice of several on one side are parted by `+`."""
    return [group.strip() for group in side.split("+")]


def gives_dice(typed: str) -> bool:
    """Whether any group has faces or a called result. `? at 13` and `?/65` give only a skill."""
    return not all(_TO_APP.match(group) for side in sides_of(typed) for group in groups_of(side))


class Callout:
    """One way to call out a result in place of its faces, such as `14t 1s`. The pattern's groups are its numbers."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern, re.IGNORECASE)

    def read(self, typed: str) -> tuple[int, ...] | None:
        """The numbers, with 0 for one that is left out; or None if something else was typed."""
        found = self._pattern.fullmatch(typed.strip())
        return tuple(map(int, found.groups("0"))) if found else None
