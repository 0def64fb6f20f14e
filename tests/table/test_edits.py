"""Edits to a game's files are noticed on resuming, and taken in without undoing play."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.store.save import Save
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from tests.playing import Game

PARTY = 'combatants = [{ name = "Amra", vigor = 12, attacks = [{ name = "Axe", reach = 2, damage = 5 }] }]\n'
FIGHT = """\
title = "Gate"
party = "us"
doom = 4
zones = [{ name = "Road", adjacent = "Yard" }, "Yard", "Well"]
triggers = [{ when = "hurt", who = "Guard", do = "doom +1" }]
[[combatants]]
name = "Guard"
count = 2
vigor = 8
[[combatants]]
name = "Dog"
vigor = 3
"""
ARCHER = '[[combatants]]\nname = "Archer"\nvigor = 5\nzone = "Well"\n'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("us.toml").write_text(PARTY)
    Path("gate.toml").write_text(FIGHT)


def edit(old, new, name="gate.toml"):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new, 1))


def resumed(name="gate.toml"):
    return Game(table=Table(opening.open_game(name, save=Path("game.save"), seed=1)))


@pytest.fixture
def game():
    game = resumed()
    game("hurt guard1 3; place guard1 Yard; hurt amra 2")
    return game


def test_nothing_is_said_of_an_unchanged_file_or_a_new_comment(game):
    assert resumed().table.edits() is None
    edit("title", "# Friday\ntitle")
    assert resumed().table.edits() is None
    assert game.refused("reread").code == "no-change"


def test_edits_are_told_and_taken_in_as_one_step_that_keeps_wounds_and_positions(game):
    edit("vigor = 8", "vigor = 10")
    edit("[[combatants]]", f"{ARCHER}[[combatants]]")
    edit('[[combatants]]\nname = "Dog"\nvigor = 3\n', "")
    edit("reach = 2", "reach = 3", "us.toml")
    edits, before = game.table.edits(), game.table.state
    assert edits.files == ("gate.toml", "us.toml")
    assert edits.changes == (
        "Amra: Axe reach 2 → 3.",
        "Guard 1 and Guard 2: max vigor 8 → 10.",
        "Dog leaves.",
        "Archer joins.",
    )
    game("reread")
    game.expect("Guard 1.vigor=7, Guard 1.zone=Yard, Guard 2.vigor=10, Amra.vigor=10, Archer.zone=Well, doom=5")
    assert "Dog" not in game["combatants"] and resumed().table.edits() is None
    game("undo")
    assert game.table.state == before and game.table.edits() == edits


def test_a_correction_replays_it_from_the_save(game):
    edit("vigor = 8", "vigor = 10")
    game("reread; hurt guard2 1")
    Path("gate.toml").unlink()
    game("correct 2 hurt guard1 4")
    game.expect("Guard 1.vigor=6, Guard 2.vigor=9")


def test_what_play_changed_stays_and_is_told(game):
    edit("doom = 4", "doom = 9")
    edit("vigor = 12", "vigor = 12, now = { wounds = 2 }", "us.toml")
    assert "Left as it stands in play: doom." in game("reread")
    game.expect("doom=5, Amra.wounds=0")


def test_renaming_keeps_wounds_and_occupants(game):
    Path("gate.toml").write_text(FIGHT.replace("Guard", "Sentry").replace("Yard", "Court"))
    game("reread")
    game.expect("Sentry 1.vigor=5, Sentry 1.zone=Court")
    assert game.table.state.zones["Road"].adjacent == ("Court",)


def test_a_zone_in_use_stays(game):
    edit('{ name = "Road", adjacent = "Yard" }, "Yard", "Well"', '"Road"')
    game("reread")
    assert {name: zone.adjacent for name, zone in game.table.state.zones.items()} == {
        "Road": ("Yard",),
        "Yard": ("Road",),
    }


def test_copies_added_in_play_change_too_and_are_not_doubled(game):
    game("add Guard")
    edit("count = 2\nvigor = 8", "count = 4\nvigor = 9")
    game("reread")
    assert [game[f"Guard {n}.vigor"] for n in (1, 2, 3, 4)] == [6, 9, 9, 9]
    assert len(game["combatants"]) == 6


def test_a_spent_trigger_stays_spent_and_a_new_timer_runs(game):
    edit("triggers = [", 'timers = [{ name = "Fire", rounds = 3 }]\ntriggers = [{ when = "falls", do = "doom +9" }, ')
    game("reread; hurt guard2 1")
    assert game["doom"] == 5
    assert game.table.state.parts["timers"].timers["Fire"].left == 3


@pytest.mark.parametrize(("system", "stat"), [("basic", "hp"), ("gurps", "hp"), ("crom", "dice")])
def test_every_game_keeps_its_wounds(system, stat):
    Path("gate.toml").write_text(f'system = "{system}"\nheroes = "A"\ncombatants = [{{ name = "Orc", {stat} = 9 }}]')
    game = resumed()
    game("hurt orc 2")
    edit("= 9", "= 12")
    game("reread")
    assert game[f"Orc.{stat}"] == 10


def test_a_campaign_takes_in_its_present_scene_and_those_to_come():
    Path("all.toml").write_text('title = "Saga"\nparty = "us"\nscenes = ["one", "gate", "end"]')
    Path("one.toml").write_text('title = "One"')
    Path("end.toml").write_text('title = "End"')
    game = resumed("all.toml")
    game("scene; hurt guard1 3")
    edit("vigor = 8", "vigor = 10")
    edit("vigor = 12", "vigor = 14", "us.toml")
    edit('"End"', f'"End"\n{ARCHER.replace("zone", "notes")}', "end.toml")
    game("reread")
    game.expect("Guard 1.vigor=7, Amra.vigor=14")
    summary = Save.summary(Path("game.save"))
    assert (summary.campaign, summary.title, summary.scene) == ("Saga", "Gate", 2)
    game("scene")
    assert list(game["combatants"]) == ["Amra", "Archer"]


def test_in_a_scene_from_elsewhere_only_the_heroes_change(game):
    game("scene")
    edit("count = 2", "count = 3")
    edit("vigor = 12", "vigor = 14", "us.toml")
    game("reread")
    assert {name: who["vigor"] for name, who in game["combatants"].items()} == {"Amra": 14}


def test_nobody_is_changed_in_the_middle_of_their_action(game):
    game("turn amra; attack guard2")
    edit("Axe", "Maul", "us.toml")
    assert "middle of an action" in game.table.edits().trouble
    game("cancel; reread; attack guard2 with maul")


def test_a_broken_file_is_told_and_harms_nothing(game):
    edit("vigor = 8", "vigro = 8")
    assert "gate.toml:9" in resumed().table.edits().trouble
    assert game.refused("reread").code == "bad-file"


def test_players_learn_no_figures_and_cannot_ask(game):
    edit("[[combatants]]", f"{ARCHER}hidden = true\n[[combatants]]")
    edit("vigor = 8", "vigor = 77")
    assert game.seat("p", "Amra").refused("reread").code == "not-yours"
    assert game.seat("g", role="gm").refused("reread").code == "no-files"
    game("reread")
    seen = game.table.markdown(players=True)
    assert "77" not in seen and "Archer" not in seen


@pytest.mark.parametrize("players", [False, True])
def test_run_says_so_and_goes_on(game, players):
    edit("vigor = 8", "vigor = 77")
    result = CliRunner().invoke(encounter, ["run", "game.save", *["--players"] * players], input="note on\n")
    assert result.exit_code == 0 and "gate.toml has changed" in result.stderr
    assert ("77" in result.stderr) != players
    assert resumed()["Guard 2.vigor"] == 8


def test_a_released_save_notices_nothing():
    game = Game(table=Table(Save.open(Path(shutil.copy(Path(__file__).parents[1] / "fixtures/1/conan.save", ".")))))
    assert game.table.edits() is None
    assert game.refused("reread").code == "no-files"
