"""Mending an old mistake, from the transcript entry that shows it."""

from collections.abc import Callable
from functools import partial

from encounter_tui.store.save import Entry
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.pages.page import Page

_HELP = "Mend it, give dice as `roll 3 4`, or put `nothing`. The rest is replayed."


def correct(page: Page, table: Table, entry: Entry | None, edit: Callable[[str, str], None]) -> None:
    """`edit` opens the command line, given its text and its help."""
    if not table.viewer.gm:
        page.warn("Only the GM can correct the transcript.")
        return
    commands = table.commands_of(entry) if entry else []
    lines = [partial(edit, f"correct {number} {text}", _HELP) for number, text in commands]
    if not (entry and commands):
        page.warn("No command made this entry, so there is nothing to correct.")
    elif len(commands) == 1:
        lines[0]()
    else:
        # Enter's commands all read alike, so each is shown with what it said.
        said = {each.step: each.text for each in reversed(table.save.entries(gm=True, since=commands[0][0]))}
        items = [
            Item(text, line, detail=said.get(number, "")) for (number, text), line in zip(commands, lines, strict=True)
        ]
        picker = Picker(page, "Correct which command?", items)
        picker.cursor = next((at for at, (number, _) in enumerate(commands) if number == entry.step), 0)
        page.open(picker)
