import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from encounter_tui import machine
from encounter_tui.cli._shared import options

if TYPE_CHECKING:
    from encounter_tui.cli._shared.seats import Seats
    from encounter_tui.engine.edges.seats import Seat

seats_option = click.option(
    "--seats", type=options.FILE, metavar="FILE", help="The seats file; by default seats.toml in the config folder."
)
theme_option = click.option("--theme", metavar="NAME", help="Start with this theme.")
_role = click.option("--role", type=click.Choice(["gm", "player", "spectator"], case_sensitive=False))
_plays = click.option("--plays", multiple=True, metavar="HERO", help="Makes it a player's. Repeat it for more heroes.")


def _whose(command: Callable[..., None]) -> Callable[..., None]:
    game = click.option("--game", metavar="ENCOUNTER", help="The seat is for this game, or for its party.")
    return seats_option(game(click.option("--party", help="The seat is for every game of this party.")(command)))


def _seats(**whose: Any) -> "Seats":
    from encounter_tui.cli._shared.seats import Seats

    return Seats(**whose)


@click.group("seat")
def command() -> None:
    """Say who may join with ssh or in a browser. A running server follows at once."""


@command.command("invite")
@click.argument("name")
@_plays
@_role
@_whose
@click.option("--json", "as_json", is_flag=True, help="Answer with one line of JSON.")
def invite(name: str, plays: tuple[str, ...], role: str | None, as_json: bool, **whose: Any) -> None:
    """Give NAME a code that opens their seat with no key. It replaces any that they had."""
    import json

    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.table.seats import addresses, bookings, groups

    seats = _seats(**whose)
    old = seats.find(name)
    fields: dict[str, Any] = {"role": role or "player", "plays": plays} if role or plays or not old else {}
    if old and old.group and not seats.groups and old.but(**fields) != old:
        whom = "Give --game or --party to say which group you mean, or another name"
        raise Refusal("bad-seat", f"{old} has a seat in {groups.named(old.group)}. {whom}.")
    if not machine.SERVES_SSH and fields.get("role", old and old.role) == "gm":
        raise Refusal("bad-seat", addresses.NO_SECOND_GM)
    booking, code = bookings.invite(seats.path, old, **({} if old else {"name": name}), **fields, **seats.group)
    kept = addresses.kept()
    hosted, link = kept.latest or kept.site, kept.site.link(code) if kept.site and booking.role != "gm" else ""
    address = kept.latest or addresses.Address("HOST", addresses.PORT)
    ways = [link] * bool(link) + [address.line(code)] * bool(kept.latest or not link)
    if not machine.SERVES_SSH:
        ways = [link or addresses.Address("HOST", addresses.WEB_PORT).site().link(code)]
    if as_json:
        told = {"name": booking.name, "role": booking.role, "plays": booking.plays, "code": code}
        click.echo(json.dumps(told | ({"link": link} if link else {})))
        return
    what = "either line; neither is" if len(ways) > 1 else "this line, which is not"
    click.echo(f"Invited {booking}{seats.where(booking)}. Give them {what} kept:\n")
    if link and sys.stdout.isatty():
        _print_qr(link)
    click.echo("".join(f"    {way}\n" for way in ways))
    click.echo("That is where you last hosted." if hosted else "`encounter serve` prints the host and the port.")
    if old and old.code_hash:
        click.echo("Their old code no longer works.")


def _print_qr(link: str) -> None:
    import os
    import shutil

    from rich.color import ColorSystem

    from encounter_tui.ui.hosting import qr
    from encounter_tui.ui.look import signs, themes
    from encounter_tui.ui.tty.keyboard import Device

    theme = themes.bundled(themes.DEFAULT)
    theme = theme.colourless() if os.environ.get("NO_COLOR") else theme
    with Device().drawing():
        for line in qr.drawn(link, shutil.get_terminal_size().columns, sys.maxsize, halves=not signs.ascii_wanted()):
            click.echo(
                "".join(theme.style(role).render(text, color_system=ColorSystem.EIGHT_BIT) for text, role in line)
            )


@command.command("withdraw")
@click.argument("name")
@_whose
def withdraw(name: str, **whose: Any) -> None:
    """Take NAME's code away, and drop whoever joined with it."""
    from encounter_tui.table.seats import bookings

    seats = _seats(**whose)
    click.echo(bookings.withdraw(seats.path, seats.named(name)))


@command.command("add")
@click.argument("name")
@click.argument("key", nargs=-1, required=True)
@_plays
@_role
@_whose
def add(name: str, key: tuple[str, ...], plays: tuple[str, ...], role: str | None, **whose: Any) -> None:
    """Give NAME a seat. KEY is their public key: its text, its file, or - for standard input."""
    from encounter_tui.table.seats import bookings

    fields = {"name": name, "role": _role_of(role, plays), "plays": plays, "key": _keys(" ".join(key))}
    seats = _seats(**whose)
    booking = bookings.book(seats.path, None, **fields, **seats.group)
    click.echo(f"Added {booking}{seats.where(booking)}.")
    if not machine.SERVES_SSH:
        click.echo("A key is for SSH, which Windows cannot serve. `encounter seat invite` gives them a link.")


@command.command("change")
@click.argument("name")
@_plays
@_role
@click.option("--key", help="A new public key, in place of the old.")
@_whose
def change(name: str, plays: tuple[str, ...], role: str | None, key: str | None, **whose: Any) -> None:
    """Give NAME other heroes, another role or another key, or move their seat to a game or a party."""
    from encounter_tui.table.seats import bookings

    seats = _seats(**whose)
    fields: dict[str, Any] = {"key": _keys(key)} if key else {}
    if plays or role or not (key or seats.groups):
        fields |= {"role": _role_of(role, plays), "plays": plays}
    old = seats.find(name) or _seats(seats=seats.path).named(name)
    booking = bookings.book(seats.path, old, **fields, **seats.group)
    click.echo(f"Changed {booking}{seats.where(booking)}.")


@command.command("remove")
@click.argument("name")
@_whose
def remove(name: str, **whose: Any) -> None:
    """Take NAME's seat away, and drop them if they are connected."""
    from encounter_tui.table.seats import bookings

    seats = _seats(**whose)
    bookings.remove(seats.path, booking := seats.named(name))
    click.echo(f"Removed {booking}.")


@command.command("list")
@_whose
def list_(**whose: Any) -> None:
    """List the seats, with the fingerprints of their keys."""
    from encounter_tui.table.seats import keys

    seats = _seats(**whose)
    for booking in seats.all():
        ways = [*(keys.public_key(key).get_fingerprint() for key in booking.key), *["a code"] * bool(booking.code_hash)]
        click.echo(f"{booking}  {' '.join(ways)}{seats.where(booking)}")


@command.command("take")
@click.argument("save", type=options.FILE)
@click.argument("name")
@_plays
@_role
@theme_option
def take(save: Path, name: str, plays: tuple[str, ...], role: str | None, theme: str | None) -> None:
    """Sit at SAVE as NAME in this terminal, with no way to a file. The server runs this for each seat."""
    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.engine.conform import conformed
    from encounter_tui.engine.edges.seats import Seat
    from encounter_tui.engine.names import name_of
    from encounter_tui.store import crashes

    seat = conformed({"name": name_of(name), "role": _role_of(role, plays), "plays": plays, "remote": True}, Seat)
    try:
        sit(save, seat, theme)
    except click.ClickException:
        raise
    except Exception as error:
        if seat.gm and isinstance(error, Refusal):
            raise
        crashes.report(error)
        sys.exit("The game cannot be opened just now. Tell the GM, whose log says why.")


def sit(save: Path, seat: "Seat", theme: str | None) -> None:
    from encounter_tui.store.save import Save
    from encounter_tui.table.company import seated
    from encounter_tui.table.table import Table

    table = Table(Save.open(save), seat)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("This needs a terminal. Over SSH use `ssh -t`.")

    from encounter_tui.ui import launch

    with seated(save, seat if seat.name else "players' view"):
        try:
            status = launch(table, theme=theme)
        finally:
            from encounter_tui.table.absence import leave

            leave(table.save, seat)
    sys.exit(status)


def _role_of(role: str | None, plays: tuple[str, ...]) -> str:
    if not (role or plays):
        raise click.UsageError("Say what the seat is for: --plays HERO, --role spectator or --role gm.")
    return role or "player"


def _keys(key: str) -> tuple[str, ...]:
    from encounter_tui.store.text import toml
    from encounter_tui.table.seats import keys

    return keys.keys_in(toml.decode(sys.stdin.buffer.read(), "standard input") if key == "-" else key)
