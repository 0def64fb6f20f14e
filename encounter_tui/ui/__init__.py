"""The Textual app. It knows no game: it draws what a Table gives, and hands it command lines."""

import gc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from encounter_tui.store.saving.file import Damaged
    from encounter_tui.table.table import Table


def launch(table: "Table | None", *, theme: str | None = None, damage: "Damaged | None" = None) -> int:
    """Runs the app at a table, or at the home screen, which offers to mend any `damage`. Returns the exit status."""
    # Nothing that is imported is garbage, and looking for some is a tenth of the time to the first paint.
    gc.disable()
    from encounter_tui.ui.app import EncounterApp

    app = EncounterApp(table, theme=theme, damage=damage)
    gc.freeze()
    gc.enable()
    app.run()
    return app.return_code or 0
