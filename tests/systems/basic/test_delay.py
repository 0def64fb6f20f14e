"""Putting off a turn, and results that wait or close."""

import pytest

from tests.systems.basic.arena import arena, block, duel, fighter


def three(more=""):
    return arena(fighter("Ann", "heroes", dex=15), fighter("Bor", dex=12), fighter("Cid", dex=9), more)


def turns(game, number):
    return [game("next") and game["turn"] for _ in range(number)]


def test_a_delayed_turn_comes_last_and_for_one_round_only():
    game = three()
    game("delay")
    assert [game["turn"], *turns(game, 5)] == ["Bor", "Cid", "Ann", "Ann", "Bor", "Cid"]
    assert game["round"] == 2


def test_a_turn_is_delayed_until_after_someone_or_taken_sooner():
    game = three()
    game("delay after bor")
    assert turns(game, 2) == ["Ann", "Cid"]
    game("next; delay; turn ann; attack bor")
    assert game["turn"] == "Ann"


def test_a_player_delays_their_own_turn_and_no_other():
    game = three()
    ann = game.seat("Pat", "Ann")
    ann("delay")
    assert game["turn"] is None
    game("next")
    assert ann.refused("delay").code == "not-yours"


def test_a_hero_does_not_wait_for_the_hidden():
    game = three(fighter("Dag", dex=3, more="hidden = true"))
    game("delay")
    assert turns(game, 3) == ["Cid", "Ann", "Dag"]


def test_what_cannot_be_delayed():
    game = three()
    game("delay after bor")
    assert "no turn to come" in game.refused("delay after bor").message
    game("next")
    assert "delayed once" in game.refused("delay").message
    game("attack bor; roll 90")
    assert "no turn left" in game.refused("delay").message
    game("next")
    assert "nobody to wait for" in game.refused("delay").message


def test_a_delayed_turn_starts_only_once():
    game = three('[[triggers]]\nwhen = "turn-start"\nwho = "Ann"\nonce = false\ndo = ["hurt Ann 1 direct"]\n')
    game("delay; next; next")
    assert (game["turn"], game["Ann.hp"]) == ("Ann", 29)


def test_one_who_has_delayed_is_not_simultaneous_with_an_equal():
    game = duel(dex=15)
    game("set ann hp 1; delay; attack ann; roll 50; damage 3 3; next")
    assert (game["round"], game["turn"]) == (2, "Bor")


def test_cure_asks_for_no_points_but_a_script_may_give_them():
    game = arena(block("Ann", "heroes", dex=15, more='spells = ["Cure"]'), block("Bor"))
    game("condition ann poisoned")
    assert game.table.guide().prompt("cast").choices[0].detail.startswith("1 MP.")
    assert game.table.guide().prompt("cast Cure on Ann") is None
    game("cast cure on ann for 3")
    assert game["Ann.mp"] == 7


@pytest.mark.parametrize("second", ["done", "continue"])
def test_one_done_closes_a_morale_check_and_its_blow_and_a_second_is_harmless(second):
    game = duel(bor="morale = 11")
    game("attack bor; roll 50; damage 3 3")
    assert "Morale check" in game.question.title
    game("done")
    assert game.question is None
    game(second)
    assert game.refused(second).code == "not-now"


@pytest.mark.parametrize("blow", ["attack bor; roll 50; parry", "cast lightning on bor; dodge"])
def test_a_fumbled_defence_waits_for_the_gm(blow):
    game = duel(ann='spells = ["Lightning of Set"]')
    game(blow, "roll 99")
    ann = game.seat("Pat", "Ann")
    ann.table.submit("damage", onward=True)
    assert "Bor fumbles the" in game.question.lines[0]
    assert ann.refused("done").code == "not-yours"
    game("done")
    assert game.question is None
