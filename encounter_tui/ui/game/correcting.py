"""Mending an old mistake, from the transcript entry that shows it."""

from functools import partial

from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.game.command_line import CommandLine
from encounter_tui.ui.game.page import GamePage

_HELP = "Mend it, give dice as `roll 3 4`, or put `nothing`. The rest is replayed."


def correct(game: GamePage) -> None:
    transcript = game.desk.transcript
    entry = transcript.entry(transcript.cursor)
    if not game.table.viewer.gm:
        game.warn("Only the GM can correct the transcript.")
        return
    commands = game.table.commands_of(entry) if entry else []
    lines = [partial(game.open, CommandLine(game, f"correct {number} {text}", _HELP)) for number, text in commands]
    if not (entry and commands):
        game.warn("No command made this entry, so there is nothing to correct.")
    elif len(commands) == 1:
        lines[0]()
    else:
        # Enter's commands all read alike, so each is shown with what it said.
        said = {each.step: each.text for each in reversed(game.table.save.entries(gm=True, since=commands[0][0]))}
        items = [
            Item(text, line, detail=said.get(number, "")) for (number, text), line in zip(commands, lines, strict=True)
        ]
        picker = Picker(game, "Correct which command?", items)
        picker.cursor = next((at for at, (number, _) in enumerate(commands) if number == entry.step), 0)
        game.open(picker)
