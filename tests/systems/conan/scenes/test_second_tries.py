"""Who may try again at a clue and with what, who pays for a failure, and the time that tests take."""

import pytest

from tests.playing import Game, problems_in

SCENE = """
places = ["Well", "Mill"]
[[combatants]]
name = "Scout"
side = "heroes"
vigor = 10
skills = { observation = "12/2", survival = "11/1", athletics = "10/1" }
[[combatants]]
name = "Sage"
side = "heroes"
vigor = 8
skills = { observation = "9/1", survival = "8/0", athletics = "8/0" }
[[combatants]]
name = "Wolf"
hidden = true
vigor = 6
skills = { observation = "10/1" }
[[timers]]
name = "Dusk"
rounds = 5
[[trials]]
name = "Pass"
rating = "2-D1"
skills = ["athletics", "survival"]
failure = "fatigue"
[[chases]]
name = "Hunt"
preset = "daylight"
[[clues]]
name = "Tracks"
places = ["Well D2", "Mill D1"]
understand = ["Survival D1", "Observation D3"]
"""
FOUND = "search mill by scout; roll 1s; done"
MISSED = "search mill by scout; roll 0s; done; search well by scout; roll 0s; done"


def with_clue(keys):
    return Game(f"{SCENE}{keys}\n")


def status(game):
    return game["clues"]["Tracks"]["status"]


def labels(game, line):
    return [choice.label for choice in game.table.guide().prompt(line).choices]


def test_a_second_hero_rolls_for_what_the_first_overlooked():
    game = Game(SCENE)
    game("search mill by scout; roll 0s; done")
    assert "Sage finds Tracks" in game("search mill by sage; roll 1s; done")


def test_a_hero_gets_no_second_roll_unasked_and_the_gm_is_told_why():
    game = Game(SCENE)
    assert "`search Mill by Sage`" in game("search mill; roll 0s; done; search mill")
    said = game("search mill by sage; roll 0s; done; search mill by scout")
    assert "`search Mill by Scout for Tracks` gives another" in said
    assert game["pending"] is None


def test_the_gm_is_told_when_nothing_is_left_to_roll_for():
    assert "No clue is left in Well" in Game(SCENE)(FOUND, "search well by sage")


@pytest.mark.parametrize(("place", "test"), [("well", "Survival 11/1 at D3"), ("mill", "Survival 11/1 at D1")])
def test_the_test_to_understand_may_differ_by_place(place, test):
    game = with_clue('understand_at = { well = "Survival D3" }')
    game(f"search {place}; roll 2s; done; study tracks")
    assert test in game.question.lines[0]


def test_a_test_for_a_place_where_the_clue_does_not_lie_is_a_mistake():
    assert '"Wall"' in "".join(problems_in(SCENE + 'understand_at = { Wall = "Lore D1" }'))


def test_a_clue_may_allow_one_try_in_all():
    game = with_clue("one_try = true")
    game(FOUND, "study tracks by scout; roll 0s; done")
    assert game.refused("study tracks by sage").code == "tried"
    game("force study tracks by sage; roll 1s; done")
    assert status(game) == "understood"


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (MISSED, 3),
        (f"{FOUND}; study tracks; roll 0s; done", 3),
        (f"{MISSED}; search mill by sage; roll 1s; done; study tracks; roll 0s; done", 3),
        (f"{FOUND}; investigation-end", 3),
        (f"{FOUND}; study tracks; roll 1s; done; investigation-end", 5),
    ],
)
def test_one_penalty_for_a_miss_and_a_misreading_is_paid_once(lines, left):
    game = with_clue("penalty = { timers = { Dusk = -2 } }")
    game(lines)
    assert game["timers"]["Dusk"]["left"] == left


@pytest.mark.parametrize(
    ("line", "skills"),
    [("study Tracks by Scout", ["survival", "observation"]), ("trial Pass by Scout", ["athletics", "survival"])],
)
def test_the_skill_can_be_picked_from_a_list(line, skills):
    game = Game(SCENE)
    game(FOUND)
    assert labels(game, line) == ["The best skill", *skills]


def test_a_strangers_real_dice_can_be_typed_at_the_key():
    game = Game(SCENE)
    guide = game.table.guide()
    assert labels(game, "stranger") == ["The app rolls"]
    game(guide.typed(guide.prompt("stranger"), "Hakon 4 4 5 6"))
    assert game["strangers"]["Hakon"]["also"] == "family"


@pytest.mark.parametrize(("payer", "sage"), [("leader", 0), ("party", 2)])
def test_a_failure_may_cost_the_whole_party(payer, sage):
    game = Game(SCENE.replace('"fatigue"', f'"fatigue"\nfailure_for = "{payer}"'))
    game("trial pass by scout; roll 0s; damage 2")
    assert [game[f"{who}.fatigue"] for who in ("Scout", "Sage", "Wolf")] == [2, sage, 0]


def test_a_made_up_trial_may_cost_the_whole_party():
    game = Game(SCENE)
    game("trial-new Dunes 5-D1 survival failure despair for party; trial dunes; roll 0s; damage 1")
    assert (game["Scout.despair"], game["Sage.despair"]) == (1, 1)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("trial pass; roll 1s; done", 5),
        ("ticks pass on; trial pass; roll 1s; done", 4),
        ("ticks pass on; trial pass; roll 0s; damage 3", 4),
        ("ticks pass on; trial pass; roll 2s; done", 5),
        ("ticks pass on; trial pass; cancel", 5),
        ("ticks pass on; turn scout; trial pass; roll 1s; done", 5),
        ("ticks pass on; ticks pass off; trial pass; roll 1s; done", 5),
        ("chase hunt; roll 2s vs 0s; done", 5),
        ("chase hunt; ticks hunt on; roll 2s vs 0s; done", 4),
    ],
)
def test_outside_a_fight_a_test_ticks_the_timers_only_if_told_to(lines, left):
    game = Game(SCENE)
    game(lines)
    assert (game["timers"]["Dusk"]["left"], game["round"]) == (left, 1)


def test_a_trial_that_ticks_is_put_forward_and_can_run_out_of_time():
    game = Game(
        SCENE.replace('"fatigue"', '"fatigue"\nticks = true').replace("rounds = 5", 'rounds = 1\nfails = "Pass"')
    )
    assert "trial Pass" in [choice.line for choice in game.table.guide().offers()]
    game("trial pass")
    assert "ticks Pass off" in game.choices
    game("roll 1s; done")
    assert game["Pass.failed"]
