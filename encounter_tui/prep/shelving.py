"""Keeps pasted stat blocks in the GM's library, each in a file of its own."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import file_stem, fold
from encounter_tui.engine.text import listed
from encounter_tui.prep.pasting import Pasted
from encounter_tui.store import library
from encounter_tui.store.text import toml
from encounter_tui.store.writing import write_text


def namesakes(pasted: Pasted) -> list[str]:
    """Those whose names the library has already."""
    known = set(map(fold, library.Library(pasted.system).entries(pasted.cast)))
    return [table["name"] for table in pasted.tables() if fold(table["name"]) in known]


def keep(pasted: Pasted) -> str:
    """Writes them, and says where."""
    folder = library.own_folder() / pasted.system
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("cannot-write", f"{folder} cannot be written: {error.strerror}.") from None
    for reading in pasted.readings:
        name = reading.table["name"]
        path = _place(folder, pasted.cast, name)
        write_text(path, replace(pasted, readings=[reading]).text(name), overwrite=path.exists())
    now = library.Library(pasted.system).entries(pasted.cast)
    said = f"Kept {listed((table['name'] for table in pasted.tables()), most=4)} in {folder}."
    if hidden := [table["name"] for table in pasted.tables() if now.get(table["name"]) != table]:
        said += f" Another file of your library has {listed(hidden, most=4)} too, and wins. Take it out there."
    return said


def _place(folder: Path, cast: str, name: str) -> Path:
    """A new file, or the one that has this stat block and nothing else."""
    stem = file_stem(name, "pasted")
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
    return next(path for path in paths if not path.exists() or _holds_only(path, cast, name))


def _holds_only(path: Path, cast: str, name: str) -> bool:
    with suppress(Refusal):
        tables = stock.without(toml.read(path).tables, "title", "system")
        held = [fold(stock.name_in(each)) if isinstance(each, dict) else "" for each in stock.as_list(tables.get(cast))]
        return len(tables) == 1 and held == [fold(name)]
    return False
