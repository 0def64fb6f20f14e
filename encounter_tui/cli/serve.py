import os
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from encounter_tui import machine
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
@click.option("--web", type=click.IntRange(0, 65535), metavar="PORT", help="Serve a page for phones, on this port.")
@click.option("--web-url", metavar="URL", help="Where browsers find the page, if by a name or through a proxy.")
@click.option("--tls-cert", type=options.FILE, metavar="FILE", help="Serve the page over HTTPS, with this certificate.")
@click.option("--tls-key", type=options.FILE, metavar="FILE", help="Its private key, if that is in another file.")
@click.option("--no-ssh", is_flag=True, help="Serve only the page.")
@options.hook
@options.seed
@click.option("--new", is_flag=True, help="Start afresh. The old save is kept.")
@options.no_gm
@click.option("--inherit", type=int, hidden=True, help="From the app: its socket. Standard input's end stops us.")
@click.option("--inherit-web", type=int, hidden=True, help="From the app: its socket for the page.")
def command(
    encounter: str,
    seats: Path | None,
    save: Path | None,
    host: str,
    port: int,
    web: int | None,
    web_url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    no_ssh: bool,
    hook: str | None,
    seed: int | None,
    new: bool,
    no_gm: bool,
    inherit: int | None,
    inherit_web: int | None,
) -> None:
    """Let the table join ENCOUNTER with ssh, or in a browser. Ctrl+C stops it, and nothing is lost."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.table.opening import open_game
    from encounter_tui.table.seats import addresses, bookings, groups, running
    from encounter_tui.table.seats.door import Door
    from encounter_tui.table.seats.hook import Hook, words_of
    from encounter_tui.table.table import Table

    if not machine.SERVES_SSH:
        no_ssh, web = True, addresses.WEB_PORT if web is None else web
    paged, tied = web is not None or inherit_web is not None, inherit is not None or inherit_web is not None
    if not host.strip():
        raise click.BadParameter("give an address; 0.0.0.0 listens on all of them.", param_hint="--host")
    if not paged and (web_url or tls_cert or tls_key or no_ssh):
        raise click.UsageError("--web-url, --tls-cert, --tls-key and --no-ssh are for the page. Give --web PORT too.")
    if tls_key and not tls_cert:
        raise click.UsageError("--tls-key needs its certificate. Give --tls-cert FILE too.")
    if paged:
        from encounter_tui.web import limits as web_limits
        from encounter_tui.web import server as web_server
    site = addresses.typed_site(web_url) if web_url else None
    tls = web_server.tls_from(tls_cert, tls_key) if tls_cert else None
    path = seats or bookings.usual()
    bookings.read(path)  # before a save is made, or an old one set aside
    with closing(Table(open_game(encounter, save=save, seed=seed, new=new), no_gm=no_gm)) as table:
        assert table.save.path
        if not tied and (edits := table.edits()):
            click.echo(edits.report("Sit at it with `encounter play` to take the edits in, or give --new."), err=True)
        title, game, admitted = table.state.title, table.save.path, groups.at(table.save)
    # Closing a file lets go of all this process's locks on it, so only one thread may ever have the save open.
    thread = ThreadPoolExecutor(1)

    def describe(seats: "Sequence[Booking]") -> str:
        return thread.submit(_describe, game, seats).result()

    door = Door(path, admitted, _say, describe)
    ssh = page = None
    if not no_ssh:
        from encounter_tui.ssh.limits import Limits
        from encounter_tui.ssh.server import Server

        ssh = Server(game, door, _say, Limits(), _where(host, port, inherit))
    if paged:
        where = _where(host, web or 0, inherit_web)
        page = web_server.Server(game, door, _say, web_limits.Limits(), where, thread=thread, site=site, tls=tls)
    hooked = Hook(words_of(hook), game, door, _say, thread) if hook else None
    host_key = [f"Host key:    {ssh.host_key.get_fingerprint()}"] if ssh else []

    def ready() -> None:
        if tied:
            _say("".join(host_key))
            return
        address = ssh and addresses.reached_at(host, ssh.port)
        found = page and (site or addresses.reached_at(host, page.port).site(tls=bool(tls)))
        kept = addresses.kept()
        earlier = kept.given.get(admitted[0]) or addresses.Given(kept.port, kept.web_port)
        ports = ssh.port if ssh else earlier.port, page.port if page else earlier.web_port
        given = addresses.Given(*ports, address or earlier.address, found or earlier.site)
        with suppress(Refusal, OSError):  # it only serves `seat invite`, and the next hosting
            addresses.keep(latest=address, site=found)
            addresses.keep_given(admitted[0], given)
        invite = "encounter seat invite NAME --plays HERO" + (f" --seats {machine.quoted(str(seats))}" if seats else "")
        local = addresses.is_loopback(host) and not site
        lines = (
            f"Serving {title}. A player joins with their own code{', or with a key' * bool(ssh)}:\n",
            *([f"    {found.link('CODE')}"] if found else []),
            *([f"    {address.line('CODE')}\n    ssh -p {address.port} {address.host}"] if address else []),
            "",
            *(earlier.changes(given) if door.bookings else []),
            *["Only this machine can reach it. --host 0.0.0.0 lets others in."] * local,
            *[addresses.NO_SSH] * (not machine.SERVES_SSH),
            *[addresses.BARE_HTTP] * bool(found and found.exposed),
            *([f"Page:        listening on {host} port {page.port}"] if page and site else []),
            *host_key,
            f"Sit here:    encounter play {machine.quoted(str(game))}",
            f"Invite:      {invite}",
            describe(door.bookings),
        )
        _say("\n".join(lines))

    # Windows's usual loop stops listening when a client hangs up at the wrong moment.
    with thread, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(running.run([each for each in (ssh, page, hooked) if each], door, _say, ready, tied=tied))


def _where(host: str, port: int, inherited: int | None) -> tuple[str, int] | socket.socket:
    return (host, port) if inherited is None else socket.socket(fileno=machine.inherited(inherited))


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
