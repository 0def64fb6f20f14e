"""Arguments that several subcommands share."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)
encounter = click.argument("encounter")
save = click.option("--save", type=FILE, metavar="FILE", help="Keep the game in this file, or resume it from there.")
seed = click.option("--seed", type=int, help="Seed a new game's dice.")
no_gm = click.option("--no-gm", is_flag=True, help="The app plays the foes and keeps their secrets.")
players = click.option("--players", is_flag=True, help="Give only what players may see.")


def _runnable(_context: click.Context, _option: click.Parameter, command: str | None) -> str | None:
    if command is not None:
        from encounter_tui.table.seats.hook import words_of

        try:
            words_of(command)
        except ValueError as error:
            raise click.BadParameter(f"{error}.") from None
    return command


hook = click.option(
    "--hook",
    metavar="COMMAND",
    callback=_runnable,
    help="While hosting, run this, with JSON on its input, when a player is awaited.",
)
