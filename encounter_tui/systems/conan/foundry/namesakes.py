"""Names for actors who share one, from whatever tells them apart."""

from collections import Counter
from collections.abc import Callable, Iterable

from encounter_tui.engine.base import limits
from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.fitting import Names
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.foundry.sheet import Sheet

_ROOM = limits.NAME - 7
Marks = Callable[[Sheet], list[str]]


def _sort(sheet: Sheet) -> list[str]:
    return ["Ship" if sheet.cast == "ships" else titled(sheet.table.get("tier", "hero"))]


def _band(sheet: Sheet) -> list[str]:
    if "followers" in sheet.table:
        return [f"squad of {sheet.table['followers']['count'] + 1}"]
    return [f"mob of {sheet.table['mob']}"] if "mob" in sheet.table else []


def _with(key: str) -> Marks:
    return lambda sheet: [
        f"with {each if isinstance(each, str) else each['name']}" for each in sheet.table.get(key, ())
    ]


def _figure(key: str) -> Marks:
    return lambda sheet: [f"{titled(key)} {number}"] if isinstance(number := sheet.table.get(key), int) else []


def _scores(key: str) -> Marks:
    return lambda sheet: [f"{titled(name)} {score}" for name, score in sheet.table.get(key, {}).items()]


_TELLING: tuple[Marks, ...] = (
    _sort,
    _band,
    *map(_with, ("attacks", "engines")),
    lambda sheet: list(filter(None, [sheet.actor["folder.name"].text])),
    lambda sheet: sheet.table.get("tags", []),
    *map(_with, ("abilities", "powers", "spells")),
    *map(_figure, ("vigor", "armor", "resolve", "courage", "structure", "crew")),
    *map(_scores, ("fields", "attributes", "skills")),
)


def _groups(sheets: Iterable[Sheet], by: Callable[[Sheet], str]) -> list[list[Sheet]]:
    groups: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        groups.setdefault(fold(by(sheet)), []).append(sheet)
    return list(groups.values())


def _labels(group: list[Sheet], telling: tuple[Marks, ...]) -> dict[Sheet, list[str]]:
    """For each, the rarest of its marks of the first kind; and more, while some are still alike."""
    if len(group) == 1 or not telling:
        return {sheet: [] for sheet in group}
    marks = {sheet: telling[0](sheet) for sheet in group}
    bearers = Counter(mark for own in marks.values() for mark in set(own))
    rarest = {
        sheet: min((mark for mark in own if bearers[mark] < len(group)), key=bearers.__getitem__, default="")
        for sheet, own in marks.items()
    }
    return {
        sheet: [*filter(None, [rarest[sheet]]), *more]
        for alike in _groups(group, rarest.__getitem__)
        for sheet, more in _labels(alike, telling[1:]).items()
    }


def name(sheets: list[Sheet]) -> None:
    """A tier is dropped from a name, unless it is what tells two actors apart. A number is the last resort."""
    groups = _groups(sheets, lambda sheet: sheet.table["name"])
    for sheet in (sheet for group in groups if len(group) > 1 for sheet in group):
        sheet.table["name"] = sheet.actor["name"].text
    labels: dict[Sheet, list[str]] = {}
    for group in _groups(sheets, lambda sheet: sheet.table["name"]):
        labels |= _labels(group, _TELLING)
    names = Names()
    # One that needs no label has first claim to its own name.
    for sheet in sorted(sheets, key=lambda sheet: bool(labels[sheet])):
        own, label = sheet.table["name"], " ".join(labels[sheet])[: _ROOM // 2].strip()
        base = own if fold(own[:_ROOM]) else "Unnamed"
        sheet.table["name"] = names.new(f"{base[: _ROOM - len(label) - 3].strip()} ({label})" if label else base)
        if sheet.table["name"] != own:
            cause = "missing" if base != own else "taken" if len(own) <= _ROOM else "too long"
            sheet.guessed.append(f"its name, since its own is {cause}")
