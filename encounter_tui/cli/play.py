import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from encounter_tui.cli._shared import options

if TYPE_CHECKING:
    from encounter_tui.table.table import Table


def show(sit: "Callable[[], Table] | None") -> None:
    """Runs the app at the table that `sit` opens, or at the home screen."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("This needs a terminal. Over SSH use `ssh -t`; for a pipe use `encounter run`.")
    gc.disable()  # until the first paint; launch turns it on again
    from encounter_tui.store.saving.file import Damaged

    table, damage = None, None
    try:
        table = sit() if sit else None
    except Damaged as refusal:
        if not refusal.backup:
            raise
        damage = refusal

    from encounter_tui.ui import launch

    sys.exit(launch(table, damage=damage))


@click.command("play")
@options.encounter
@options.save
@options.seed
@click.option("--new", is_flag=True, help="Start afresh. The old save is kept.")
@options.no_gm
@options.hook
def command(encounter: str, save: Path | None, seed: int | None, new: bool, no_gm: bool, hook: str | None) -> None:
    """Play or resume ENCOUNTER: a TOML file, a bundled name or a save."""
    from encounter_tui.table.opening import open_game
    from encounter_tui.table.table import Table

    if hook:
        from encounter_tui.ui.pages.settings import Settings

        Settings.hook = hook
    show(lambda: Table(open_game(encounter, save=save, seed=seed, new=new), no_gm=no_gm))
