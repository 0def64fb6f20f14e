from pathlib import Path

import click

from encounter_tui.cli import _options, _output
from encounter_tui.prep.foundry import import_actors


@click.command("import")
@click.argument("file", type=_options.FILE)
@_output.output
@_output.overwrite
def command(file: Path, output: Path | None, overwrite: bool) -> None:
    """Turn the actors of a Foundry VTT export into TOML. What was guessed or left out goes to standard error."""
    imported = import_actors(file)
    _output.deliver(imported.text(), output, replacing=overwrite)
    click.echo("\n".join(imported.report()), err=True)
