from pathlib import Path

import click

from encounter_tui.cli import _options, _output
from encounter_tui.prep.party import party_of, with_absent
from encounter_tui.store import tidy
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table


@click.command("party")
@click.argument("save", type=_options.FILE)
@_output.output
@click.option("--scene-over", is_flag=True, help="First give back whatever the end of a scene returns.")
@_output.overwrite
def command(save: Path, output: Path | None, scene_over: bool, overwrite: bool) -> None:
    """Write the heroes of SAVE, as they now stand, as a party file."""
    table = Table(Save.open(save))
    tables = party_of(table.system, table.state, table.shelf, scene_over=scene_over)
    tables = with_absent(tables, output, table.system, table.state, table.shelf) if output else tables
    _output.deliver(tidy.dumps(tables), output, replacing=overwrite)
