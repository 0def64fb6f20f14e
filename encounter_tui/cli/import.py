from pathlib import Path

import click

from encounter_tui.cli._shared import delivery, options
from encounter_tui.prep.importing import imported


@click.command("import")
@click.argument("file", type=options.FILE)
@delivery.output
@delivery.overwrite
@click.option("--system", metavar="GAME", help="Take only this game's. Otherwise the labels tell the game.")
def command(file: Path, output: Path | None, overwrite: bool, system: str | None) -> None:
    """Turn stat blocks as text, or the actors of a Foundry VTT export, into TOML. FILE may be -, for standard input.

    The TOML serves as an encounter, a party or a file of the library. What was read, guessed or left out goes to
    standard error. A file has one game, which is the first stat block's unless --system names it.
    """
    text, report = imported(file, system)
    delivery.deliver(text, output, replacing=overwrite)
    click.echo("\n".join(report), err=True)
