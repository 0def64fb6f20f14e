from pathlib import Path

import click

from encounter_tui import systems
from encounter_tui.cli import _output
from encounter_tui.prep.starter import starter


@click.command("new")
@click.argument("system", default=systems.NAMES[0])
@_output.output
@_output.overwrite
def command(system: str, output: Path | None, overwrite: bool) -> None:
    """Write a commented encounter to start from. SYSTEM is conan, basic, crom or gurps."""
    _output.deliver(starter(systems.load(system)), output, replacing=overwrite)
