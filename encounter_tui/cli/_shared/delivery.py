"""Where the subcommands that make a file put it."""

import sys
from pathlib import Path

import click

from encounter_tui.cli._shared.options import FILE
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.writing import write_text

output = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to standard output.")
overwrite = click.option("--overwrite", is_flag=True, help="Replace that file if it is there.")


def deliver(text: str, path: Path | None, *, replacing: bool) -> None:
    if path is None:
        sys.stdout.write(text)
        return
    try:
        write_text(path, text, overwrite=replacing or (path.is_file() and path.stat().st_size == 0))
    except Refusal as refusal:
        hint = " --overwrite replaces it." if refusal.code == "file-exists" else ""
        raise Refusal(refusal.code, refusal.message + hint) from None
