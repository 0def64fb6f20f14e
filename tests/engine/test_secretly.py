"""What the GM does behind the screen."""

import pytest

from encounter_tui import systems
from encounter_tui.engine.secrets import advice_aliased, refused
from encounter_tui.table.awaiting import Awaiting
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


@pytest.mark.parametrize("ending", ["lift amra cursed", "end-round; end-round"])
def test_a_secret_condition_comes_and_goes_unseen(ending):
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("secretly condition amra cursed 1 round")
    assert (game["Amra.conditions"], player["Amra.conditions"]) == (["cursed"], [])
    assert "ursed" not in "".join(seen(player))
    assert "no longer Cursed" in game(ending)
    assert "ursed" not in "".join(seen(player))


def test_players_read_and_type_an_alias_until_it_is_revealed():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("alias lurker Hooded figures; reveal lurker; hurt hooded 1; turn amra")
    assert (game["Lurker.vigor"], game["Lurker.alias"]) == (7, "Hooded figures")
    assert player.refused("attack lurker").code == "unknown-name"
    assert "Hooded figures" in player("attack hooded")
    assert "Hooded figures appear in Yard." in player.table.markdown()
    assert "Lurker" not in "".join(seen(player))
    assert game("reveal lurker") == "The true name of Hooded figures is Lurker."
    assert "Lurker" in player["combatants"]


@pytest.mark.parametrize("line", ["alias guard Amra", "alias guard Shade", "rename guard Shade", "create Shade"])
def test_an_alias_is_nobody_elses_name(line):
    game = Game(YARD)
    game("alias lurker Shade")
    assert game.refused(line).code == "name-taken"


def test_damage_to_someone_hidden_is_not_told():
    game = Game(YARD)
    told = game.seat("ana", "Amra").table.transcript()
    assert "Damage 3" in game("hurt lurker 3")
    assert game.seat("ana", "Amra").table.transcript() == told


def test_someone_hidden_does_not_hold_up_a_players_move():
    game = Game(YARD)
    game("place lurker amra; turn amra")
    assert game.seat("ana", "Amra")("move gate") == "Amra moves to Gate."
    assert game["Amra.zone"] == "Gate" and "Retaliate, by Lurker" in game.table.markdown()


def test_only_the_gm_is_asked_whether_someone_hidden_retaliates():
    game = Game(YARD)
    game("place lurker amra; turn amra; move gate")
    assert "retaliate Lurker" in game.choices
    assert game.seat("ana", "Amra").question is None


@pytest.mark.parametrize(("near", "harder"), [("guard", True), ("lurker", False)])
def test_only_an_enemy_in_view_makes_a_shot_harder(near, harder):
    game = Game(YARD.replace("vigor = 10", 'attacks = [{ name = "Bow", kind = "ranged", damage = 3 }]'))
    game(f"place {near} amra; turn amra; attack guard with bow")
    assert ("enemy in Reach" in game("why")) == harder


def test_a_players_search_rolls_whether_or_not_a_clue_is_left():
    def search(place):
        game = Game(f'clues = [{{ name = "Ring", places = ["{place} D2"] }}]\n{YARD}')
        player = game.seat("ana", "Amra")
        player("search yard")
        asked = player.question, player.table.moment
        player("roll 0s; done")
        return asked, player.table.markdown()

    assert search("Yard") == search("Gate")


def test_a_search_for_show_yields_no_momentum():
    game = Game(f'clues = [{{ name = "Ring", places = ["Gate D1"] }}]\n{YARD}')
    assert "Amra finds nothing." in game.seat("ana", "Amra")("search yard; roll 4s; done")
    assert game["momentum"] == 0


def test_the_gm_is_told_what_a_player_takes_back():
    game = Game(YARD)
    game.seat("ana", "Amra")("turn amra; move gate; undo")
    assert game.table.transcript()[-1].text == "ana took back `move gate`."
    assert "took back" not in game.table.markdown(players=True)


def test_an_action_of_someone_hidden_is_called_off_unheard():
    game = Game(YARD)
    player = game.seat("ana", "Amra")
    game("place lurker amra; turn amra; move gate")
    told = player.table.transcript()
    assert "Called off" in game("cancel")
    assert "Called off" not in str(player.table.transcript()[len(told) :])


def test_a_blow_between_the_hidden_is_not_told():
    game = Game("basic.toml")
    one, other = (who.ref for who in sides(game)[1][:2])
    game(f"hide {one},{other}; place {one} {other}; force turn {one}")
    player = game.seat("ana")
    told = player.table.transcript()
    game(f"force attack {other}; modifier +10; roll 20; done")
    assert player.table.transcript() == told


def test_a_refusals_advice_uses_the_alias():
    game = Game(YARD)
    game("alias guard Shade")
    advice = advice_aliased("Try `sail Guard` or `move Gate`.", game.table.state)
    assert refused(advice, gm=False) == "Try `sail Shade` or `move Gate`."
    assert refused(advice, gm=True) == "Try `sail Guard` or `move Gate`."


@pytest.mark.parametrize(("manner", "waits"), [("", True), ("secretly", False)])
def test_a_secret_test_does_not_wait_for_the_heros_player(manner, waits):
    game = Game(YARD)
    game(f"{manner} test amra observation D1")
    assert bool(Awaiting(game.table.guide(), [game.seat("ana", "Amra").table.seat]).waits) == waits
