"""Offering the latest backup of a damaged save."""

from encounter_tui.engine.text import printable
from encounter_tui.store.save import Save
from encounter_tui.store.saving import backups
from encounter_tui.store.saving.file import Damaged
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.pages.page import Page


def offer(page: Page, damage: Damaged) -> None:
    path, backup = damage.path, damage.backup
    assert path and backup
    game, when = Save.summary(backup), backups.when(backup)

    def restore() -> None:
        with damage.let_go():
            wreck = backups.restore(path, backup)
        restored = GamePage(page.host, Table(Save.open(path)))
        page.host.show(restored)
        kept = f" The damaged file is kept as {printable(wreck.name)}." if wreck.exists() else ""
        restored.tell(f"This is the backup of {when}.{kept}")

    items = [
        Item(f"Go on from the backup of {when}", restore, detail=f"{printable(game.name)}, round {game.round}"),
        Item("Leave it as it is", lambda: page.dialogs.remove(picker)),
    ]
    page.open(picker := Picker(page, "This save cannot be read", items, lines=[printable(damage.what)]))
