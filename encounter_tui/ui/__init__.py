"""The Textual app. It knows no game: it draws what a Table gives, and hands it command lines."""

import gc
import shutil
import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from encounter_tui.store.saving.file import Damaged
    from encounter_tui.table.table import Table

_TEXTUAL = ("asyncio", "rich.console", "textual", "textual.dom", "textual.widget", "textual.screen", "textual.app")
"""It is imported in these steps, and keys are answered between them."""


def launch(table: "Table | None", *, theme: str | None = None, damage: "Damaged | None" = None) -> int:
    """Runs the app at a table, or at the home screen, which offers to mend any `damage`. Returns the exit status."""
    # Nothing that is imported is garbage, and looking for some is a tenth of the time to the first paint.
    gc.disable()
    from encounter_tui.ui.stage import Stage
    from encounter_tui.ui.tty.keyboard import escape_seconds
    from encounter_tui.ui.tty.opening import Opening

    stage = Stage(table, theme=theme, damage=damage)
    with Opening(escape_seconds(remote=stage.settings.remote)) as opening:
        stage.runner = opening
        opening.write(stage.paint(*shutil.get_terminal_size()))
        for module in _TEXTUAL:
            _import(module)
            for sent in opening.heard():
                stage.hear(sent)
                opening.write(stage.paint(*shutil.get_terminal_size()))

        from encounter_tui.ui.app import EncounterApp
        from encounter_tui.ui.tty.terminal import Terminal

        Terminal.opening = opening
        app = EncounterApp(stage)
        gc.freeze()
        gc.enable()
        app.run()
        with suppress(OSError):  # the terminal may have gone
            opening.write(stage.calling.changes(""))
    return app.return_code or 0


def _import(module: str) -> None:
    """Without OpenSSL, which asyncio can do without, and which would be a tenth of the app's memory."""
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    import_module(module)
    if not sys.modules["ssl"]:
        del sys.modules["ssl"]
