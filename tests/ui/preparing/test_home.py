"""The home screen."""

from pathlib import Path

import pytest

from encounter_tui.store import encounters, folders
from encounter_tui.store.save import Save
from encounter_tui.table import opening
from tests.ui.tables import YARD


def test_enter_alone_starts_the_first_bundled_fight(home):
    app = home()
    app("<enter>")
    first = encounters.bundled()[0]
    assert first.title in app.screen
    app("<enter>")
    assert app.lines[0].startswith(f" {first.title}") and "Round 1" in app.lines[0]


def test_a_game_that_was_left_mid_roll_is_resumed_there(home):
    Path("yard.toml").write_text(YARD)
    app = home()
    app("open<enter><enter><enter>a1m")
    assert "Resume The Yard" in app("q")
    assert "3d20" in app("<enter>")


def test_starting_afresh_keeps_the_old_game(home):
    Path("yard.toml").write_text(YARD)
    app = home()
    app("open<enter><enter>NThe old tale<enter>q")
    assert "begun before" in app("open<enter><enter>")
    assert "The old tale" not in app("2")
    assert "The old tale" in app("qearlier<enter>2")


def test_only_the_latest_save_is_opened_until_the_others_are_asked_for(home, monkeypatch):
    for _ in range(4):
        opening.open_game("skirmish", new=True).close()
    opened, summary = set(), Save.summary
    monkeypatch.setattr(Save, "summary", lambda path: opened.add(path) or summary(path))
    app = home()
    assert "3 more" in app.screen and len(opened) == 1
    assert app("earlier<enter>").count("Knives at the") == 4


def test_the_folder_of_saves_is_listed_once(home, monkeypatch):
    opening.open_game("skirmish", new=True).close()
    listed, glob = [], Path.glob
    monkeypatch.setattr(Path, "glob", lambda folder, pattern: listed.append(folder) or glob(folder, pattern))
    assert "Resume Knives" in home().screen
    assert listed.count(folders.saves()) == 1


def test_an_unprepared_fight_is_played_from_names_alone(home):
    app = home()
    app("unprep<enter>Amra, Yasmé<enter>1")
    assert "Now the foes" in app.screen
    app("MThug<enter>damage=4 vigor=6<enter>")
    app("<enter>a2s<enter>4d0<enter><enter>")
    combatants = app.page.table.projection()["combatants"]
    assert list(combatants) == ["Amra", "Yasmé", "Thug"] and combatants["Thug"]["vigor"] == 2


def test_a_bad_file_shows_its_problem_and_home_lives_on(home):
    Path("bad.toml").write_text(YARD.replace('zone = "Gate"', 'zone = "Gaet"'))
    app = home()
    app("open<enter><enter>")
    assert "bad.toml:" in app.screen and 'Did you mean "Gate"?' in app.words
    assert "Start an unprepared fight" in app("<escape>")


def test_q_ends_the_app(home):
    app = home()
    app("q")
    assert app.app._exit


@pytest.mark.parametrize(("typed", "title"), [("first-fight", "A Toll on the Bridge"), ("skirm", "Knives at the")])
def test_a_bundled_encounter_is_found_by_its_name_on_the_command_line(home, typed, title):
    assert home()(f"<enter>{typed}<enter>").startswith(f" {title}")


def test_a_filter_is_cleared_wherever_its_cursor_is(home):
    app = home()
    app("build<left><enter>")
    assert "Start an unprepared fight" in app("<escape>")


@pytest.fixture
def edited(home):
    """The home screen, after a game was left and its file retitled."""
    Path("yard.toml").write_text(YARD)
    app = home()
    assert "today" in app("open<enter><enter>NThe old tale<enter>q")
    Path("yard.toml").write_text(YARD.replace("The Yard", "The Court"))
    app("resume<enter>")
    assert "yard.toml has changed" in app.screen and "The title is now The Court." in app.screen
    return app


def test_edits_are_taken_in_and_undone(edited):
    edited("1")
    assert "The Court" in edited.lines[0]
    edited("u")
    assert "The Yard" in edited.lines[0]


def test_going_on_is_remembered_and_escape_is_not(edited):
    assert "has changed" in edited("<escape>qresume<enter>")
    assert "has changed" not in edited("2qresume<enter>")
    assert "The Yard" in edited.lines[0]


def test_starting_afresh_after_an_edit_keeps_the_old_game(edited):
    assert "The old tale" not in edited("3")
    assert "The Court" in edited.lines[0]
    assert "The old tale" in edited("qearlier<enter>2<escape>")


def test_a_later_scene_is_resumed_under_the_games_title(home):
    Path("yard.toml").write_text(YARD)
    app = home()
    assert "Resume The Yard: Scene 2" in app("open<enter><enter>><enter>q")
