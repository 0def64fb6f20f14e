import sys

import click

from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.text import count, for_gm
from encounter_tui.store import encounters
from encounter_tui.store.save import Save
from encounter_tui.table.opening import is_save
from encounter_tui.table.table import Table


@click.command("check")
@click.argument("files", nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """List every problem in FILES, each with its line and how to mend it."""
    status = 0
    for name in files:
        try:
            path = encounters.find(name)
            state = Table(Save.open(path)).state if is_save(path) else encounters.load(path)
        except Refusal as refusal:
            click.echo(for_gm(refusal.message), err=True)
            status = 1
        else:
            click.echo(f"{name}: fine ({count(len(state.present()), 'combatant')}, {count(len(state.zones), 'zone')})")
    sys.exit(status)
