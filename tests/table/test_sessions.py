"""Steps keep their time, a long gap starts a session, and one session can be exported."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui.cli.export import command as export
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.save import Save
from encounter_tui.table import sessions
from encounter_tui.table.table import Table
from tests.clock import DAY, HOUR, WEEK
from tests.playing import Game
from tests.ui.tables import YARD

RELEASED = Path(__file__).parents[1] / "fixtures" / "1"


def evenings(game):
    """The notes of each session."""
    entries, every = game.table.transcript(), sessions.of(game.table.save)
    own = {each.number: sessions.evening(entries, each)[1] for each in every}
    return {number: "".join(entry.text for entry in told if len(entry.text) == 1) for number, told in own.items()}


@pytest.mark.parametrize(
    ("waits", "expected"),
    [
        ((0, 4 * HOUR, 4 * HOUR), {1: "abc"}),
        ((0, 4 * HOUR + 1, HOUR), {1: "a", 2: "bc"}),
        ((WEEK, WEEK, WEEK), {1: "a", 2: "b", 3: "c"}),
        ((0, -WEEK, WEEK + 60), {1: "abc"}),
        ((0, -HOUR, WEEK), {1: "ab", 2: "c"}),
        ((0, 900 * WEEK, -900 * WEEK, WEEK), {1: "a", 2: "bc", 3: "d"}),
    ],
    ids=["pauses", "a gap", "opened early", "put right", "gone back", "far ahead once"],
)
def test_where_the_sessions_begin(clock, waits, expected):
    game = Game(YARD)
    for wait, letter in zip(waits, "abcd", strict=False):
        clock.wait(wait)
        game(f"note {letter}")
    assert evenings(game) == expected


def test_a_correction_moves_no_step_and_starts_no_session(clock):
    game = Game(YARD)
    game("note a; note b")
    clock.wait(WEEK)
    game("note c; note d")
    clock.wait(DAY)
    game.table.submit("correct 2 note x ; note y")
    assert evenings(game) == {1: "xyb", 2: "cd"}
    game("note e")
    assert evenings(game) == {1: "xyb", 2: "cd", 3: "e"}
    game("undo; undo")
    assert evenings(game) == {1: "ab", 2: "cd"}


def test_what_a_release_saved_is_one_session(clock, tmp_path):
    game = Game(table=Table(Save.open(Path(shutil.copy(RELEASED / "conan.save", tmp_path)))))
    assert evenings(game) == {1: ""} and not game.table.save.paused()
    game("note a; correct 2 note x")
    assert next(iter(evenings(game))) == 1 and "x" in evenings(game)[1]
    game("undo")
    assert evenings(game) == {1: "", 2: "a"}


@pytest.fixture
def save(clock, tmp_path):
    game = Game(YARD, path=tmp_path / "game.save")
    game("note First night; end-round; turn amra; attack guard1")
    clock.wait(WEEK)
    game("roll 20 20; done; note Second night; secret Hush; doom +3")
    clock.wait(WEEK)
    game("scene; note Third night; doom +1")
    game.table.close()
    return str(tmp_path / "game.save")


def exported(*words):
    return CliRunner().invoke(export, words, catch_exceptions=False).stdout


def test_an_evening_is_led_by_its_scene_round_and_action_and_ends_as_things_then_stood(save):
    text = exported(save, "--session", "2")
    assert text.startswith("# The Yard, session 2 (")
    assert (
        text.index("Round 2")
        < text.index("Amra attacks Guard 1")
        < text.index("Second night")
        < text.index("| Guard 1")
    )
    assert not any(words in text for words in ("Round 1", "First night", "Third night"))
    assert "Hush" in text and "Hush" not in exported(save, "--session", "2", "--players")
    assert "Third night" in exported(save, "--session", "LAST") == exported(save, "--session", "3")


@pytest.mark.parametrize("name", ["4", "0", "-1", "first", ""])
def test_a_session_that_does_not_exist_is_refused_with_those_that_do(save, name):
    with pytest.raises(Refusal, match="sessions 1 to 3"):
        exported(save, "--session", name)


def test_an_export_for_chat_marks_its_pieces():
    game = Game(YARD)
    game(*(f"note Line {number} {'of the tale ' * 20}" for number in range(12)))
    first, second = game.table.markdown(chat=True).split("\n\n--- 2 of 2 ---\n\n")
    assert "Line 0 " in first and "Line 11 " in second and max(len(first), len(second)) < 2000


def test_previously_is_in_the_seats_own_words(clock):
    game = Game(YARD)
    game("note The gate falls; secret Hush; force turn lurker; force attack amra; roll 0s; done")
    gm, players = (sessions.previously(game.table.save, gm=gm) for gm in (True, False))
    assert "The gate falls" in gm and "The gate falls" in players
    assert "Lurker" in gm and "Lurker" not in players and "Hush" not in players
