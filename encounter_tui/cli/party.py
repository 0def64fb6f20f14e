from pathlib import Path

import click

from encounter_tui.cli._shared import delivery, options
from encounter_tui.prep.party import after_the_scene
from encounter_tui.prep.updating import party_text
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table


@click.command("party")
@click.argument("save", type=options.FILE)
@delivery.output
@click.option("--scene-over", is_flag=True, help="First give back whatever the end of a scene returns.")
@delivery.overwrite
def command(save: Path, output: Path | None, scene_over: bool, overwrite: bool) -> None:
    """Write the heroes of SAVE, as they now stand, as a party file."""
    table = Table(Save.open(save))
    state = after_the_scene(table.system, table.state, table.shelf) if scene_over else table.state
    delivery.deliver(
        party_text(output if overwrite else None, table.system, state, table.shelf), output, replacing=overwrite
    )
