"""The transcript as Markdown, to be read next week."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from encounter_tui.store.save import Entry

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.|@")
_OF_AN_ACTION = ("action", "dice", "result", "cancelled")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    text = _SPECIAL.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", text)


def render(entries: Iterable[Entry], *, brief: bool = False, title: str = "") -> str:
    """In full, each action is a list item with its dice beneath. A brief recap has one item an action."""
    kept = list(_recap(entries) if brief else entries)
    # A round in which nothing has happened needs no heading.
    kept = (
        [
            entry
            for entry, after in zip(kept, [*kept[1:], None], strict=True)
            if entry.kind != "round" or (after and after.kind not in ("round", "standing"))
        ]
        if kept
        else []
    )
    blocks = [f"# {escaped(title)}"] if title else []
    for shape, run in groupby(kept, key=_shape):
        if shape == "standing":
            blocks.append(_table(list(run)))
        elif shape == "items":
            blocks.append(_items(list(run), brief))
        else:
            blocks += map(_paragraph, run)
    return "\n\n".join(blocks) + "\n"


def _recap(entries: Iterable[Entry]) -> Iterator[Entry]:
    for _, run in groupby(entries, key=lambda entry: entry.action):
        action = list(run)
        kinds = [entry.kind for entry in action]
        called_off = kinds.count("cancelled") == kinds.count("action") == 1
        came_to_nothing = called_off or ("dice" in kinds and "result" not in kinds)
        dropped = ("turn", *(_OF_AN_ACTION if came_to_nothing else ("dice",)))
        yield from (entry for entry in action if entry.kind not in dropped)


def _shape(entry: Entry) -> str:
    return "items" if entry.kind in (*_OF_AN_ACTION, "ruling") else entry.kind


def _by(entry: Entry) -> str:
    return f" *({escaped(entry.seat)})*" if entry.seat else ""


def _paragraph(entry: Entry) -> str:
    text = escaped(entry.text)
    return {
        "scene": f"# {text}",
        "round": f"## {text}",
        "turn": f"**{text}**",
        "note": f"> {text}{_by(entry)}",
        "secret": f"> **GM only:** {text}",
    }[entry.kind]


def _items(entries: Sequence[Entry], brief: bool) -> str:
    lines: list[str] = []
    action = step = None
    for entry in entries:
        text = ("*Ruling:* " if entry.kind == "ruling" else "") + escaped(entry.text)
        text += _by(entry) if entry.step != step and not brief else ""
        if entry.action != action:
            lines.append(f"- {text}")
        elif brief:
            lines[-1] += f" {text}"
        else:
            lines.append(f"  - {text}")
        action, step = entry.action, entry.step
    return "\n".join(lines)


def _table(entries: Sequence[Entry]) -> str:
    rows = ("| " + " | ".join(map(escaped, entry.text.split("\t"))) + " |" for entry in entries)
    return "\n".join(("## Who stands", "", "| Who | Side | Figures | State |", "|---|---|---|---|", *rows))
