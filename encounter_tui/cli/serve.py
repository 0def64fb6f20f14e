import os
import shlex
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from encounter_tui.cli._shared import options
from encounter_tui.cli.seat import seats_option

if TYPE_CHECKING:
    from encounter_tui.table.seats.bookings import Booking


@click.command("serve")
@options.encounter
@seats_option
@options.save
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, help="0 takes any free one.")
@options.seed
@click.option("--new", is_flag=True, help="Start afresh. The old save is kept.")
@click.option("--inherit", type=int, hidden=True, help="From the app: its socket. Standard input's end stops us.")
def command(
    encounter: str,
    seats: Path | None,
    save: Path | None,
    host: str,
    port: int,
    seed: int | None,
    new: bool,
    inherit: int | None,
) -> None:
    """Let the table join ENCOUNTER with ssh. Ctrl+C stops it, and nothing is lost."""
    import asyncio

    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.ssh.limits import Limits
    from encounter_tui.ssh.server import Server
    from encounter_tui.table.opening import open_game
    from encounter_tui.table.seats import addresses, bookings, groups
    from encounter_tui.table.seats.door import Door
    from encounter_tui.table.table import Table

    if not host.strip():
        raise click.BadParameter("give an address; 0.0.0.0 listens on all of them.", param_hint="--host")
    path = seats or bookings.usual()
    bookings.read(path)  # before a save is made, or an old one set aside
    with closing(Table(open_game(encounter, save=save, seed=seed, new=new))) as table:
        assert table.save.path
        if inherit is None and (edits := table.edits()):
            click.echo(edits.report("Sit at it with `encounter play` to take the edits in, or give --new."), err=True)
        title, game = table.state.title, table.save.path
        door = Door(path, groups.at(table.save), _say, partial(_describe, game))
    server = Server(game, door, _say, Limits())
    host_key = f"Host key:    {server.host_key.get_fingerprint()}"

    def ready(port: int) -> None:
        address = addresses.reached_at(host, port)
        with suppress(Refusal, OSError):  # it only lets `seat invite` give the whole line
            addresses.keep(latest=address)
        invite = "encounter seat invite NAME --plays HERO" + (f" --seats {shlex.quote(str(seats))}" if seats else "")
        lines = (
            f"Serving {title}. A player joins with their own code, or with a key:\n",
            f"    {address.line('CODE')}\n    ssh -p {address.port} {address.host}\n",
            *(["Only this machine can reach it. --host 0.0.0.0 lets others in."] * addresses.is_loopback(host)),
            host_key,
            f"Sit here:    encounter play {shlex.quote(str(game))}",
            f"Invite:      {invite}",
            _describe(game, door.bookings),
        )
        _say("\n".join(lines))

    if inherit is None:
        asyncio.run(server.serve((host, port), ready))
    else:
        asyncio.run(server.serve(socket.socket(fileno=inherit), lambda _: _say(host_key)))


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
