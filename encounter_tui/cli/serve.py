import os
import shlex
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from encounter_tui.cli._shared import options
from encounter_tui.cli.seat import seats_file, seats_option

if TYPE_CHECKING:
    from encounter_tui.ssh.seating import Booking


@click.command("serve")
@options.encounter
@seats_option
@options.save
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, help="0 takes any free one.")
@options.seed
@click.option("--new", is_flag=True, help="Start afresh. The old save is kept.")
def command(
    encounter: str, seats: Path | None, save: Path | None, host: str, port: int, seed: int | None, new: bool
) -> None:
    """Let the table join ENCOUNTER with ssh. Ctrl+C stops it, and nothing is lost."""
    import asyncio

    from encounter_tui.ssh import seating
    from encounter_tui.ssh.limits import Limits
    from encounter_tui.ssh.server import Server
    from encounter_tui.table.opening import open_game
    from encounter_tui.table.table import Table

    if not host.strip():
        raise click.BadParameter("give an address; 0.0.0.0 listens on all of them.", param_hint="--host")
    path = seats_file(seats)
    seating.read(path)  # before a save is made, or an old one set aside
    with closing(Table(open_game(encounter, save=save, seed=seed, new=new))) as table:
        assert table.save.path
        if edits := table.edits():
            click.echo(edits.report("Sit at it with `encounter play` to take the edits in, or give --new."), err=True)
        title, game = table.state.title, table.save.path
    server = Server(game, path, _say, partial(_describe, game), Limits())

    def ready(port: int) -> None:
        add = "encounter seat add NAME KEY --plays HERO" + (f" --seats {shlex.quote(str(seats))}" if seats else "")
        lines = (
            f"Serving {title}. Give players this line:\n\n    ssh -p {port} {_reached_at(host)}\n",
            *(["Only this machine can reach it. --host 0.0.0.0 lets others in."] if _is_loopback(host) else []),
            f"Host key:    {server.host_key.get_fingerprint()}",
            f"Sit here:    encounter play {shlex.quote(str(game))}",
            f"Add a seat:  {add}",
            _describe(game, server.bookings),
        )
        _say("\n".join(lines))

    asyncio.run(server.serve(host, port, ready))


def _say(text: str) -> None:
    """The game goes on even if nobody is reading."""
    try:
        print(text, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _describe(save: Path, bookings: "Sequence[Booking]") -> str:
    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.engine.edges.seats import heroes_named
    from encounter_tui.engine.text import listed
    from encounter_tui.store.save import Save
    from encounter_tui.table.table import Table

    lines = [f"Seats:       {', '.join(map(str, bookings)) or 'none yet'}"]
    with suppress(Refusal), closing(Table(Save.open(save))) as table:
        heroes = listed(who.name for who in table.state.present() if who.hero) or "none"
        lines += (
            f'{booking.name} plays "{name}", who is no hero of this scene. Its heroes: {heroes}.'
            for booking in bookings
            for name in booking.plays
            if not heroes_named(table.state, name)
        )
    return "\n".join(lines)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _reached_at(host: str) -> str:
    with suppress(ValueError):
        return socket.gethostname() if ip_address(host).is_unspecified else host
    return host
