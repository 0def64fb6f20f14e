import pytest

from tests.playing import Game

SCENE = """
[[combatants]]
name = "Ann"
side = "heroes"
skills = { observation = "10/1", persuade = "10/1", command = "9/1" }
[[strangers]]
name = "Pedlar"
dice = [4, 4, 5, 6]
"""


@pytest.mark.parametrize(
    ("disposition", "difficulty"), [("hostile", 3), ("negative", 2), ("neutral", 1), ("positive", 0), ("devoted", 0)]
)
def test_a_social_test_follows_the_disposition(disposition, difficulty):
    said = Game(SCENE)(f"disposition pedlar {disposition}; sway pedlar with command; roll 5 5")
    assert f"Command 9/1 at D{difficulty}" in said


def test_the_gm_may_shift_it_on_the_result():
    game = Game(SCENE)
    game("sway pedlar; roll 5 5")
    assert "disposition Pedlar +1" in game.choices
    assert not any("disposition" in line for line in game.seat("p", "Ann").choices)


@pytest.mark.parametrize(("dice", "also"), [("10 15", "family"), ("11 15", None)])
def test_observation_reveals_what_moves_them(dice, also):
    ann = Game(SCENE).seat("p", "Ann")
    ann(f"size-up pedlar; roll {dice}; done")
    assert (ann["strangers"]["Pedlar"]["also"], ann["strangers"]["Pedlar"]["wants"]) == (also, None)


def test_a_stranger_joins_a_conan_scene():
    game = Game(SCENE)
    game("stranger-join pedlar foes as cutpurse")
    assert (game["Pedlar.side"], game["Pedlar.vigor"] > 0) == ("foes", True)
