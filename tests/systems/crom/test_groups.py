"""A group's move and attack, each in one action."""

import pytest

from tests.systems.crom.skirmish import FRIEND, HERO, free, scene
from tests.ui.sitting import Sitting

FOUR = 'name = "Guard", count = 4, dice = "2/2/0"'
ROAD = 'zones = [{ name = "A", inches = { B = 7 } }, { name = "B" }]'


def begun(*others, hero=HERO, guards=FOUR, top=""):
    game = scene(hero, guards, *others, top=top)
    game("turn guard1")
    return game


def test_each_attack_of_a_group_is_its_own_contest():
    game = begun()
    game("assault conan; defend 2 2 1 0; roll 6 1 + 1 1 + 2 2 + 1 2 vs 3 3 + 6 1 + 4; done")
    # A win with a six is 3 hits, a defence with a six 2, a tie nothing, and an undefended blow 2.
    game.expect("Conan.dice=7, Guard 1.dice=4, Guard 2.dice=2, Guard 3.dice=4")
    assert "Conan's turn" in game("next")


@pytest.mark.parametrize(("said", "left"), [("defend", 0), ("defend 1", 2), ("defend 4", 0), ("defend 0", 6)])
def test_one_number_meets_each_attack_while_the_dice_last(said, left):
    game = begun()
    game(f"assault; {said}")
    assert free(game, "Conan")[1] == left
    assert game.refused("defend 1").code == "not-now"


def test_burnt_dice_meet_one_attack_and_the_rest_are_asked_again():
    game = begun()
    assert "1 die and 1 burnt" in game("assault; defend 1 burn 1")
    assert game.refused("defend 1 1 1 1").code == "dice-count"
    assert game.refused("defend 2 2 1").code == "dice-short"
    assert "7 against 8: Conan holds, for 2 hits" in game("defend 0; roll 3 4 1 1 1 1 1 1 vs 2; done")


def test_cancel_gives_everyone_their_dice_back():
    game = begun()
    game("assault; defend 1; cancel")
    assert (free(game, "Conan"), free(game, "Guard 4")) == ((3, 6, 3), (2, 2, 0))


def test_each_player_defends_and_rolls_for_their_own_hero():
    game = begun(FRIEND)
    conan, sonja = game.seat("one", "Conan"), game.seat("two", "Sonja")
    assert "Guard 3 and 4 attack Sonja, with 2 dice each." in game("assault")
    assert sonja.refused("defend 1").code == "not-yours"
    conan("defend 2")
    sonja("defend 1")
    assert sonja.refused("roll 1 1 1 1 1 1 1 1 vs 5 5").code == "not-yours"
    sonja("roll 5 1")
    conan("roll 9t + 3t")
    game("roll 2 2 2 2 2 2 2 2; done")
    game.expect("Conan.dice=10, Sonja.dice=8, Guard 1.dice=3, Guard 2.dice=4, Guard 3.dice=3")


def test_real_dice_are_asked_only_of_those_who_roll_them():
    game = begun(f'{FRIEND}, rolls = "table"')
    game("assault; defend 1; defend 2")
    question = game.table.guide().question()
    assert (question.default, question.typed, question.hint[:7]) == (None, "roll ? vs", "4 faces")
    assert "Sonja: 6 5 = 11" in game("roll ? vs 1 1 6 5")


def test_attacks_on_one_who_has_been_carried_off_are_wasted():
    game = begun(hero='name = "Conan", side = "heroes", dice = 2', guards=f'{FOUR}, captures = "carries-off"')
    assert game("assault; defend 0; roll 1 1 1 1 1 1 1 1; done").count("wins") == 1
    game.expect("Conan.conditions has captive")


def test_whoever_keeps_dice_or_is_out_of_reach_still_has_a_turn():
    game = begun(top=ROAD)
    game("place guard2 b; assault with 1; defend 0; roll 1 1 1; done")
    assert [game("next").count(f"Guard {number}'s turn") for number in (2, 3, 4)] == [1, 1, 1]


def test_a_volley_loses_its_highest_dice_to_cover():
    game = begun(hero=f'{HERO}, conditions = ["in cover"]', guards='name = "Guard", count = 2, dice = "2/3/0"')
    game("volley; defend 0 1; roll 6 6 1 + 6 6 1 vs 5; done")
    game.expect("Conan.dice=10, Guard 2.dice=5")


@pytest.mark.parametrize("faces", ["3 4 1 2 6 6 2 4", "7t + 1 2 + 12t 2s + 6t"])
def test_a_march_takes_typed_dice(faces):
    game = begun(top=ROAD)
    game("march b 2")
    assert game.refused("roll 3 4").code == "dice-count"
    game(f"roll {faces}")
    game.expect("Guard 1.zone=B, Guard 2.zone=A, Guard 3.zone=B, Guard 4.zone=A")


def test_a_march_waits_for_real_dice():
    game = begun(guards=f'{FOUR}, rolls = "table"')
    assert "Guard 4 goes 11 inches" in game("march; roll 1 1 1 1 1 1 5 6")


def test_a_group_moves_and_attacks_by_keys():
    game = begun(hero=f'{HERO}, zone = "B"', top=ROAD)
    with Sitting(game.table) as sitting:
        sitting("g<enter>4 4 4 4 4 4 4 4<enter>")
        assert "Defend 2 + 2 + 2 + 0 dice" in sitting("d")
        assert "Wins: Guard 1 44%, Guard 2 44%, Guard 3 44%, Guard 4 100%." in sitting("<enter>")
        sitting("<enter>")
        assert sitting.commands[-5:] == ["assault Conan", "defend 2 2 2 0", "roll", "done", "end"]
        sitting("U")
        game.expect("Conan.dice=12, Guard 4.used=2")
