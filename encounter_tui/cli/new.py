from pathlib import Path

import click

from encounter_tui import systems
from encounter_tui.cli._shared import delivery
from encounter_tui.engine.text import listed
from encounter_tui.prep.starter import starter


@click.command("new", help=f"Write a commented encounter to start from. SYSTEM is {listed(systems.NAMES, 'or')}.")
@click.argument("system", default=systems.NAMES[0])
@delivery.output
@delivery.overwrite
def command(system: str, output: Path | None, overwrite: bool) -> None:
    delivery.deliver(starter(systems.load(system)), output, replacing=overwrite)
