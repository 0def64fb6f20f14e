import json
import os
import shutil
import signal
import sys
from contextlib import closing
from threading import Event

import click

from encounter_tui.cli._shared import options
from encounter_tui.engine.state import State
from encounter_tui.prep import simulation
from encounter_tui.prep.simulation.running import FIGHTS
from encounter_tui.store import encounters
from encounter_tui.store.save import Save
from encounter_tui.table.opening import is_save
from encounter_tui.table.table import Table
from encounter_tui.ui.look.signs import ascii_wanted

_INTERRUPTED = 128 + signal.SIGINT


@click.command("simulate")
@options.encounter
@click.option(
    "-n",
    "--fights",
    type=click.IntRange(1, 10**9),
    default=FIGHTS,
    metavar="FIGHTS",
    help=f"How many: {FIGHTS} if not given.",
)
@click.option("--seed", type=int, help="Give the same result each time.")
@click.option("--cores", type=click.IntRange(1, 256), metavar="N", help="Use this many cores, rather than all.")
@click.option(
    "--scene",
    "later",
    type=click.IntRange(1),
    metavar="N",
    help="Play this scene of a campaign, with those of 30 parties that win their way to it.",
)
@click.option("--json", "as_json", is_flag=True, help="Give the figures as one JSON object.")
def command(encounter: str, fights: int, seed: int | None, cores: int | None, later: int | None, as_json: bool) -> None:
    """Play a fight many times, and say how it goes. A game that has no tactics is refused.

    A save is played on from where it stands, and is not changed. Ctrl+C gives the results so far.
    """
    scene, begun = _scene(encounter)
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    run = simulation.Simulation(scene, fights, seed, begun=begun, later=later)
    _play(run, cores)
    if as_json:
        click.echo(json.dumps(simulation.figures(run.tally), ensure_ascii=False))
    else:
        _report(run.tally)
    if run.tally.fights < fights:
        sys.exit(_INTERRUPTED)


def _report(tally: simulation.Tally) -> None:
    columns, rows = shutil.get_terminal_size()
    lines = simulation.report(tally, min(100, columns), ascii=ascii_wanted())
    if sys.stdout.isatty() and len(lines) >= rows:
        # The verdict has scrolled out of sight.
        lines += ["", simulation.headline(tally).replace(" ·", ",")]
    click.echo("\n".join(lines))


def _scene(encounter: str) -> tuple[State, bool]:
    path = encounters.find(encounter)
    if not is_save(path):
        return encounters.load(path), False
    with closing(Save.open(path)) as save:
        return Table(save).state, True


def _play(run: simulation.Simulation, cores: int | None) -> None:
    # Ctrl+C is heeded between fights, so that none is half counted.
    enough = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: enough.set())
    wanted = run.tally.wanted
    try:
        with (
            closing(run.outcomes(cores)) as outcomes,
            click.progressbar(
                outcomes,
                length=wanted,
                label="Fighting",
                file=sys.stderr,
                hidden=not sys.stderr.isatty(),
                update_min_steps=10 if wanted % 10 == 0 else 1,
            ) as bar,
        ):
            for outcome in bar:
                run.tally.add(outcome)
                if enough.is_set():
                    break
    finally:
        signal.signal(signal.SIGINT, usual)
