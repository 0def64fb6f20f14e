"""The `encounter` command. Each subcommand is a module of its name, imported only when it is used."""

import builtins
import io
import os
import pkgutil
import sys
from importlib import import_module

import click


class _Lazy(click.Group):
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(
    "encounter",
    cls=_Lazy,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="encounter-tui")
@click.pass_context
def encounter(context: click.Context) -> None:
    """Run a tabletop fight. With no command, the home screen opens."""
    if context.invoked_subcommand is None:
        from encounter_tui.cli.play import show

        show(None)


def main() -> None:
    from encounter_tui.engine.base.refusal import Refusal

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        encounter(prog_name="encounter")
    except Refusal as refusal:
        from encounter_tui.engine.text import for_gm

        sys.exit(for_gm(refusal.message))
    except OSError as error:
        from encounter_tui import machine

        if error.errno in machine.READER_GONE and not error.filename:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        sys.exit(f"{error.filename or 'encounter'}: {error.strerror or error}.")
    except Exception as error:
        from encounter_tui.store import crashes

        sys.exit(crashes.report(error))
