"""What Foundry writes: one actor, a list of them, an adventure, a pack with one a line, or a LevelDB pack's folder."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import listed
from encounter_tui.prep.foundry.scanning import Scanner, TooLong, values_in
from encounter_tui.store.text.toml import BadFile, read_text

_CAUSES = (("[“”‘’]", "it has curly quotes"), ("```", "it has a Markdown fence"), ("#|//|/[*]", "it has a comment"))
_PACK_FILE = re.compile(r"CURRENT|LOCK|LOG(\.old)?|MANIFEST-[0-9]+|[0-9]+\.(log|ldb|sst)")
_PACKS_BELOW = ("*/CURRENT", "packs/*/CURRENT", "data/actors/CURRENT")
_KEY = re.compile(r"!(actors|adventures|folders)(?:\.(items|effects))?!(.*)", re.DOTALL)
_MOST_ENTRIES = 10 * limits.COMBATANTS
"""With those that a later line replaces or deletes."""
_MOST_ITEMS = 1000
_TOO_LONG = f"has a list or table of more than {limits.ITEMS} entries."


def pack_folder(path: Path) -> Path | None:
    """The LevelDB pack that this is, or is a file of."""
    folder = path.parent if _PACK_FILE.fullmatch(path.name) else path
    try:
        return folder if (folder / "CURRENT").is_file() else None
    except OSError:
        return None


def documents(path: Path, text: str | None = None) -> list[Node]:
    """The actors, and whatever stands where one should. Each has its `items` in it, and its `folder` by name."""
    if pack_folder(path):
        found = _actors(_packed(path), path, spare=0)
    else:
        text = text or _text(path)
        _count_values(text, 0, path)
        found = _actors(_values(text, path), path, spare=text.count("$$deleted"))
    for at, actor in enumerate(found, 1):
        _check_size(actor, at, path)
    return found


def _text(path: Path) -> str:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        _count_unread(path)
        return read_text(path, limits.IMPORT_BYTES)
    below = sorted(each.parent for pattern in _PACKS_BELOW for each in islice(path.glob(pattern), 100))
    mend = f"Name one of those in it: {listed(below, 'or')}." if below else "Name a pack's folder, or a JSON file."
    raise BadFile(f"{path}: This folder is not a Foundry pack, since it has no file named CURRENT. {mend}")


def _actors(values: Iterable[tuple[Node, bool]], path: Path, spare: int) -> list[Node]:
    """A pack is a log: a later line replaces, or deletes, an earlier one with its `_id`. `spare` may yet be deleted."""
    latest: dict[object, Node] = {}
    adventured: dict[str, Any] = {}
    for at, (node, is_line, adventure) in enumerate(_entries(values)):
        key = node["_id"].text if is_line and node["_id"].text else at
        if node["$$deleted"].true or node["$$indexCreated"]:
            latest.pop(key, None)
        # The adventures of one pack may each hold the same actor.
        elif node and not (adventure and adventured.get(node["_id"].text) == node.raw):
            latest[key] = Node(node.raw)
            adventured |= {node["_id"].text: node.raw} if adventure and node["_id"].text else {}
        if len(latest) > limits.COMBATANTS + spare or at >= _MOST_ENTRIES:
            raise _too_many(path)
    if len(latest) > limits.COMBATANTS:
        raise _too_many(path)
    return list(latest.values())


def _entries(values: Iterable[tuple[Node, bool]]) -> Iterator[tuple[Node, bool, bool]]:
    """Each value, or else the actors that it holds, with whether it is a line and whether it came from a holder."""
    for value, is_line in values:
        held = next((each for key in ("actors", "entries") if isinstance((each := value[key].raw), list)), None)
        if held is None:
            yield value, is_line, False
            continue
        folders = {each["_id"].text: each["name"].text for each in _first(value["folders"]).each()}
        yield from ((Node(_filed(raw, folders)), False, True) for raw in held or [None])


def _first(node: Node) -> Node:
    return Node(node.raw[: limits.ITEMS]) if isinstance(node.raw, list) else node


def _filed(actor: Any, folders: dict[str, str]) -> Any:
    name = folders.get(Node(actor)["folder"].text)
    return {**actor, "folder": {"name": name}} if name and isinstance(actor, dict) else actor


def _too_many(path: Path) -> BadFile:
    return BadFile(f"{path}:1: A file may have up to {limits.COMBATANTS} actors, and this has more.")


def _count_values(text: str, before: int, path: Path) -> int:
    """Counted before they are parsed, since each takes far more memory than its text."""
    total = before + values_in(text)
    if total > limits.IMPORT_VALUES:
        most = f"{limits.IMPORT_VALUES:,} values"
        raise BadFile(f"{path}:1: An import may hold up to {most}, and this has more. Export fewer actors at once.")
    return total


def _count_unread(path: Path) -> None:
    """Refuses a large file a piece at a time, before it is all in memory. A pipe can be read only once."""
    with suppress(OSError):
        if path.is_file() and limits.IMPORT_VALUES < path.stat().st_size <= limits.IMPORT_BYTES:
            with path.open(encoding="latin-1", newline="") as file:
                total = 0
                while piece := file.read(1_000_000):
                    total = _count_values(piece, total, path)


def _check_size(actor: Node, at: int, path: Path) -> None:
    who = f'"{actor["name"].text[:60]}"' if actor["name"].text else f"Entry {at}"
    items = actor["items"].raw if isinstance(actor["items"].raw, list) else [actor["items"].raw]
    if len(items) > _MOST_ITEMS:
        raise BadFile(f"{path}:1: {who} has {len(items)} items, and an actor may have up to {_MOST_ITEMS}.")
    waiting = [actor.payload.raw, actor["effects"].raw, *(Node(item).payload.raw for item in items)]
    holders = (dict, list)
    for each in waiting:
        if isinstance(each, holders):
            if len(each) > limits.ITEMS:
                raise BadFile(f"{path}:1: {who} {_TOO_LONG}")
            waiting += [held for held in (each.values() if isinstance(each, dict) else each) if type(held) in holders]


def _packed(folder: Path) -> Iterator[tuple[Node, bool]]:
    """A pack keeps each item under a key of its own, and the actor lists their ids."""
    from encounter_tui.prep.foundry import leveldb  # its library is slow to import

    texts: dict[tuple[str, str], dict[str, str]] = {}
    values = 0
    for key, value in leveldb.entries(folder):
        if found := _KEY.fullmatch(key.decode(errors="replace")):
            kept = texts.setdefault((found[1], found[2] or ""), {})
            kept[found[3]] = value.decode(errors="replace")
            values = _count_values(kept[found[3]], values + 1, folder)
            if not found[2] and found[1] != "folders" and len(kept) > limits.COMBATANTS:
                raise _too_many(folder)

    def parsed(sort: str, part: str = "") -> Iterator[tuple[str, Any]]:
        for id, text in texts.get((sort, part), {}).items():
            try:
                scanner = Scanner(text)
                raw = scanner.value()
                if scanner.next():
                    raise ValueError
                yield id, raw
            except TooLong:
                raise BadFile(f"{folder}: What this pack holds for {id[:60]} {_TOO_LONG}") from None
            except (RecursionError, ValueError):
                raise BadFile(f"{folder}: What this pack holds for {id[:60]} is not JSON that Foundry wrote.") from None

    folders = {id: Node(raw)["name"].text for id, raw in parsed("folders")}
    parts = {part: dict(parsed("actors", part)) for part in ("items", "effects")}
    actors = [Node(_filed(_whole(id, raw, parts), folders)) for id, raw in parsed("actors")]
    # Keys are in the order of ids, which are random.
    yield from ((actor, False) for actor in sorted(actors, key=lambda actor: actor["name"].word))
    yield from ((Node(raw), False) for _, raw in parsed("adventures"))


def _whole(id: str, actor: Any, parts: dict[str, dict[str, Any]]) -> Any:
    for part, stored in parts.items():
        if isinstance(ids := Node(actor)[part].raw, list) and len(ids) <= limits.ITEMS:
            actor[part] = [stored.get(f"{id}.{each}", each) if isinstance(each, str) else each for each in ids]
    return actor


def _values(text: str, path: Path) -> Iterator[tuple[Node, bool]]:
    """Each value, with whether it is a line of its own. A list is read an entry at a time, to be refused early."""
    scanner = Scanner(text)
    try:
        while first := scanner.next():
            if first != "[":
                yield Node(scanner.value()), True
                continue
            entries = (Node(scanner.value()) for _ in scanner.entries())
            yield next(entries, Node(None)), False
            yield from ((entry, False) for entry in entries)
    except json.JSONDecodeError as error:
        cause = _cause(error)
        raise BadFile(f"{path}:{error.lineno}: This is not JSON ({cause}). Export it from Foundry again.") from None
    except (RecursionError, ValueError, TooLong) as error:
        line = text.count("\n", 0, scanner.at) + 1
        fault = _TOO_LONG if isinstance(error, TooLong) else "nests too deep, or has a number too long, to be an actor."
        raise BadFile(f"{path}:{line}: This {fault}") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a comma comes before a closing bracket"
    named = (cause for sign, cause in _CAUSES if re.match(sign, after))
    return next(named, f"{error.msg.lower().removesuffix(' at')}, column {error.colno}")
