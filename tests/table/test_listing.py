"""What a pick list shows, and where it starts, on every screen."""

import pytest

from encounter_tui.table.offers.listing import listing
from tests.playing import Game

CAMP = """
zones = [{ name = "Camp", adjacent = ["Wood"] }, { name = "Wood" }]
[[combatants]]
name = "Yara"
side = "heroes"
skills = { melee = "9/0", ranged_weapons = "14/3" }
attacks = ["Dagger", "Bow"]
armor = { head = 1, torso = 2, arms = 0, legs = 0 }
[[combatants]]
name = "Bran"
side = "heroes"
skills = { melee = "13/3", ranged_weapons = "9/0" }
attacks = ["Broadsword", "Bow"]
[[combatants]]
name = "Near"
from = "Cultist"
[[combatants]]
name = "Far"
from = "Cultist"
zone = "Wood"
"""


def choices(game, line):
    return listing(game.table.guide(), line).choices


def labels(game, line):
    return [choice.label for choice in choices(game, line)]


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ("turn yara", ["attack Near with Bow", "attack Far with Bow", "close-in Far"]),
        ("turn bran", ["attack Near", "close-in Far", "attack Far with Bow"]),
        ("turn yara; set yara loads 0", ["attack Near", "close-in Far", "attack Far with Bow"]),
    ],
    ids=["archer", "swordsman", "no Loads"],
)
def test_an_archer_is_offered_the_bow_first(script, lines):
    game = Game(CAMP)
    game(script)
    assert [choice.line for choice in choices(game, "attack")] == lines


def test_an_archer_with_an_enemy_in_reach_is_offered_the_blade():
    game = Game(CAMP)
    game("turn yara; move near")
    assert choices(game, "attack")[0].line == "attack Near"


@pytest.mark.parametrize("line", ["test Yara", "test-each heroes"])
def test_skills_are_named_as_on_a_sheet_and_typed_as_ever(line):
    found = {choice.label: choice.line for choice in choices(Game(CAMP), line)}
    assert found["Ranged Weapons"] == f"{line} ranged-weapons" and "Stealth" in found


def test_a_list_of_a_files_keys_stays_as_they_are_written():
    assert {"vigor", "max-vigor"} <= set(labels(Game(CAMP), "set Yara"))


def test_a_player_is_not_shown_everyone_whose_turn_they_cannot_start():
    game = Game(CAMP)
    assert labels(game.seat("ana", "Bran"), "turn") == ["Bran"]
    assert labels(game, "turn")[:2] == ["Yara", "Bran"]


def test_armor_given_for_every_location_has_no_figure_for_the_rest():
    state = Game(CAMP).table.state
    assert dict(state.present()[0].sheet(state)[0].lines)["Soak"].startswith("Armor head 1, ")
