import pytest

from tests.playing import Game, play_case, problems_in

SCENE = """
momentum = 0
doom = 5
[[combatants]]
name = "Sage"
side = "heroes"
vigor = 10
resolve = 10
skills = { lore = "13/2", craft = "10/1" }
[[combatants]]
name = "Thief"
side = "heroes"
skills = { craft = "12/2", stealth = "12/2" }
[[trials]]
name = "Door"
rating = "5-D2"
skills = ["craft", "lore"]
"""


def tried(dice, keys=""):
    game = Game(SCENE + keys)
    game(f"trial door; roll {dice}")
    return game


def test_the_case():
    play_case("trials")


@pytest.mark.parametrize(("dice", "progress"), [("13 14", 0), ("13 13", 1), ("2 13", 2), ("2 2", 3)])
def test_a_pass_gives_1_and_each_momentum_1_more(dice, progress):
    game = tried(dice)
    assert game.question.lines[0].startswith("Sage: Lore 13/2 at D2")
    game("done")
    assert (game["Door.progress"], game["momentum"], game["round"]) == (progress, 0, 1)


def test_momentum_may_be_banked_and_what_is_not_needed_is():
    game = tried("2 2")
    game("bank 1; done")
    assert (game["Door.progress"], game["momentum"]) == (2, 1)
    game("progress door 4; trial door; roll 2 2; done")
    assert (game["Door.progress"], game["Door.done"], game["momentum"]) == (5, True, 3)
    game("undo")
    assert (game["Door.done"], game["momentum"]) == (False, 1)


@pytest.mark.parametrize(("wear", "stress"), [("fatigue", "vigor"), ("despair", "resolve")])
@pytest.mark.parametrize(("face", "cost"), [(1, 1), (2, 2), (3, 0), (4, 0), (5, 1), (6, 1)])
def test_what_a_failure_costs(wear, stress, face, cost):
    game = tried("15 15", f'failure = "{wear}"')
    game(f"continue; damage {face}")
    assert (game[f"Sage.{wear}"], game[f"Sage.max_{stress}"], game.question) == (cost, 10 - cost, None)


def test_a_pass_costs_nothing():
    game = tried("13 13", 'failure = "fatigue"')
    game("continue")
    assert game.question is None


def test_a_complication_raises_the_next_test_only():
    game = tried("20 15")
    assert "at D3" in game("done; trial door; roll 15 15")
    assert "at D2" in game("done; trial door; roll 19 15")
    assert "at D2" in game("done; trial door; roll 20 15; complication")
    assert "at D2" in game("done; trial door; roll 15 15")
    assert game["doom"] == 7


def test_a_complication_may_lengthen_the_trial_even_at_its_end():
    game = tried("2 20", 'complication = "progress"\nprogress = 4')
    game("done")
    assert (game["Door.progress"], game["Door.needed"], game["Door.done"]) == (5, 7, False)


def test_a_complication_may_hurt():
    game = tried("2 20", 'complication = "damage"')
    game("continue")
    assert game.refused("damage 2").code == "dice-count"
    game("damage 2 1; done")
    assert (game["Sage.vigor"], game["Door.progress"]) == (7, 1)


def test_a_complication_may_be_a_note_for_the_gm_alone():
    game = tried("2 20", 'note = "A bell rings below."')
    player = game.seat("p", "Sage")
    assert "bell" not in str(player.question)
    assert "at D2" in game("done; trial door; roll 15 15")
    assert "bell" in game.table.markdown() and "bell" not in player.table.markdown()


def test_in_a_fight_it_is_the_standard_action_of_whoever_has_the_turn():
    game = Game(SCENE)
    game("turn thief")
    assert game.refused("trial door by sage").code == "out-of-turn"
    assert "Thief: Craft 12/2" in game("trial door; assist sage lore; roll 5 15 + 5; done")
    assert game["Door.progress"] == 1
    assert game.refused("trial door").code == "no-action"
    game("turn sage")
    assert game.refused("trial door").code == "no-action"


def test_only_the_gm_can_allow_another_skill():
    game = Game(SCENE)
    assert game.refused("trial door by thief with stealth").code == "wrong-skill"
    assert "Thief: Stealth" in game("force trial door by thief with stealth; roll 5 5")


def test_a_timer_fails_it_and_finishing_sets_things_off():
    keys = 'text = "It opens."\ndo = ["timer sand stop"]\n[[timers]]\nname = "Sand"\nrounds = 1\nfails = "door"'
    game = Game(SCENE + keys)
    assert "Door has failed." in game("end-round")
    assert (game["Door.done"], game["Door.failed"]) == (False, True)
    assert game.refused("trial door").code == "trial-over"
    assert "It opens." in game("undo; progress door 5; end-round")
    assert (game["Door.done"], game["Door.failed"]) == (True, False)


def test_one_made_up_on_the_spot():
    game = Game(SCENE)
    game("trial-new Sheer cliff 3-d1 athletics or animal handling failure fatigue complication progress")
    game("trial cliff by sage with athletics; roll 0s 1c; continue; damage 2")
    assert (game["Sheer cliff.needed"], game["Sage.fatigue"]) == (5, 2)
    assert game.refused("trial-new Door 3-D1").code == "name-taken"
    assert game.refused("trial-new Wall 10-X2").code == "bad-rating"
    game("trial-new Riddle 2-D1")
    assert game.refused("trial riddle").code == "missing-argument"


def test_a_player_works_at_it_and_a_hidden_one_is_unknown_until_tried():
    game = Game(SCENE + "hidden = true")
    thief = game.seat("p", "Thief")
    assert (thief["trials"], [pane.title for pane in thief.table.board().panes if pane.title == "Trials"]) == ({}, [])
    game("trial door; roll 15 15; done")
    assert thief.refused("trial door by sage").code == "not-yours"
    thief("trial door; roll 5 5; done")
    assert thief["Door.progress"] == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("5-D2", "10-X2", ':16: "10-X2" is not a rating'),
        ("5-D2", "0-D2", '"0-D2" is not a rating'),
        ('"lore"]', '"loer"]', 'Did you mean "lore"'),
        ('"lore"]', '"lore"]\nprogress = 5', "would be over"),
        ('"lore"]', '"lore"]\n[[timers]]\nname = "T"\nrounds = 1\nfails = "Dor"', 'Did you mean "Door"'),
    ],
)
def test_check(old, new, said):
    (problem,) = problems_in(SCENE.replace(old, new))
    assert said in problem


def test_sparing_someone_the_cost_leaves_the_rest_of_the_test_standing():
    game = tried("2 20", 'complication = "damage"')
    game("continue; cancel")
    assert (game["Sage.vigor"], game["Door.progress"]) == (10, 1)
    game = tried("15 20", 'failure = "fatigue"')
    assert "at D3" in game("continue; cancel; trial door; roll 15 15")
    assert game["Sage.fatigue"] == 0


def test_the_dice_of_a_failures_cost_may_follow_the_roll():
    game = Game("desert-crossing")
    assert "Fatigue 0 → 2" in game("trial crossing by odo; roll 0s; damage 2")
    assert game["pending"] is None
    game("trial crossing by odo; roll 2s")
    assert game.refused("damage 2").code == "no-dice-owed"
