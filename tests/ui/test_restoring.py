"""A damaged save's backup is one key away, and what befalls an open save is said."""

import pytest

from encounter_tui.store import folders
from encounter_tui.store.save import Save
from encounter_tui.store.saving.file import Damaged
from tests.store.test_faults import reopened
from tests.store.test_mishaps import played


@pytest.fixture
def wreck():
    folders.saves().mkdir(parents=True)
    path = played(played(folders.saves() / "game-1.save", "note Twelve gates"), "doom +1")
    path.write_bytes(path.read_bytes()[:5000])
    return path


def test_resuming_a_damaged_save_offers_its_backup(home, wreck):
    app = home()
    assert "Go on from the backup" in app("<enter>")
    screen = app("<enter>")
    assert "Twelve gates" in screen and "game-1.save.damaged-1" in screen


def test_the_offer_can_be_declined_when_play_opens_with_it(home, wreck):
    with pytest.raises(Damaged) as caught:
        Save.open(wreck)
    app = home(damage=caught.value)
    assert "Go on from the backup" in app.screen
    assert "Open a file" in app("<down><enter>") and wreck.stat().st_size == 5000


def test_a_save_damaged_in_play_offers_its_backup_when_it_is_next_read(sit, tmp_path):
    game = reopened(path := played(tmp_path / "game.save", "note Twelve gates"))
    game("doom +1")
    game.table.save._backing.join()
    app = sit(game)
    path.write_bytes(path.read_bytes()[:5000])
    assert "Go on from the backup" in app(":")
    assert "Twelve gates" in app("<enter>")


def test_the_screen_says_that_the_save_was_deleted(sit, tmp_path):
    app = sit(reopened(path := played(tmp_path / "game.save")))
    path.unlink()
    app.until("deleted")
    assert path.exists()
