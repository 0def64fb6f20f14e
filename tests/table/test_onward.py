"""Going on where nobody has anything to decide, and what Enter does, apart from any screen."""

import pytest

from encounter_tui.table import company
from encounter_tui.table.offers.listing import listing
from encounter_tui.table.offers.offering import Offering
from tests.playing import Game

STATS = {
    "conan": 'vigor = 9, skills = { melee = "10/1", parry = "10/1" }, attacks = [{ name = "Axe", damage = 3 }]',
    "basic": "hp = 12, dex = 10, attack = 50, damage = '1d6'",
    "crom": "dice = '2/2/0'",
    "gurps": "st = 10",
}
MISSES = {
    "conan": ("attack amra", "roll 15 16"),
    "basic": ("attack amra", "roll 80"),
    "crom": ("attack amra 2; defend 2", "roll 1 1 vs 1 1"),
    "gurps": ("test wolf dx; condition wolf stunned", "roll 3 3 3"),
}


def fight(system, wolf="", amra="", turn="wolf"):
    people = (("Amra", "heroes", amra), ("Bran", "heroes", ""), ("Wolf", "foes", wolf), ("Bear", "foes", ""))
    rows = (f'{{ name = "{name}", side = "{side}", {more}{STATS[system]} }}' for name, side, more in people)
    game = Game(f'system = "{system}"\ncombatants = [{", ".join(rows)}]')
    game(f"force turn {turn}")
    return game


def press(game, line):
    return game.table.submit(line, onward=True)


@pytest.mark.parametrize("system", MISSES)
def test_a_foes_turn_ends_by_itself_and_one_undo_takes_it_all_back(system):
    game, (opening, roll) = fight(system), MISSES[system]
    game(opening)
    before = game.table.state
    assert press(game, roll).outcome
    after = game.table.state
    assert (game["turn"], game["pending"], Offering(game.table).default) == (None, None, None)
    game("undo")
    assert game.table.state == before
    game("redo")
    assert game.table.state == after


@pytest.mark.parametrize("system", MISSES)
def test_a_script_sees_nothing_go_on(system):
    game = fight(system)
    game(*MISSES[system])
    assert game["turn"] == "Wolf" and bool(game["pending"]) == (system != "gurps")


def test_a_roll_that_is_undone_and_given_again_stops_for_a_ruling():
    game = fight("conan")
    game("attack amra")
    press(game, "roll 15 16")
    game("undo")
    press(game, "roll 15 16")
    assert game.question.default.label == "Done"


def test_it_goes_on_after_a_players_answer_and_the_player_still_cannot_undo_a_roll():
    game = fight("conan")
    game("attack amra; defend; roll 15 16 for wolf")
    player = game.seat("one", "Amra")
    press(player, "roll 15 16")
    assert (game["turn"], game["pending"]) == (None, None)
    assert player.refused("undo").code == "not-yours"


@pytest.mark.parametrize(
    ("system", "amra", "opening", "roll"),
    [
        ("conan", "", "attack amra; defend", "roll 0s vs 3s"),
        ("conan", "", "attack amra", "roll 15 20"),
        ("conan", "", "attack amra", "roll 2 3"),
        ("conan", 'abilities = ["Agile"], ', "test amra acrobatics; rating 5/1", "roll 15 16"),
        ("basic", "", "attack amra", "roll 100"),
        ("basic", "", "attack amra; roll 40; dodge", "roll critical"),
    ],
    ids=["momentum", "complication", "real damage dice", "reroll", "fumble", "riposte"],
)
def test_it_stops_where_someone_has_a_say(system, amra, opening, roll):
    game = fight(system, amra=amra)
    game(opening)
    press(game, roll)
    assert game["pending"] and not game.table.went_on


def test_a_foe_that_could_still_move_keeps_its_turn():
    game = fight("conan")
    game("condition wolf prone; attack amra")
    press(game, "roll 15 16")
    assert (game["turn"], game["pending"]) == ("Wolf", None)


REROLL = 'abilities = [{ name = "Cunning", on = "melee", reroll = 1 }], '


def test_a_foes_secret_stops_the_game_only_if_no_player_can_see_the_pause():
    alone = fight("conan", wolf=REROLL)
    alone("attack amra")
    press(alone, "roll 15 16")
    assert "Cunning" in str(alone.question)
    seen = []
    for wolf in (REROLL, ""):
        game = fight("conan", wolf=wolf)
        game("attack amra; defend; roll 15 16 for wolf")
        player = game.seat("one", "Amra")
        seen.append((press(player, "roll 15 16"), player.state))
        assert ("Wolf: Cunning" in str(game.table.transcript())) == bool(wolf)
    assert seen[0] == seen[1]


def test_a_player_leaves_a_complication_to_the_gm():
    game = fight("conan", turn="amra")
    game("attack wolf; roll 15 20")
    offering = Offering(game.seat("one", "Amra").table)
    assert offering.default is None and "Complication" in offering.question.lines[-1]


def test_the_tactics_go_on_after_a_players_answer_until_a_cancel():
    game = fight("conan", turn="amra")
    game("turn bran; doom 0")
    press(game, "auto-foes")
    target = game.question.title.split()[2]
    game("defend; roll 15 16 for wolf")
    press(game.seat("one", target), "roll 15 16")
    assert game["turn"] == "Bear" and "defend" in game.choices
    press(game, "cancel")
    assert (game["turn"], game["pending"]) == ("Bear", None)
    assert game.refused("play-on").code == "not-now"


def test_the_tactics_stop_for_a_complication_and_never_play_a_hero():
    game = fight("conan")
    game("turn amra")
    assert game.refused("auto-foes").code == "not-a-foe"
    game("force turn wolf; doom 0")
    press(game, "auto-foes")
    press(game, "roll 15 20")
    assert Offering(game.table).default.label == "Settle the Complication"


STRIKES = {"conan": "attack amra", "basic": "attack amra", "crom": "attack amra", "gurps": "contest wolf dx vs amra"}


@pytest.mark.parametrize("system", STRIKES)
def test_a_hidden_foe_who_strikes_prompts_the_gm_alone_to_reveal_it(system):
    game = fight(system, wolf="hidden = true, ")
    press(game, STRIKES[system])
    offering = Offering(game.table)
    assert "Wolf strikes from hiding" in offering.question.lines[-1]
    assert (offering.choices[0].line, offering.choices[0].key) == ("reveal Wolf", "V")
    theirs = Offering(game.seat("one", "Amra").table)
    assert "hiding" not in str(theirs.question) and "reveal" not in str(theirs.choices)
    game("cancel")
    assert press(game, "hurt amra 1").outcome == ("Wolf is still hidden from the players.",)


@pytest.mark.parametrize(("system", "line"), [("conan", "attack"), ("basic", "attack"), ("gurps", "injure")])
def test_no_list_starts_on_an_attack_on_a_friend(system, line):
    game = fight(system)
    prompt = listing(game.table.guide(), line)
    assert prompt.choices[prompt.start].label == "Amra"
    game("remove amra; remove bran")
    prompt = listing(game.table.guide(), line)
    assert prompt.start is None and not prompt.needless


def test_an_enemy_out_of_reach_still_comes_before_a_friend_at_hand():
    game = fight("basic")
    game("zone Here; zone Between; zone There; place foes Here; place heroes There")
    prompt = listing(game.table.guide(), "attack")
    assert prompt.choices[0].label == "Bear" and prompt.choices[prompt.start].label == "Amra"


def camp(line="2/2/0", more="", seed=1):
    """Amra has bid, and has the first turn. Her player is seated."""
    slavers = f'{{ name = "Slaver", dice = "{line}", count = 2 }}'
    rows = f'{{ name = "Amra", side = "heroes", dice = 9 }}, {slavers}, {{ name = "Ape", dice = 9 }}, {more}'
    game = Game(f'system = "crom"\ncombatants = [{rows}]', seed=seed)
    game("allocate amra 2 5 2 bid 1; next")
    return game, game.seat("ana", "Amra")


@pytest.mark.parametrize("seed", range(1, 7))
def test_croms_next_card_is_drawn_unasked_and_alike_whoever_is_hidden(seed):
    seen = []
    for more in ("", '{ name = "Lurker", dice = 4, hidden = true }'):
        game, ana = camp(more=more, seed=seed)
        seen.append(press(ana, "end").log)
        assert game["turn"] in ("Slaver 1", "Ape")
    assert seen[0] == seen[1]


def test_no_card_is_drawn_for_a_script_or_after_one_from_a_real_deck():
    game, ana = camp()
    ana("end")
    assert game["turn"] is None
    game("force turn amra")
    press(ana, "end")
    assert game["turn"] is None


@pytest.mark.parametrize(("line", "left"), [("2/2/0", False), ("1/3/0", True)])
def test_a_minions_turn_ends_with_its_attack_whatever_its_other_dice_are_for(line, left):
    game, ana = camp(line)
    game("turn slaver 1; attack amra 2; defend 2; roll 1 1 for slaver 1")
    press(ana, "roll 1 1")
    assert game["turn"] is None
    assert ("the dice that are left" in str(game.table.transcript())) == left


def test_a_hidden_foes_spent_turn_ends_if_players_would_see_the_pause():
    game = fight("basic", wolf="hidden = true, ")
    game("attack amra; roll 40; dodge")
    press(game.seat("ana", "Amra"), "roll failure")
    assert (game["turn"], game["pending"]) == (None, None)


@pytest.mark.parametrize("line", ["done", "next"])
def test_taking_every_default_stops_where_a_connected_player_has_a_say(line, tmp_path):
    game = Game("well", path=tmp_path / "well.save")
    game("place Amra Yard; interrupt Captain; attack Amra; roll 1 1")
    before = game.table.state
    with company.seated(game.table.save.path, game.seat("ana", "Amra").table.seat, guest=True):
        press(game, line)
        assert "Waiting for ana (reaction)." in Offering(game.table).question.lines
        assert game["Amra.vigor"] == 12
    game("undo")
    assert game.table.state == before
    press(game, line)
    assert game["pending"] is None
