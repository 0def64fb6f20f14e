"""Rulings and questions in the middle of things, and the forms that a script may take."""

import pytest

from encounter_tui.engine.secrets import veiled
from tests.playing import Game
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, VILLAIN, WIZARD, free, scene


@pytest.mark.parametrize("leaving", ["remove", "away"])
def test_an_attack_is_called_off_and_refunded_if_its_target_leaves(leaving):
    game = scene(HERO, GUARDS)
    game(f"turn conan; attack guard1 3 burn 1; {leaving} guard2")
    assert game["pending"]
    game(f"{leaving} guard1")
    assert (game["pending"], game["Conan.dice"], free(game, "Conan")) == (None, 12, (3, 6, 3))


@pytest.mark.parametrize("action", ["cast shield 2 on conan", "wake conan 2"])
def test_a_spell_or_a_task_is_called_off_if_its_subject_leaves(action):
    game = scene(HERO, WIZARD, GUARDS)
    game(f"condition conan asleep; turn mako; {action}; remove conan")
    assert (game["pending"], game["Mako.dice"], free(game, "Mako")) == (None, 11, (0, 1, 10))


def test_why_tells_of_the_open_roll_and_not_of_the_last():
    game = scene(HERO, VILLAIN + ', conditions = ["in cover"]')
    game("turn conan; test simple 1; roll 6; shoot dealer")
    assert "Conan: dice not yet named, less the 2 highest for cover" in game("why")
    game("commit 4; defend 1; roll 6 6 4 4 vs 3")
    assert "Conan deals 2 hits, +1 per six.\n8 against 3: Conan wins, for 2 hits." in game("why")
    game("test difficult 2")
    assert "A total of 12 is needed." in game("why")


def test_a_script_may_say_done_once_after_an_action_that_ended_by_itself():
    game = scene(HERO, GUARDS)
    game("turn conan; move 2; roll 3 4; done")
    assert game.refused("done").code == "not-now"
    game("test simple 1; roll 2; attack guard1 1; defend 0; roll 3; done")
    assert game["Guard 1.dice"] == 2
    assert game.refused("done").code == "not-now"


def test_a_spells_dice_may_follow_for():
    game = scene(WIZARD, GUARDS)
    game("turn mako; cast fire bolt on guard 2 for 3")
    assert game["Mako.magic"] == 3


@pytest.mark.parametrize(
    "script",
    [
        "condition sonja captive; lift sonja captive",
        "condition sonja captive; condition sonja captive off",
        "condition sonja captive for 1 round; end-round",
        "condition sonja captive for the scene; scene",
    ],
)
def test_a_captive_is_back_in_the_fight_however_the_condition_ends(script):
    game = scene(HERO, FRIEND, GUARDS)
    game(script, "turn sonja")
    assert (game["Sonja.out"], game["Sonja.conditions"]) == (False, [])


def test_a_creature_that_runs_wild_may_strike_a_captive():
    game = scene(FRIEND + ', conditions = ["captive"]', 'from = "Elder Horror"')
    game("turn horror; rampage 8; roll 6 6 6 6 6 6 6 6; done")
    assert (game["Sonja.dice"], game["Sonja.conditions"], game["Elder Horror.dice"]) == (0, [], 22)


def test_the_odds_of_a_defence_go_as_far_as_all_its_dice():
    game = scene('name = "Conan", side = "heroes", dice = 12, split = "0/12/0"', 'name = "Giant", dice = "0/14/0"')
    game("turn giant; attack conan 14")
    assert ", 12: " in game("odds")


def test_players_pick_lists_know_a_foes_items_only_once_it_is_dead():
    game = scene(HERO, VILLAIN + ', items = ["Riches"], immune = ["fire"]')
    dealer = veiled(game.table.state).present()[1]
    assert (dealer.items, dealer.immune, dealer.pool) == ((), (), 11)
    game("hurt dealer 11")
    assert veiled(game.table.state).present()[1].holding("Riches")


def test_there_is_no_caravan_once_the_captive_is_back():
    game = Game("dark-citadel")
    game("condition valeria captive; scene; release conan; release valeria; scene")
    assert game.table.state.title == "Mako's Hut"


@pytest.mark.parametrize(
    ("name", "script", "words"),
    [
        ("dark-citadel/citadel", "hurt zenobia 2; each summoner hurt 20", "too late for the queen"),
        ("snake-cult-raid", "hurt yasmela 2; hurt high 20", "tell the merchant"),
    ],
)
def test_a_summoning_that_is_stopped_too_late_still_ends_the_scene(name, script, words):
    assert words in Game(name)(script)


def test_players_read_nothing_of_a_hidden_figures_task():
    game = scene(HERO, 'name = "Lurker", dice = 8, hidden = true')
    assert "success" in game("turn lurker; test simple burn 1")
    assert "success" not in game.seat("one", "Conan").table.markdown()


def test_a_bolt_that_harms_a_ghost_does_not_set_it_alight():
    game = scene(WIZARD, 'from = "Ghost"')
    assert "immune to fire" in game("turn mako; cast fire 1 on ghost; roll 6; done")
    assert (game["Ghost.dice"], game["Ghost.conditions"]) == (7, [])
