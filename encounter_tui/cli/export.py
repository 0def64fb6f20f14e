import sys
from pathlib import Path

import click

from encounter_tui.cli import _options
from encounter_tui.engine.refusal import Refusal
from encounter_tui.store.save import Save
from encounter_tui.store.writing import write_text
from encounter_tui.table.table import Table


@click.command("export")
@click.argument("save", type=_options.FILE)
@click.option("-o", "--output", type=_options.FILE, metavar="FILE", help="Write here, not to standard output.")
@_options.players
@click.option("--brief", is_flag=True, help="A recap, without the dice.")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it is there.")
def command(save: Path, output: Path | None, players: bool, brief: bool, overwrite: bool) -> None:
    """Write the transcript of SAVE as Markdown."""
    text = Table(Save.open(save)).markdown(players=players, brief=brief)
    if output is None:
        sys.stdout.write(text)
        return
    try:
        write_text(output, text, overwrite=overwrite or (output.is_file() and output.stat().st_size == 0))
    except Refusal as refusal:
        hint = " --overwrite replaces it." if refusal.code == "file-exists" else ""
        raise Refusal(refusal.code, refusal.message + hint) from None
