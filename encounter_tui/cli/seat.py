import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from encounter_tui.cli._shared import options

if TYPE_CHECKING:
    from encounter_tui.engine.edges.seats import Seat

seats_option = click.option(
    "--seats", type=options.FILE, metavar="FILE", help="The seats file; by default seats.toml in the config folder."
)
theme_option = click.option("--theme", metavar="NAME", help="Start with this theme.")
_role = click.option("--role", type=click.Choice(["gm", "player", "spectator"], case_sensitive=False))
_plays = click.option("--plays", multiple=True, metavar="HERO", help="Makes it a player's. Repeat it for more heroes.")


def seats_file(given: Path | None) -> Path:
    from encounter_tui.store import folders

    if given:
        return given
    folders.config().mkdir(parents=True, exist_ok=True)
    usual = folders.config() / "seats.toml"
    if not usual.exists():
        usual.touch()
    return usual


@click.group("seat")
def command() -> None:
    """Say who may join with ssh. A running server follows at once."""


@command.command("add")
@click.argument("name")
@click.argument("key", nargs=-1, required=True)
@_plays
@_role
@seats_option
def add(name: str, key: tuple[str, ...], plays: tuple[str, ...], role: str | None, seats: Path | None) -> None:
    """Give NAME a seat. KEY is their public key: its text, its file, or - for standard input."""
    fields = {"name": name, "role": _role_of(role, plays), "plays": plays, "key": _keys(" ".join(key))}
    click.echo(f"Added {_book(seats_file(seats), None, fields)}.")


@command.command("change")
@click.argument("name")
@_plays
@_role
@click.option("--key", help="A new public key, in place of the old.")
@seats_option
def change(name: str, plays: tuple[str, ...], role: str | None, key: str | None, seats: Path | None) -> None:
    """Give NAME other heroes, another role or another key."""
    fields: dict[str, Any] = {"key": _keys(key)} if key else {}
    if plays or role or not key:
        fields |= {"role": _role_of(role, plays), "plays": plays}
    click.echo(f"Changed {_book(seats_file(seats), name, fields)}.")


@command.command("remove")
@click.argument("name")
@seats_option
def remove(name: str, seats: Path | None) -> None:
    """Take NAME's seat away, and drop them if they are connected."""
    from encounter_tui.ssh import seating

    bookings = seating.read(path := seats_file(seats))
    seating.put(path, bookings, at := seating.index(bookings, name), None)
    click.echo(f"Removed {bookings[at]}.")


@command.command("list")
@seats_option
def list_(seats: Path | None) -> None:
    """List the seats, with the fingerprints of their keys."""
    from encounter_tui.ssh import keys, seating

    for booking in seating.read(seats_file(seats)):
        click.echo(f"{booking}  {' '.join(keys.public_key(key).get_fingerprint() for key in booking.key)}")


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

    with seated(save, seat.name or "players' view"):
        status = launch(table, theme=theme)
    sys.exit(status)


def _role_of(role: str | None, plays: tuple[str, ...]) -> str:
    if not (role or plays):
        raise click.UsageError("Say what the seat is for: --plays HERO, --role spectator or --role gm.")
    return role or "player"


def _keys(key: str) -> tuple[str, ...]:
    from encounter_tui.ssh import keys
    from encounter_tui.store.text import toml

    return keys.keys_in(toml.decode(sys.stdin.buffer.read(), "standard input") if key == "-" else key)


def _book(path: Path, name: str | None, fields: dict[str, Any]) -> str:
    """Changes the seat of that name, or with none, adds one."""
    import msgspec

    from encounter_tui.engine.base.refusal import Refusal
    from encounter_tui.engine.conform import conformed
    from encounter_tui.ssh import seating

    bookings = seating.read(path) if name or path.exists() else ()
    at = seating.index(bookings, name) if name else len(bookings)
    booking = conformed({**(msgspec.structs.asdict(bookings[at]) if name else {}), **fields}, seating.Booking)
    if clash := seating.clash(booking, [*bookings[:at], *bookings[at + 1 :]]):
        raise Refusal("bad-seat", clash[1])
    seating.put(path, bookings, at, booking)
    return str(booking)
