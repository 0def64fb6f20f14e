"""What could tell players of a secret without naming it: ids, numbers, pauses and rolls."""

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.table import Table
from tests.engine.test_secretly import YARD, seen
from tests.playing import Game

CLUES = f'clues = [{{ name = "Ring", places = ["Gate D1"] }}]\n{YARD}'


def ids(game):
    return {name: who["id"] for name, who in game["combatants"].items()}


def test_a_players_ids_have_no_gap_and_outlast_hiding_and_revealing():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("create Dog side=neutral")
    assert ids(player) == {"Amra": "c1", "Guard": "c2", "Dog": "c3"}
    game("reveal Lurker; hide Guard")
    assert ids(player) == {"Amra": "c1", "Dog": "c3", "Lurker": "c4"}
    assert ids(game) == {"Amra": "c1", "Guard": "c2", "Lurker": "c3", "Dog": "c4"}


def test_a_secret_action_leaves_a_players_answer_good():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("turn Amra")
    moment = player.table.moment
    game("secretly test Lurker stealth D1")
    assert player.table.moment == moment
    game("cancel")
    player.table.submit("move Gate", question=moment)


@pytest.mark.parametrize("meanwhile", ["cancel; attack Guard", "buy 1 doom", "roll 20 20", "cancel"])
def test_a_players_stale_answer_is_refused_even_if_the_new_question_reads_the_same(meanwhile):
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("turn Amra; attack Guard")
    moment = player["pending"]["id"]
    assert moment == player.table.moment
    game(meanwhile)
    with pytest.raises(Refusal, match="moved on"):
        player.table.submit("roll 1 1", question=moment)


def test_the_last_foes_turn_lingers_while_the_round_waits_for_one_who_is_hidden():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("turn Amra; turn Guard")
    before = seen(player)
    for line in ("end", "next"):
        game(line)
        assert seen(player) == before
    game("end")
    assert (player["round"], player["turn"]) == (2, None)


def test_the_gm_is_told_when_a_number_gives_a_hidden_copy_away():
    game = Game(YARD)
    assert "tells players" not in game("add Guard; secretly add Guard")
    assert "The number of Guard 4 tells players of Guard 3." in game("add Guard")
    assert "Guard 3" not in game.table.markdown(players=True)


def test_the_gms_search_rolls_with_no_clue_left_only_on_a_screen_that_players_watch():
    game = Game(CLUES)
    game.table.submit("search Yard", onward=True)
    assert game.question is None
    watched = Table(game.table.save, players_view=True)
    watched.submit("search Yard")
    assert game.question is None
    watched.submit("search Yard", onward=True)
    assert game.question.title == "Amra searches Yard"
    assert "Amra finds nothing." in game("roll 4s; done")


def test_a_file_gives_an_alias_and_copies_are_numbered_under_it():
    game = Game(YARD + '[[combatants]]\nname = "Priest"\ncount = 2\nvigor = 5\nalias = "Hooded man"')
    player = game.seat("ana", "Amra")
    game("add Priest")
    assert list(player["combatants"]) == ["Amra", "Guard", "Hooded man 1", "Hooded man 2", "Hooded man 3"]
    assert "Priest" not in "".join(seen(player))
    assert "The true name of Hooded man 2 is Priest 2." in game("reveal Priest 2")


def test_gurps_does_not_say_that_someone_unseen_is_rolling():
    game = Game("ogres-at-the-ford")
    player = game.seat("ana", *(who.name for who in game.table.state.present() if who.hero))
    game("surprise")
    while "who notices" not in game.question.title:
        game("continue")
    for who in game.table.state.present():
        if who.hero:
            game(f"roll 10 for {who.ref}")
    assert game.table.state.combatants[game.question.owner].hidden
    assert player.question.lines == ("Waiting for the GM.",)
