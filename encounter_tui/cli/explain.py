import shutil
import textwrap
from collections.abc import Sequence
from functools import partial

import click

from encounter_tui import systems
from encounter_tui.prep import explaining
from encounter_tui.prep.shapes import Key


@click.command("explain")
@click.argument("system")
@click.argument("key", nargs=-1)
def command(system: str, key: tuple[str, ...]) -> None:
    """Say what the keys of a game's files mean.

    With no KEY it lists the top-level keys. A KEY is found at any depth, and a table's own keys are listed under it.

    \b
      encounter explain conan
      encounter explain conan attacks
      encounter explain crom options
      encounter explain basic combatants.hp
    """
    rules, words = systems.load(system), " ".join(key).replace(".", " ").split()
    if not words:
        _list(explaining.top_keys(rules), "")
        return
    shown: list[Sequence[Key]] = []
    for path in explaining.find(rules, words):
        _say(".".join(each.name for each in path), path[-1], "")
        if (inside := explaining.inside(path[-1])) not in shown:
            _list(inside, "  ")
            shown.append(inside)


def _list(keys: Sequence[Key], indent: str) -> None:
    for key in keys:
        _say(key.name, key, indent)


def _say(name: str, key: Key, indent: str) -> None:
    width, under = max(40, min(100, shutil.get_terminal_size().columns)), indent + "    "
    fill = partial(textwrap.fill, width=width, subsequent_indent=under, break_on_hyphens=False)
    heading = fill(f"{name} ({explaining.holds(key)})", initial_indent=indent)
    click.echo(heading.replace(name, click.style(name, bold=True), 1))
    if key.help:
        click.echo(fill(key.help, initial_indent=under))
