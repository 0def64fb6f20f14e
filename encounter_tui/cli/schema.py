import json
from pathlib import Path

import click

from encounter_tui import systems
from encounter_tui.cli._shared import delivery
from encounter_tui.prep.schema import schema


@click.command("schema")
@click.argument("system", required=False)
@delivery.output
@delivery.overwrite
def command(system: str | None, output: Path | None, overwrite: bool) -> None:
    """Write a JSON Schema of encounter files, for one SYSTEM or for all, so that an editor can complete them.

    It covers party, library and campaign files too, and is in draft 7. An editor that uses Taplo, such as VS Code with
    Even Better TOML, takes it from a file's first line:

    \b
      #:schema ./encounter.schema.json

    It is stricter than the app, since it wants our own keys in lower case and American spelling, and numbers without
    quotes. It does not follow names, so only `encounter check` finds a missing zone or library entry.
    """
    made = schema([system] if system else systems.NAMES)
    delivery.deliver(json.dumps(made, indent=1, ensure_ascii=False) + "\n", output, replacing=overwrite)
