"""Exporting one session, and for a chat."""

import pytest

from tests.clock import WEEK
from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture
def game(clock):
    game = Game(YARD)
    game("note First night")
    clock.wait(WEEK)
    game("secret Hush", *(f"note Line {number} {'of the tale ' * 20}" for number in range(12)))
    return game


def test_two_keys_copy_the_latest_sessions_recap_and_enter_copies_each_next_piece(sit, game):
    app = sit(game)
    assert "piece 1 of 2" in app("x6")
    first = app.app.clipboard
    assert "Line 0 " in first and "First night" not in first and "Hush" not in first
    assert "piece 2 of 2" in app("<enter>") and "Line 11 " in app.app.clipboard
    app("<left>")
    assert app.app.clipboard == first
    assert "piece" not in app("<enter><enter>")


@pytest.mark.parametrize("keys", ["x7211<enter>", ":export session 1<enter>1<enter>"])
def test_an_earlier_session_goes_to_a_file_of_its_own(sit, game, tmp_path, monkeypatch, keys):
    monkeypatch.chdir(tmp_path)
    assert "Wrote" in sit(game)(keys)
    text = (tmp_path / "the-yard-session-1.md").read_text(encoding="utf-8")
    assert "First night" in text and "Line 0" not in text


def test_a_session_that_does_not_exist_is_refused_before_anything_is_asked(sit, game):
    app = sit(game)
    app(":export session 5<enter>")
    assert "sessions 1 and 2" in app.words


def test_a_players_pieces_hold_no_secret(sit, game):
    app = sit(game.seat("Ann", "Amra"))
    app(":export chat session last<enter>")
    assert "Line 0 " in app.app.clipboard and "Hush" not in app.app.clipboard


def test_resuming_after_a_gap_opens_on_previously_until_the_first_key_which_still_counts(sit, clock):
    game = Game(YARD)
    game("note The gate falls")
    assert "Previously" not in sit(game).screen
    clock.wait(WEEK)
    assert "Previously" in sit(game.seat("Ann", "Amra")).screen
    app = sit(game)
    assert "The gate falls" in app.screen.partition("Previously, in The Yard")[2]
    assert "Previously" not in app("n") and game["turn"] == "Amra"
