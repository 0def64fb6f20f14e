"""`revise`, which the sheet sends in play, and Conan's weapons by name."""

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import library
from tests.playing import Game

DUEL = """
title = "Duel"
[[combatants]]
name = "Oda"
side = "heroes"
attributes = { agility = 9, awareness = 9, brawn = 10, coordination = 8 }
attacks = ["Broadsword", "bow", "Tusk"]
[[combatants]]
name = "Thug"
vigor = 8
skills = { melee = "9/1" }
"""


def named(game, name):
    return next(who for who in game.table.state.present() if who.name == name)


def damage(game, name="Oda"):
    return {each.name: each.damage for each in named(game, name).attacks if each.listed}


def test_a_weapon_by_name_takes_its_bearers_bonus():
    assert damage(Game(DUEL)) == {"Broadsword": 6, "Bow": 4, "Tusk": None}


def test_a_table_with_only_a_name_is_still_called_at_the_table():
    assert damage(Game(DUEL.replace('"Broadsword"', '{ name = "Broadsword" }')))["Broadsword"] is None


def test_a_misspelt_weapon_is_refused():
    with pytest.raises(Refusal, match='Did you mean "Broadsword"'):
        Game(DUEL.replace("Broadsword", "Brodsword"))


def test_the_gms_own_weapon_overrules_the_house_figures():
    library.own_folder().mkdir(parents=True)
    (library.own_folder() / "arms.toml").write_text('weapons = [{ name = "Broadsword", base_damage = 5 }]')
    assert damage(Game(DUEL))["Broadsword"] == 7


def test_a_weapon_of_the_library_is_given_in_play():
    game = Game(DUEL)
    game("grant-weapon Oda Mace")
    assert damage(game)["Mace"] == 6


def test_a_revision_keeps_what_was_lost_and_can_rename():
    game = Game(DUEL)
    game("hurt Thug 3")
    game.table.submit('revise Thug {"vigor": 12, "name": "Bruiser"}')
    assert (named(game, "Bruiser").body.stress, named(game, "Bruiser").body.full) == (9, 12)


def test_null_gives_a_figure_back_to_the_rules():
    game = Game(DUEL)
    game.table.submit('revise Oda {"vigor": 20}')
    game.table.submit('revise Oda {"vigor": null}')
    assert named(game, "Oda").body.full == 10


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ("vigor=3", "JSON object"),
        ("[1]", "JSON object"),
        ('{"zone": "Gate"}', 'leaves "zone" alone'),
        ('{"vigour_": null, "x": null}', "Unknown key"),
        ('{"vigor": 0}', "at least 1"),
        ('{"name": "Oda"}', "already here"),
        ("{}", "changes nothing"),
    ],
)
def test_a_bad_revision_changes_nothing(changes, said):
    game = Game(DUEL)
    before = game.table.state
    with pytest.raises(Refusal, match=said):
        game.table.submit(f"revise Thug {changes}")
    assert game.table.state == before


def test_a_revision_is_played_again_after_a_correction():
    game = Game(DUEL)
    game("hurt Thug 3")
    game.table.submit('revise Thug {"vigor": 12}')
    game("correct 2 hurt Thug 1")
    assert (named(game, "Thug").body.stress, named(game, "Thug").body.full) == (11, 12)


@pytest.mark.parametrize("name", systems.NAMES)
def test_a_revision_touches_nothing_else_of_anyone_in_the_library(name):
    game = Game(f'title = "Parade"\nsystem = "{name}"\nheroes = ["Oda"]')
    for creature in game.table.shelf.entries("combatants"):
        game.table.submit(f'add "{creature}"')
        who = game.table.state.present()[-1]
        game.table.submit(f'revise {who.ref} {{"gold": 77}}')
        assert game.table.state.combatants[who.id] == who.but(gold=77)
        game("undo; undo")
