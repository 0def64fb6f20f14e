"""The screen of a seat that has joined from elsewhere."""

import pytest

from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture
def game(tmp_path):
    return Game(YARD, path=tmp_path / "yard.save")


def apart(game):
    """The same seat with a connection of its own, as another process has."""
    return Game(table=Table(Save.open(game.table.save.path), game.table.seat))


def test_a_players_screens_hold_no_secret_and_no_figure_of_a_foe(sit, game):
    game("turn amra")
    app = sit(game.seat("second", "Amra"), size=(160, 60))
    seen = [app.screen, *(app(keys) for keys in ("?", "<escape>a", "<escape>i", *["<right>"] * 4, "<escape>:sheet "))]
    assert "12/12" in seen[0] and "Guard 2" in seen[0]
    for secret in ("Lurker", "trough", "8/8", "19/1"):
        assert all(secret not in screen for screen in seen), secret


@pytest.mark.parametrize("role", ["gm", "player"])
@pytest.mark.parametrize("line", ["export out.md", "party", "home"])
def test_a_remote_seat_reaches_no_file(sit, game, tmp_path, monkeypatch, role, line):
    monkeypatch.chdir(tmp_path)
    app = sit(game.seat("second", "Amra", role=role))
    page = app.page
    assert "✗" in app(f":{line}<enter>")
    assert app.page is page and not (tmp_path / "out.md").exists()


def test_another_seats_move_appears_and_a_key_meant_for_the_question_before_is_dropped(sit, game, monkeypatch):
    monkeypatch.setattr("encounter_tui.ui.game.page._READING_SECONDS", 60)
    game("turn amra; attack guard1")
    app = sit(apart(game))
    game("roll 3 14")
    app.until("rolls 3 14")
    assert "Another seat answered first" in app("<enter>")
    assert app.commands[-1] == "roll 3 14"


def test_the_gm_is_told_who_comes_and_goes(sit, game, monkeypatch):
    present = []
    monkeypatch.setattr(game.table, "company", lambda: present)
    monkeypatch.setattr("encounter_tui.ui.game.page._COMPANY_SECONDS", 0)
    app = sit(game)
    present += ["second", "third"]
    app.until("second joined. third joined.")
    assert "Connected: second and third." in app(":who<enter>")
    app("n")
    present.remove("second")
    app.until("second left.")
