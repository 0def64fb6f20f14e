from pathlib import Path

import click

from encounter_tui.cli._shared import options
from encounter_tui.cli.seat import sit, theme_option


@click.command("watch")
@click.argument("save", type=options.FILE)
@theme_option
def command(save: Path, theme: str | None) -> None:
    """Show the players' view of SAVE, live, as on a second monitor. No key there changes the game."""
    from encounter_tui.engine.edges.seats import Seat

    # As a remote seat, since whoever is at that screen must reach neither the home screen nor a file.
    sit(save, Seat(role="spectator", remote=True), theme)
