"""Reading, searching, correcting and exporting the transcript."""

import pytest

from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture
def long_game():
    game = Game(YARD)
    game(*(f"note Line {number} of the tale" for number in range(200)))
    return game


def test_it_scrolls_back_beyond_what_was_loaded_and_returns_with_the_next_command(sit, long_game):
    app = sit(long_game)
    assert "Line 199 " in app.screen
    assert "Line 199 " not in app("<pageup>")
    assert "Rain on the cobbles." in app("<home>")
    assert "Line 199 " in app("n")


def test_escape_first_returns_to_the_latest_entry_and_then_cancels(sit, long_game):
    app = sit(long_game)
    app("na1<pageup><pageup><escape>")
    assert "Line 199 " in app.screen and long_game["pending"]
    app("<escape>")
    assert long_game["pending"] is None


def test_search_goes_from_the_latest_match_to_the_earlier(sit, long_game):
    app = sit(long_game)
    app("/line 1")
    assert " 111 of 111" in app.screen  # 1, 10-19 and 100-199
    assert " 1 of 111" in app("<down>") and "Line 1 of" in app.screen
    assert "Nothing matches." in app("z")
    assert "Line 199 " in app("<escape>")


def test_an_old_mistake_is_corrected_from_its_entry_and_one_undo_takes_that_back(sit):
    game = Game(YARD)
    game("hurt amra 5; doom +2; note Later")
    app = sit(game)
    assert "hurt amra 5" in app("/12 →<enter><enter>")
    app("<backspace>3<enter>")
    assert (game["Amra.vigor"], game["doom"]) == (10, 8)
    assert "12 → 10" in app.words and "12 → 8" not in app.words
    app("u")
    assert (game["Amra.vigor"], game["doom"]) == (8, 8)


@pytest.mark.parametrize(
    ("kind", "name", "secrets", "dice"),
    [
        ("1", "the-yard.md", True, True),
        ("2", "the-yard-recap.md", True, False),
        ("3", "the-yard-players.md", False, True),
        ("4", "the-yard-players-recap.md", False, False),
    ],
)
def test_each_kind_of_export_goes_to_a_file_or_the_clipboard(sit, tmp_path, monkeypatch, kind, name, secrets, dice):
    monkeypatch.chdir(tmp_path)
    game = Game(YARD)
    game("turn amra; attack guard1; roll 3 14; damage 1 2 2 1 1 3; done")
    app = sit(game)
    assert "Wrote" in app(f"x{kind}1<enter>")
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert "Amra hits Guard 1" in text
    assert ("under the trough" in text, "Lurker" in text, "3 14" in text) == (secrets, secrets, dice)
    assert "clipboard" in app(f"x{kind}2")
    assert app.app.clipboard == text


def test_an_export_writes_over_a_file_only_when_told_to(sit, tmp_path):
    old = tmp_path / "old.md"
    old.write_text("Mine")
    app = sit()
    assert "already there" in app(f":export {old}<enter>")
    app("<enter>")
    assert old.read_text() == "Mine"
    app(":<up><enter>2")
    assert "Rain on the cobbles." in old.read_text()


def test_an_export_that_cannot_be_written_says_so(sit, tmp_path):
    app = sit()
    app(f":export {tmp_path}/no/such/folder.md<enter>")
    assert "cannot be written" in app.words


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "16-colour"])
def test_the_match_under_the_cursor_looks_like_any_other(sit, theme):
    app = sit(theme=theme)
    app("/cobbles")
    shown = app.app.settings.shown
    (roles,) = (roles for line in app.app.canvas.frame for text, roles in line if "found" in roles)
    assert shown.style(roles) == shown.style("found")
