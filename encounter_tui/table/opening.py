"""Starting a game or resuming one, without ever harming another's save."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from encounter_tui import machine, systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.scenes import open_scene
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.files.layout import lay_out
from encounter_tui.engine.names import slug
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import printable
from encounter_tui.store import editions, encounters, folders
from encounter_tui.store.save import Save, Summary
from encounter_tui.store.writing import is_database, write_text

SUFFIX = ".save"


def is_save(path: Path) -> bool:
    return is_database(path) or path.suffix == SUFFIX


def open_game(
    encounter: str, *, save: Path | None = None, seed: int | None = None, new: bool = False, keep: bool = True
) -> Save:
    """Resumes a save, or starts an encounter. With no `save`, `keep` puts one in the data folder."""
    resuming = save is not None and save.exists() and (save.is_dir() or save.stat().st_size > 0)
    if save and resuming and not new:
        if is_save(Path(encounter)) and Path(encounter).resolve() != save.resolve():
            raise Refusal("two-saves", f"{encounter} and {save} are both saves. Give one.")
        return Save.open(save)
    path = encounters.find(encounter)
    if is_save(path):
        if new or save:
            raise Refusal("is-a-save", f"{path} is a save, which is resumed in place. Leave out --new and --save.")
        return Save.open(path)
    source = source_of(path)
    if keep and not save and not new and (latest := _latest(source, path.stem)):
        return Save.open(latest)
    # Before the files are read, so that an edit made meanwhile is noticed next time.
    digests = editions.digests_of(path) if Path(source).is_absolute() else None
    scene = encounters.load(path)
    if save and resuming:
        _set_aside(save)
    return begin(scene, source, save or (_free_path(path.stem) if keep else None), seed, digests)


def improvise(
    heroes: Iterable[str], *, system: str = "conan", title: str = "A Sudden Fight", seed: int | None = None
) -> Save:
    """A fight with no file: only the names of heroes, whose players roll their own dice."""
    rules = systems.load(system)
    scene = lay_out(rules, {"title": title, "heroes": list(heroes)}, encounters.FileShelf(rules.name))
    return begin(scene, "", _free_path(scene.title), seed)


def sudden_fight(party: Path, system: str) -> Save:
    """A party's fight with no preparation. A small encounter beside the saves ties it to the party's file, so that
    it can update that file and notice its edits."""
    from encounter_tui.store.text import tidy  # not needed for the first paint

    party = party.resolve()
    path = folders.saves() / "parties" / f"{crc32(os.fsencode(party)):08x}" / "a-sudden-fight.toml"
    with suppress(OSError):  # writing says why it cannot
        path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, tidy.dumps({"title": "A Sudden Fight", "system": system, "party": str(party)}), overwrite=True)
    return open_game(str(path), new=True)


def begin(
    scene: State, source: str, path: Path | None, seed: int | None = None, digests: dict[str, str] | None = None
) -> Save:
    """Opens a laid-out scene into a new save. With the `digests` of its files, their edits will be noticed."""
    system = systems.load(scene.system)
    seed = int.from_bytes(os.urandom(7)) if seed is None else seed % 2**62
    shelf = encounters.FileShelf(system.name)
    step = Step(system, scene.but(seed=seed), SeededDice(), shelf=shelf)
    open_scene(step)
    edition = editions.edition_of(scene, digests) if digests else None
    return Save.create(path, source, to_plain(step.state), step.entries, edition)


def afresh(save: Save) -> Save:
    """The same encounter from its start, in this save's stead. The old game is kept."""
    ours = [folder.resolve() for folder in folders.of_saves()]
    named = save.path if save.path and save.path.resolve().parent not in ours else None
    with save.let_go() if named else nullcontext():
        return open_game(save.source, save=named, new=True)


def games(most: int = 30) -> Iterator[Summary]:
    """The saves in the data folder, latest first. One that cannot be read says so in its title."""
    return map(_summary, _by_age("*")[:most])


def latest_game() -> tuple[Summary | None, int]:
    """With how many others there are, none of which is opened."""
    paths = _by_age("*")
    return (_summary(paths[0]), len(paths) - 1) if paths else (None, 0)


def _summary(path: Path) -> Summary:
    try:
        return Save.summary(path)
    except Refusal as refusal:
        return Summary(path, "", "", f"{path.name} ({refusal.code.replace('-', ' ')})", 0)


def source_of(path: Path) -> str:
    """A bundled encounter goes by name, since its path changes with each install."""
    whole, bundled = path.resolve(), folders.bundled("encounters")
    return whole.relative_to(bundled).with_suffix("").as_posix() if bundled in whole.parents else printable(str(whole))


def _stem(name: str) -> str:
    return slug(name)[:40] or "game"


def _by_age(pattern: str) -> list[Path]:
    found = (path for folder in folders.of_saves() for path in folder.glob(pattern + SUFFIX) if path.is_file())
    return sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def _latest(source: str, stem: str) -> Path | None:
    for path in _by_age(f"{_stem(stem)}-*"):
        if re.fullmatch(rf"{_stem(stem)}-[0-9]+", path.stem):
            try:
                if Save.summary(path).source == source:
                    return path
            except Refusal as refusal:
                refusal.message += "\n--new starts afresh."
                raise
    return None


def _free_path(name: str) -> Path:
    try:
        folders.saves().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("cannot-save", f"{folders.saves()} cannot be made: {error.strerror}. Give --save FILE.") from None
    paths = (folders.saves() / f"{_stem(name)}-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def _set_aside(save: Path) -> None:
    # Reading it first rolls back any unfinished write, and refuses what is no save of ours.
    Save.summary(save, checked=False)
    names = (save.with_name(f"{save.stem}.old-{number}{save.suffix}") for number in count(1))
    try:
        machine.replace(save, next(name for name in names if not name.exists()))
    except OSError as error:
        raise Refusal("cannot-save", f"{save} cannot be set aside: {error.strerror}. Nothing changed.") from None
