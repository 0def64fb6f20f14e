"""What confused a newcomer on their first evening."""

import os

import pytest

from encounter_tui.store import encounters
from encounter_tui.table import exporting, first_round
from encounter_tui.web.page import showing
from tests.playing import Game

CRYPT = """
title = "The Crypt"
zones = ["Hall"]
[[combatants]]
name = "Zula"
side = "heroes"
attributes = { agility = 9, awareness = 8, brawn = 9, coordination = 9, intelligence = 9, willpower = 9 }
attacks = [{ name = "Firepot", range = "close", damage = 5, qualities = ["Area", "Knockdown"] }]
[[combatants]]
name = "Bran"
side = "heroes"
vigor = 9
[[combatants]]
name = "Guard"
count = 20
vigor = 9
armor = 1
"""
THROWN = "next; attack guard1 with firepot; roll 1 2; "
LORE = "test zula lore D1; roll 3 4; continue"


@pytest.fixture
def game():
    return Game(CRYPT)


def test_each_victim_of_area_has_a_line(sit, game):
    game(THROWN + "damage 6d4")
    app = sit(game)
    for number in range(1, 6):
        assert f" Guard {number} takes 5: Vigor 9 → 4, 1 Wound, Prone." in map(str.rstrip, app.lines)
    assert "caught too" not in app.screen and "a Choose who is caught" in app.screen
    assert "Guard 5 is caught too." in game("continue")


def test_players_read_no_figures_and_nothing_of_a_hidden_victim(game):
    game("hide guard3", THROWN + "damage 6d3; catch guard3")
    assert any(line.startswith("Guard 3 takes 5") for line in game.question.lines)
    lines = game.seat("ana", "Zula").question.lines
    assert "Guard 2 is hurt, 1 Wound, Prone." in lines
    assert not any(word in " ".join(lines) for word in ("Guard 3", "unseen", "Vigor"))


def test_a_question_too_long_for_the_screen_says_so_and_opens_whole(sit, game):
    game(THROWN + "damage 16d16")
    app = sit(game)
    assert "more lines: pgdn shows it all." in app.screen and "Guard 17 takes" not in app.screen
    assert "Guard 17 takes 15" in app("<pagedown><end>")
    assert "enter Apply" in app("<escape>")


def test_enter_starts_nothing_for_a_player_who_waits(sit, game):
    game(THROWN + "damage 6d0")
    app = sit(game.seat("ana", "Bran"))
    assert "Enter does nothing now" in app("<enter>") and not app.page.dialog
    app("s")
    assert "Spend" in app.page.dialog.title


@pytest.mark.parametrize(
    ("keys", "gone"),
    [
        ("Bran, Guard 12, guard 2<enter>", {"Bran", "Guard 12", "Guard 2"}),
        ("br,<enter>", {"Bran"}),
        (",<down>,<down><enter>", {"Zula", "Bran", "Guard 1"}),
        ("zu,br,<backspace>3", {"Zula", "Guard 1"}),
        ("2", {"Bran"}),
    ],
)
def test_the_list_for_remove_takes_commas(sit, game, keys, gone):
    app = sit(game)
    app(f"X{keys}")
    assert {who.name for who in game.table.state.combatants.values() if who.removed} == gone
    assert len(app.commands) == 1


def test_commas_lead_on_to_the_next_list_and_may_be_pasted(sit, game):
    app = sit(game)
    app("H")
    app.paste("Zula, Bran")
    app("<enter>2<enter>")
    app("<enter>" * bool(app.page.dialog))
    assert (game["Zula.vigor"], game["Bran.vigor"]) == (7, 7)


def test_the_next_scene_goes_by_its_title_and_its_file(sit, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "inn": 'title = "Wine and Knives"',
        "o'hara road": "Title = 'Inn of Ashes' # later",
        "broken": 'title = "Half',
        "other": 'title = "Elsewhere"\nsystem = "crom"',
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    (tmp_path / "folder.toml").mkdir()
    app = sit(game, size=(80, 40))
    app(">")
    assert "Inn of Ashes o'hara road.toml 3 Wine and Knives inn.toml 4 broken.toml 5" in app.words
    assert "first-fight" in app.screen and "Elsewhere" not in app.screen
    assert "broken.toml:1" in app("4")
    app("<escape><escape>>inn.t<enter>")
    assert game.table.state.title == "Wine and Knives"
    app(">ashes<enter>")
    assert game.table.state.title == "Inn of Ashes"


def test_a_title_is_read_again_once_it_is_edited_and_a_remote_gm_sees_no_files(tmp_path):
    for second, title in enumerate(("Old", "New")):
        (path := tmp_path / "inn.toml").write_text(f'title = "{title}"')
        os.utime(path, (second, second))
        assert encounters.FileShelf("conan", tmp_path).scenes()[0].title == title
    assert all(each.bundled for each in encounters.FileShelf("conan", tmp_path, bundled_only=True).scenes())


def exported(game, *, brief=False):
    return "\n".join(exporting.pieces(game.table.save, game.table.system, gm=True, brief=brief))


@pytest.mark.parametrize("brief", [False, True])
def test_a_test_before_the_fight_comes_before_round_one(game, brief):
    game(LORE, "note They wait.")
    assert "Round 1" not in exported(game, brief=brief)
    game(THROWN + "damage 2d0; continue; end-round", LORE)
    text = exported(game, brief=brief)
    assert text.index("Lore") < text.index("Round 1") < text.index("Firepot") < text.index("Round 2")


def test_the_screen_and_the_page_place_round_one_however_few_entries_they_read(sit, game):
    game(*[LORE] * 8, "next")
    whole = [entry.text for entry in first_round.latest(game.table, 500)]
    assert whole[-2:] == ["Round 1", "Zula's turn."] and whole.count("Round 1") == 1
    for most in range(1, len(whole)):
        assert [entry.text for entry in first_round.latest(game.table, most)] == whole[-most:]
    assert showing.story(game.seat("ana", "Bran").table, 5)["story"][-2] == ["round", "Round 1"]
    assert "── Round 1" in sit(game).screen


def test_splitting_the_pools_is_a_part_of_round_one():
    game = Game('system = "crom"\n[[combatants]]\nname = "Ash"\nside = "heroes"\ndice = 6')
    game("allocate ash 2 2 2")
    game.table.submit("next")
    assert first_round.placed(game.table.transcript()) == game.table.transcript()


def test_a_blow_on_someone_at_0_says_so(game):
    assert "Bran takes 2: Vigor already 0, 1 Wound." in game("hurt bran 9; hurt bran 2")
    assert "Bran takes 2 damage and 1 Wound" in exported(game, brief=True)
    basic = Game('system = "basic"\n[[combatants]]\nname = "Ash"\nside = "heroes"\nhp = 3')
    assert "HP already 0" in basic("hurt ash 3; hurt ash 1")
