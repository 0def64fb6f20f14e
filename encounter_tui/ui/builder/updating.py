"""One key that keeps the party file up to date with the game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from encounter_tui.engine.state import State
from encounter_tui.engine.text import listed, possessive, printable
from encounter_tui.prep.party import after_the_scene, remark, unearned
from encounter_tui.prep.updating import PartyFile, Update, files_of
from encounter_tui.store import editions
from encounter_tui.store.writing import write_text
from encounter_tui.table.table import Table
from encounter_tui.ui.builder import heroes
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.pages.page import Page

_CHOSEN: WeakKeyDictionary[Table, Path] = WeakKeyDictionary()
"""For a game whose encounter names no party file: the one that was written at this sitting."""


def update_party(page: Page, table: Table) -> None:
    heroes.check_at_the_machine(table)
    paths = [_CHOSEN[table]] if table in _CHOSEN else files_of(table.save.source, table.system)
    if not (paths and all(path.is_file() for path in paths)):
        heroes.write_party(page, table, partial(_CHOSEN.__setitem__, table))
        return
    write, over = partial(_write, page, table, paths), after_the_scene(table.system, table.state, table.shelf)
    if not (doubt := unearned(table.system, table.state, table.shelf)):
        write(over)
        return
    items = [Item("Leave that out", partial(write, doubt.without)), Item("Apply it", partial(write, over))]
    page.open(Picker(page, "The heroes lost. Does the scene's end still apply?", items, lines=doubt.lines))


def _write(page: Page, table: Table, paths: list[Path], state: State, overrule: bool | None = None) -> None:
    """`overrule` is None until the GM has been asked about a dispute."""
    files = [PartyFile(path, table.system, table.shelf, table.save.past) for path in paths]
    updates = [file.update(state, overrule=bool(overrule)) for file in files]
    if overrule is None and any(each.disputed for each in updates):
        _ask(page, updates, partial(_write, page, table, paths, state))
        return
    said, unanswered = list[str](), table.edits()
    for file, planned in zip(files, updates, strict=True):
        # This file may build on one that was just written.
        if (update := file.update(state, overrule=bool(overrule)) if said else planned).changed:
            write_text(update.path, update.text, overwrite=True)
            said.append(f"Updated {printable(update.path.name)}: {_keys(update.changed)}.")
    if said and not unanswered and Path(source := table.save.source).is_absolute():
        # What the game wrote itself is no edit to ask about when it is resumed.
        table.save.pass_over(editions.mark_of(editions.digests_of(Path(source))))
    known = {name for each in updates for name in each.members}
    others = [who.name for who in state.present() if who.hero and who.name not in known]
    said = said or [f"Nothing is new for {listed(printable(path.name) for path in paths)}."]
    said += remark(state)
    said += [f"Not in the party: {listed(others)}. `party` adds them."] if others else []
    page.dialogs.clear()
    page.tell(" ".join(said))


def _keys(by_member: dict[str, list[str]]) -> str:
    return "; ".join(
        f"{possessive(name)} {listed('present state' if key == 'now' else key for key in keys)}"
        for name, keys in by_member.items()
    )


def _ask(page: Page, updates: list[Update], write: Callable[[bool], None]) -> None:
    lines = [f"In {printable(each.path.name)}: {_keys(each.disputed)}." for each in updates if each.disputed]
    items = [
        Item("Keep the file's", partial(write, False), detail="and update the rest"),
        Item("Write the game's", partial(write, True)),
    ]
    page.open(Picker(page, "The file has changes that this scene did not make", items, lines=lines))
