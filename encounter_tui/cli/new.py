from pathlib import Path

import click

from encounter_tui import systems
from encounter_tui.cli import _output
from encounter_tui.engine.text import listed
from encounter_tui.prep.starter import starter


@click.command("new", help=f"Write a commented encounter to start from. SYSTEM is {listed(systems.NAMES, 'or')}.")
@click.argument("system", default=systems.NAMES[0])
@_output.output
@_output.overwrite
def command(system: str, output: Path | None, overwrite: bool) -> None:
    _output.deliver(starter(systems.load(system)), output, replacing=overwrite)
