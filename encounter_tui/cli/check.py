import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

import click

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import for_gm, printable
from encounter_tui.store import checking, encounters, library, parties
from encounter_tui.store.save import Save
from encounter_tui.table.opening import is_save
from encounter_tui.table.table import Table


@click.command("check")
@click.argument("files", nargs=-1)
@click.option("--library", "own", is_flag=True, help="Check your own library and parties folders.")
@click.option(
    "--as", "kind", type=click.Choice(get_args(checking.Kind)), help="Check FILES as this, wherever they are."
)
def command(files: tuple[str, ...], own: bool, kind: checking.Kind | None) -> None:
    """List every problem in FILES, each with its line and how to mend it. A folder stands for its TOML files.

    A file in your library or parties folder is checked as one of those, and any other as an encounter, unless --as
    says otherwise. Up to 500 problems are listed for a file, and the exit status is then 1. A warning, such as for a
    fight with no heroes, leaves it at 0.
    """
    if not (files or own):
        raise click.UsageError("Name some files, or give --library.")
    folders = (library.own_folder(), parties.own_folder()) if own else ()
    names = [*_unfolded(files), *(str(path) for folder in folders for path in library.files_in(folder))]
    if not names:
        click.echo(f"There are no TOML files in {' or '.join(map(str, (*files, *folders)))}.")
    status = 0
    for name in names:
        warnings: list[str] = []
        try:
            path = encounters.find(name)
            if is_save(path):
                holds = checking.contents(Table(Save.open(path)).state)
            else:
                holds = checking.check(path, kind, warnings.append)
        except Refusal as refusal:
            click.echo(for_gm(refusal.message), err=True)
            status = 1
        else:
            click.echo(printable(f"{name}: fine ({holds})"))
            for warning in warnings:
                click.echo(printable(f"{name}: warning: {warning}"), err=True)
    sys.exit(status)


def _unfolded(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        inside = library.files_in(Path(name)) if name and Path(name).is_dir() else []
        yield from map(str, inside) if inside else [name]
