import click

from encounter_tui import systems
from encounter_tui.engine.files.layout import collections_of
from encounter_tui.engine.files.stock import Raw
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.text import for_gm, printable
from encounter_tui.prep.catalogue import catalogue
from encounter_tui.store import encounters
from encounter_tui.store.text import tidy


@click.command("list")
@click.option("--library", "system", metavar="SYSTEM", help="List that game's library instead, your own entries too.")
def command(system: str | None) -> None:
    """List the bundled encounters."""
    if system:
        rows = _library(system)
    else:
        rows = [(each.name, each.system, f"{each.title}. {each.summary}") for each in encounters.bundled()]
    names, kinds = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    for name, kind, about in rows:
        click.echo(f"{name:{names}}  {kind:{kinds}}  {about}".rstrip())


def _library(name: str) -> list[tuple[str, str, str]]:
    system = systems.load(name)
    shelf = encounters.FileShelf(system.name)
    rows = [(each.name, each.cast, for_gm(each.problem or each.about)) for each in catalogue(system, shelf)]
    for key in collections_of(system):
        rows += [(entry, key, _figures(table)) for entry, table in sorted(shelf.entries(key).items())]
    for problem in shelf.library.problems:
        click.echo(problem, err=True)
    return rows


def _figures(table: Raw) -> str:
    """An entry's keys, as a file would give them."""
    pairs = (f"{key} = {tidy.inline(value)}" for key, value in table.items() if fold_key(key) != "name")
    return printable(", ".join(pairs))
