from pathlib import Path

import click

from encounter_tui.cli._shared import delivery, options
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table


@click.command("export")
@click.argument("save", type=options.FILE)
@delivery.output
@options.players
@click.option("--brief", is_flag=True, help="A recap, without the dice.")
@click.option("--session", metavar="N|last", help="Only that session of play. A gap of over four hours starts one.")
@click.option("--chat", is_flag=True, help="For a chat: no tables, and in pieces under 2,000 characters.")
@delivery.overwrite
def command(
    save: Path, output: Path | None, players: bool, brief: bool, session: str | None, chat: bool, overwrite: bool
) -> None:
    """Write the transcript of SAVE as Markdown."""
    table = Table(Save.open(save))
    text = table.markdown(players=players, brief=brief, session=session, chat=chat)
    delivery.deliver(text, output, replacing=overwrite)
    if table.save.flawed:
        raise table.save.damaged("in its transcript, which was written with each such place marked", flawless=True)
