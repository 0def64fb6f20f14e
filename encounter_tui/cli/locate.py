import click

from encounter_tui.store import folders, library, parties


@click.command("locate")
def command() -> None:
    """Print where saves, settings and the bundled files are kept.

    On macOS with XDG_* set, a folder in ~/Library/Application Support stays in use until the other exists, and saves
    are found in both.
    """
    places = {
        "saves": folders.saves(),
        "backups": folders.backups(),
        "config": folders.config(),
        "library": library.own_folder(),
        "parties": parties.own_folder(),
        "encounters": folders.bundled("encounters"),
        "themes": folders.bundled("themes"),
        "log": folders.log(),
    }
    for name, path in places.items():
        click.echo(f"{name:10}  {path}")
