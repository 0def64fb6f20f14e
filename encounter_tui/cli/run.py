import json
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import Any, cast

import click

from encounter_tui.cli._shared import options, script
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table


@click.command("run")
@options.encounter
@options.save
@options.seed
@click.option("--json", "as_json", is_flag=True, help="Answer each command at once with one line of JSON.")
@options.players
def command(encounter: str, save: Path | None, seed: int | None, as_json: bool, players: bool) -> None:
    """Play ENCOUNTER with commands from standard input."""
    table = Table(open_game(encounter, save=save, seed=seed, keep=False), players_view=players)
    if edits := table.edits():
        click.echo(edits.report("The command `reread` takes the edits in.", gm=not players), err=True)
    sys.exit(_converse(table) if as_json else _transcribe(table))


def _lines(table: Table) -> Iterator[tuple[int, str]]:
    return script.commands(cast(BufferedIOBase, sys.stdin.buffer), table.system)


def _converse(table: Table) -> int:
    status = 0
    for _, line in _lines(table):
        reply: dict[str, Any]
        try:
            answer = table.submit(line)
            reply = {"ok": True, "log": answer.log} if answer.state is None else {"ok": True, "state": answer.state}
        except Refusal as refusal:
            reply, status = {"ok": False, "code": refusal.code, "error": _advised(refusal)}, 1
        _tell_news(table)
        print(json.dumps(reply, ensure_ascii=False), flush=True)
    return status


def _transcribe(table: Table) -> int | str:
    status: int | str = 0
    for number, line in _lines(table):
        try:
            table.submit(line)
        except Refusal as refusal:
            status = f"line {number}: {_advised(refusal)}"
            break
        finally:
            _tell_news(table)
    sys.stdout.write(table.markdown())
    return status


def _tell_news(table: Table) -> None:
    if news := table.news():
        click.echo(news, err=True)


def _advised(refusal: Refusal) -> str:
    return refusal.message + (" `force` before the command overrules this." if refusal.forceable else "")
