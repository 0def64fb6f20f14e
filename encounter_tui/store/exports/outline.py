"""The shape of an export, whatever it is written in: one title, with scenes and rounds under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from encounter_tui.engine.base.grammar import number_of
from encounter_tui.engine.base.records import Value
from encounter_tui.store.save import Entry

_ITEMS = ("action", "dice", "result", "cancelled", "ruling")


class Line(Value):
    shape: Literal["heading", "turn", "note", "secret", "item", "row", "tally"]
    text: str
    depth: int = 0
    """Of a heading, from 1. An item that belongs to the one before it has 1."""
    label: str = ""
    seat: str = ""


def outline(entries: Iterable[Entry], *, brief: bool, title: str) -> list[Line]:
    """With no `title`, a campaign's serves, or else the first scene's."""
    scenes: list[list[Entry]] = []
    for entry in entries:
        if entry.kind == "scene" or not scenes:
            scenes.append([])
        scenes[-1].append(entry)
    names = [scene[0].text if scene[0].kind == "scene" else "" for scene in scenes]
    title = title or next(filter(None, names), "Transcript")
    lines = [Line("heading", title, 1)]
    for at, (name, scene) in enumerate(zip(names, scenes, strict=True)):
        # A campaign's foreword is announced as a scene is, but has no round.
        alone = len(scenes) == 1 or all(entry.kind in ("scene", "note", "secret") for entry in scene)
        headed = bool(name) and not (at == 0 and alone and title.startswith(name))
        repeats = brief and at == 0 and name == title
        lines += [Line("heading", name, 2)] if headed and not repeats else []
        lines += (_recap if brief else _in_full)(scene, 2 + headed)
    return lines


def _in_full(scene: Sequence[Entry], depth: int) -> Iterator[Line]:
    before, declared = None, False
    for entry in _without_empty_rounds(scene):
        if entry.kind in _ITEMS:
            within = before is not None and before.kind in _ITEMS and before.action == entry.action
            # An action does not go under the lapse of a condition that began its turn.
            within &= declared or entry.kind != "action"
            declared = declared if within else entry.kind == "action"
            seat = "" if before and before.kind in _ITEMS and before.step == entry.step else entry.credit
            yield Line("item", entry.text, int(within), "Ruling" * (entry.kind == "ruling"), seat)
        elif _is_row(entry):
            yield from [] if before and _is_row(before) else [Line("heading", "Who stands", depth)]
            yield Line("row", entry.text)
        else:
            yield from _plain(entry, depth)
        before = entry


def _recap(scene: Sequence[Entry], depth: int) -> Iterator[Line]:
    from encounter_tui.store.recap import deeds, outcomes  # their patterns are slow to load

    turns = (re.fullmatch("(.+)'s? turn.", entry.text) for entry in scene if entry.kind == "turn")
    rows = (entry.text.partition("\t")[0] for entry in scene if _is_row(entry))
    names = frozenset((*rows, *(turn[1] for turn in turns if turn)))
    told = _without_empty_rounds(list(deeds.told(scene, names, frozenset(_groups(scene)))))
    rounds = [entry.text for entry in told if entry.kind == "round"]
    last_words = [told.pop()] if told and told[-1].kind == "note" and told[-1].text.startswith("Here ends ") else []
    for entry in told:
        if entry.kind == "action":
            yield Line("item", entry.text)
        elif entry.kind != "round" or rounds != ["Round 1"]:
            yield from _plain(entry, depth)
    if came := list(outcomes.outcome(scene)):
        yield Line("heading", "What came of it", depth)
        yield from (Line("item", f"{words}.", label=label) for label, words in came)
    yield from (Line("note", entry.text) for entry in last_words)


def _groups(scene: Sequence[Entry]) -> Iterator[str]:
    for name, *_, state in (entry.text.split("\t") for entry in scene if _is_row(entry)):
        number = number_of(name)
        if number == "several" or (number == "either" and re.search(", [0-9]+ of [0-9]+(,|$)", state)):
            yield name


def _plain(entry: Entry, depth: int) -> Iterator[Line]:
    if entry.kind == "round":
        yield Line("heading", entry.text, depth)
    elif entry.kind == "standing":
        yield Line("tally", entry.text)
    elif entry.kind in ("turn", "note", "secret"):
        yield Line(entry.kind, entry.text, seat=entry.seat if entry.kind == "note" else "")


def _is_row(entry: Entry) -> bool:
    return entry.kind == "standing" and "\t" in entry.text


def _without_empty_rounds(entries: Sequence[Entry]) -> list[Entry]:
    """A round in which nothing has happened needs no heading, and no line at its end."""
    kept: list[Entry] = []
    for entry in entries:
        if kept and kept[-1].kind == "round" and entry.kind in ("round", "standing"):
            kept.pop()
            if entry.kind == "standing" and not _is_row(entry):
                continue
        kept.append(entry)
    return kept[:-1] if kept and kept[-1].kind == "round" else kept
