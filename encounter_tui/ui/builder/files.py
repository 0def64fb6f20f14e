"""Writing files from the app, never over another unasked, and handing them to the GM's editor."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import file_stem
from encounter_tui.engine.text import printable
from encounter_tui.store import checking
from encounter_tui.store.text import toml
from encounter_tui.store.writing import write_text
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.pages.page import Page

_TAKE_A_LINE = ("vi", "vim", "nvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe", "gedit")
Then = Callable[[Path], object]


def file_name(title: str) -> str:
    return file_stem(title, "encounter") + ".toml"


def ask_where(page: Page, title: str, folder: Path, name: str, text: Callable[[Path], str], then: Then) -> None:
    def named(typed: str) -> None:
        try:
            path = folder / Path(typed).expanduser()
            path = path / name if path.is_dir() else path
        except (OSError, RuntimeError, ValueError):
            raise Refusal("cannot-write", f"{printable(typed)} cannot be a file's name. Choose another.") from None
        path = path if path.suffix.casefold() == ".toml" else path.with_name(f"{path.name}.toml")
        write(page, path, text(path), then, folder=folder)

    page.open(Ask(page, title, named, text=name, lines=[f"In {folder.absolute()}, unless you give a path."]))


def write(page: Page, path: Path, text: str, then: Then, *, folder: Path = Path(), overwrite: bool = False) -> None:
    """`folder` is made if need be, as the library's and the parties' are at first use."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            raise Refusal("cannot-write", f"{path} is not a plain file. Choose another name.")
        write_text(path, text, overwrite=overwrite)
    except OSError as error:
        raise Refusal("cannot-write", f"{path} cannot be written: {error.strerror}.") from None
    except Refusal as refusal:
        if refusal.code != "file-exists":
            raise
        again = partial(write, page, path, text, then, overwrite=True)
        items = [Item("Keep it", page.dialogs.pop), Item("Write over it", again)]
        page.open(Picker(page, "That file is already there", items, lines=[str(path)]))
    else:
        then(path)


def edit(page: Page, path: Path, then: Callable[[str], object], line: int = 0) -> None:
    """Opens the editor and checks the file on return. `then` is told what a file with no problem holds."""
    command, depth = _editor(), len(page.dialogs)
    place = [f"+{line}"] if line and Path(command[0]).stem in _TAKE_A_LINE else []
    if trouble := page.host.away(partial(_run, [*command, *place, str(path.absolute())])):
        raise Refusal("no-editor", f"{command[0]} could not be started: {trouble}. Set EDITOR to your editor.")
    try:
        holds = checking.check(path)
    except toml.BadFile as refusal:

        def again(problem: str) -> None:
            del page.dialogs[depth:]
            found = re.match(rf"{re.escape(str(path))}:([0-9]+):", problem)
            edit(page, path, then, int(found[1]) if found else 0)

        items = [
            Item(place.replace(f"{path}:", "Line "), partial(again, problem), detail=what)
            for problem in map(printable, refusal.lines)
            for place, _, what in [problem.partition(": ")]
        ]
        page.open(Picker(page, f"Problems in {printable(path.name)}: Enter opens the editor there", items))
    else:
        then(holds)


def _editor() -> list[str]:
    usual = next(filter(shutil.which, machine.EDITORS), machine.EDITORS[-1])
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
    try:
        return machine.words_of(chosen) or [usual]
    except ValueError:
        return [chosen]


def _run(command: list[str]) -> str:
    if Path(command[0]).stem not in _TAKE_A_LINE:  # it may have a window of its own, and leave this one blank
        with suppress(OSError):
            print("The game waits until you close the editor.", flush=True)
    try:
        subprocess.run(command, check=False)
    except OSError as error:
        return str(error.strerror)
    return ""
