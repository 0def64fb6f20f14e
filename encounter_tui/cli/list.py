import click

from encounter_tui.store import encounters


@click.command("list")
def command() -> None:
    """List the bundled encounters."""
    bundled = encounters.bundled()
    width = max(len(each.name) for each in bundled)
    for each in bundled:
        click.echo(f"{each.name:{width}}  {each.system:5}  {each.title}. {each.summary}".rstrip())
