"""Arguments that several subcommands share."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)
encounter = click.argument("encounter")
save = click.option("--save", type=FILE, metavar="FILE", help="Keep the game in this file, or resume it from there.")
seed = click.option("--seed", type=int, help="Seed a new game's dice.")
no_gm = click.option("--no-gm", is_flag=True, help="The app plays the foes and keeps their secrets.")
players = click.option("--players", is_flag=True, help="Give only what players may see.")
