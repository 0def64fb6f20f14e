"""Names, lists of names and conditions, as people type them."""

import re

import pytest

from tests.playing import Game

YARD = """
system = "conan"
zones = [{ name = "Yard", adjacent = ["Guard Room"] }, { name = "Guard Room" }]
[[combatants]]
name = "Brana"
side = "heroes"
vigor = 10
[[combatants]]
name = "Rat"
count = 12
vigor = 8
[[combatants]]
name = "Sølvi the Red"
vigor = 8
zone = "Guard Room"
[[combatants]]
name = "Man with Lamp"
vigor = 8
zone = "Guard Room"
"""
STATS = {"conan": "vigor = 8", "basic": "hp = 8", "crom": "dice = 8", "gurps": "hp = 8"}


def rats(system):
    return Game(f'system = "{system}"\n[[combatants]]\nname = "Rat"\ncount = 12\n{STATS[system]}\n')


def left(game, system):
    return [game[f"Rat {number}.{STATS[system].split()[0]}"] for number in (1, 2, 3, 10, 12)]


@pytest.mark.parametrize("system", STATS)
def test_a_number_is_matched_whole_and_never_joined_to_the_next(system):
    game = rats(system)
    game("hurt rat1 2; hurt rat 1 2")
    assert left(game, system) == [4, 8, 8, 8, 8]
    game("remove rat1; remove rat11; remove rat12")
    assert game.refused('hurt "Rat 1" 3').code == game.refused("hurt 1 3").code == "unknown-name"


def test_a_target_is_not_joined_to_the_dice_that_follow():
    game = rats("crom")
    said = game("create Brana side=heroes dice=9; allocate brana 3 6 0; force turn brana; attack rat1 2")
    assert re.search(r"Rat 1\b", said)


def test_a_number_that_is_being_typed_is_completed():
    assert Game(YARD).table.guide().complete("hurt rat1") == [f'hurt "Rat {number}"' for number in (1, 10, 11, 12)]


@pytest.mark.parametrize("name", ["solvi", "sol", "solvi the red", "Sølvi"])
def test_a_letter_with_a_stroke_may_be_typed_plain(name):
    game = Game(YARD)
    game(f"hurt {name} 1")
    assert game["Sølvi the Red.vigor"] == 7


def test_names_that_differ_by_a_stroke_are_two():
    game = Game(YARD)
    game('create "Solvi the Red" vigor=8; hurt solvi the red 1')
    game.expect("Solvi the Red.vigor=7, Sølvi the Red.vigor=8")


def test_a_name_typed_in_full_may_hold_a_keyword():
    game = Game(YARD)
    assert "Man with Lamp with Unarmed" in game("place brana guard room; turn brana; attack man with lamp with unarmed")


@pytest.mark.parametrize("system", STATS)
@pytest.mark.parametrize("names", ["rat2, rat3", "rat2,rat3", "rat 2 , rat 3", '"Rat 2", rat3, rat2'])
def test_a_ruling_takes_a_list(system, names):
    game = rats(system)
    game(f"hurt {names} 2; condition {names} marked")
    assert left(game, system) == [8, 6, 6, 8, 8]
    assert [name for name, who in game.state["combatants"].items() if who["conditions"]] == ["Rat 2", "Rat 3"]
    game("undo; undo")
    assert left(game, system) == [8] * 5


def test_a_ruling_takes_a_zone_or_a_side():
    game = Game(YARD)
    game("hurt guard room, brana 2; heal guard room 1; set foes max-vigor +1; place guard room yard")
    game.expect("Man with Lamp.vigor=7, Brana.vigor=8, Rat 1.max_vigor=9, Brana.max_vigor=10, Man with Lamp.zone=Yard")
    assert game.refused("remove yar").code == "unknown-name"
    assert game.refused("hurt guard room 1").message == "Nobody is in Guard Room."


def test_one_name_comes_before_a_zone():
    game = Game(YARD)
    game("create Guard vigor=8; place guard room")
    assert game["Guard.zone"] == "Guard Room"


def test_one_roll_serves_the_whole_list():
    game = Game(YARD)
    assert game("hurt foes 1d4").count("1d4:") == game("set foes vigor -1d3").count("1d3:") == 1
    assert len({game[f"Rat {number}.vigor"] for number in range(1, 13)}) == 1


def test_a_list_with_a_wrong_name_changes_nothing():
    game = Game(YARD)
    assert '"bogus"' in game.refused("hurt rat2, bogus 2").message
    assert '"bogus"' in game.refused("condition rat2, bogus dazed").message


def test_whoever_a_ruling_does_not_fit_is_passed_over_and_named():
    game = Game(YARD)
    assert "Passed over: Rat 1." in game("condition rat2 dazed; lift rat1, rat2 dazed")
    assert game["Rat 2.conditions"] == []
    assert game.refused("lift rat1, rat2 dazed").code == "unknown-name"


def test_groups_come_last_on_a_rulings_pick_list():
    guide = Game(YARD).table.guide()
    assert [each.label for each in guide.prompt("hurt").choices][-3:] == ["foes", "Yard", "Guard Room"]
    assert "amount" not in guide.prompt('hurt "Guard Room" 2').title


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ("2 rounds", "Dazed for 2 rounds"),
        ("12 rounds", "Dazed for 12 rounds"),
        ("2 3 rounds", "Dazed 2 for 3 rounds"),
        ("2 for 3 rounds", "Dazed 2 for 3 rounds"),
        ("for a round", "Dazed for 1 round"),
        ("for 3d1 rounds", "Dazed for 3 rounds"),
        ("3d1 rounds", "Dazed for 3 rounds"),
        ("2d1 + 1 rounds", "Dazed for 3 rounds"),
        ("2 d 1 rounds", "Dazed for 2 rounds"),
        ("2d1 for the scene", "Dazed 2 for the scene"),
        ("12", "Dazed 12"),
        ("until end of round", "Dazed for 1 round"),
        ("until the end of the next round", "Dazed for 2 rounds"),
        ("until the end of the scene", "Dazed for the scene"),
        ("until end of turn", "Dazed until the end of Brana's turn"),
        ("until end of rat1", "Dazed until the end of Rat 1's next turn"),
    ],
)
def test_a_conditions_end(terms, said):
    assert f"Rat 2 is {said}." in Game(YARD)(f"turn brana; condition rat2 dazed {terms}")


@pytest.mark.parametrize("terms", ["0 rounds", "for ever", "1000", "2 moons", "until end of turn"])
def test_what_is_no_end(terms):
    assert Game(YARD).refused(f"condition rat2 dazed {terms}").code == "bad-ending"


def made_up(game):
    return [each.label for each in game.table.guide().prompt("condition brana").choices if each.detail == "made up"]


def test_a_misspelt_condition_gets_a_hint_and_is_not_remembered():
    game = Game(YARD)
    assert 'If you meant "dazed"' in game("condition brana dazd")
    assert game("condition rat1, rat2 dazd").count("If you meant") == 1
    assert (game["Brana.conditions"], made_up(game)) == (["dazd"], [])


def test_a_made_up_condition_is_remembered_from_scene_to_scene():
    game = Game(YARD)
    assert game("condition rat1, rat2 Soaked") == "Rat 1 is Soaked.\nRat 2 is Soaked."
    game("scene")
    assert made_up(game) == ["soaked"]
    assert 'If you meant "soaked"' in game("condition brana soked")
