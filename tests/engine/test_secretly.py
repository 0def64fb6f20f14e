"""What the GM does behind the screen."""

import pytest

from encounter_tui import systems
from tests.playing import Game
from tests.test_conformance import FIGHTS, sides
from tests.wandering import look

YARD = """
system = "conan"
zones = [{ name = "Yard", adjacent = ["Gate"] }, { name = "Gate" }]
[[combatants]]
name = "Amra"
side = "heroes"
vigor = 10
[[combatants]]
name = "Guard"
vigor = 8
[[combatants]]
name = "Lurker"
vigor = 8
hidden = true
"""


def seen(player):
    return look(player.table), player.table.markdown()


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_secret_roll_and_arrival_change_nothing_for_players(system):
    game = Game(FIGHTS[system])
    heroes, foes = sides(game)
    player = game.seat("ana", heroes[0].name)
    before = seen(player)
    assert "Roll 3d6" in game("secretly roll 3d6")
    game(f'secretly add "{foes[0].stock}" 2; secretly create Xyzzy side=foes')
    assert [who.hidden for who in game.table.state.present()[-3:]] == [True] * 3
    assert seen(player) == before
    assert "**GM only:** Roll 3d6" in game.table.markdown()


def test_a_secret_ruling_is_made_but_not_told():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    told = player.table.markdown().partition("|")[0]
    game("force secretly hurt guard 3; secretly set guard,lurker vigor -1")
    assert (game["Guard.vigor"], game["Lurker.vigor"]) == (4, 7)
    assert player.table.markdown().partition("|")[0] == told


@pytest.mark.parametrize("ending", ["roll 0s; done", "cancel", "roll 0s; next"])
def test_a_secret_test_is_secret_to_its_end_and_no_further(ending):
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    told = player.table.transcript()
    game("secretly test amra observation D2")
    assert game.question and player.question is None and player["pending"] is None
    assert player.refused("roll 3s").code == "not-yours"
    game(ending)
    assert [entry for entry in player.table.transcript() if entry.kind != "turn"] == told
    game("test amra athletics D1")
    assert "Athletics" in player.question.title


def test_a_secret_roll_takes_the_open_action_behind_the_screen():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("test guard stealth D1; secretly roll 1d6")
    assert player.question
    told = player.table.transcript()
    game("secretly roll 2s")
    assert player.question is None
    game("done")
    assert player.table.transcript() == told


@pytest.mark.parametrize("line", ["say boo", "undo", "next", "scene"])
def test_what_cannot_be_secret_is_refused(line):
    assert "cannot be kept from the players" in Game(YARD).refused(f"secretly {line}").message


def test_it_is_for_the_gm():
    assert Game(YARD).seat("ana", "Amra").refused("secretly roll 1d6").message == "`secretly` is for the GM."


def test_its_pick_lists_keep_the_word():
    guide = Game(YARD).table.guide()
    assert "secretly add" in [choice.line for choice in guide.prompt("secretly").choices]
    assert all(choice.line.startswith("secretly test") for choice in guide.prompt("secretly test").choices)
    assert "secretly hurt Guard" in guide.complete("secretly hurt g")


def test_a_foes_turn_seems_to_go_on_during_a_hidden_ones():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("force turn guard")
    before = seen(player)
    game("force turn lurker")
    assert seen(player) == before
    game("next")
    assert player["turn"] == "Amra"
