import pytest

from tests.playing import Game, play_case, problems_in

CAST = """
momentum = 0
doom = 5
[[combatants]]
name = "Thief"
side = "heroes"
vigor = 10
skills = { stealth = "12/2", survival = "9/1", animal_handling = "9/1" }
[[combatants]]
name = "Friend"
side = "heroes"
skills = { survival = "10/1" }
[[combatants]]
name = "Guard"
skills = { observation = "10/2", animal_handling = "9/1", ranged_weapons = "10/1", melee = "10/1" }
attacks = [{ name = "Sword", damage = 3 }, { name = "Bow", range = "medium", damage = 3 }]
"""
SCENE = CAST + '[[chases]]\nname = "Run"\nquarry = "Thief"\npursuer = "Guard"\n'


def test_the_case():
    play_case("chase")


@pytest.mark.parametrize(
    ("dice", "progress"),
    [
        ("5 15 vs 15 15", 3),  # a bare pass adds no 1
        ("2 5 vs 15 15", 5),
        ("2 2 vs 5 5", 5),
        ("5 5 vs 5 5", 3),
        ("15 15 vs 15 15", 3),
        ("5 15 vs 5 5", 2),
        ("15 15 vs 2 2", 0),
    ],
)
def test_the_winners_momentum_moves_the_gap_and_none_is_banked(dice, progress):
    game = Game(SCENE + "progress = 3")
    game(f"chase run; roll {dice}; done")
    assert (game["Run.progress"], game["momentum"], game["doom"], game["round"]) == (progress, 0, 5, 1)


def test_progress_stays_between_0_and_the_total():
    game = Game(SCENE)
    game("chase run; roll 15 15 vs 2 2; done")
    assert game["Run.progress"] == 0
    game("progress run 7; chase run; roll 2 5 vs 5 15")
    assert game.refused("bank 1").code == "no-banking"
    game("done")
    assert (game["Run.progress"], game["Run.done"]) == (9, False)
    assert "has escaped" in game("chase run; roll 2 2 vs 15 15; done")
    assert (game["Run.progress"], game["Run.done"], game["momentum"]) == (10, True, 0)
    assert game.refused("chase run").code == "trial-over"


@pytest.mark.parametrize(
    ("keys", "needed", "quarry", "pursuers"),
    [
        ('preset = "known-streets"', 10, "Stealth 12/2 at D2", "Observation 10/2 at D2"),
        ('preset = "unknown-streets"', 10, "Stealth 12/2 at D3", "Observation 10/2 at D2"),
        ('preset = "daylight"', 15, "Stealth 12/2 at D1", "Observation 10/2 at D1"),
        ('preset = "forest-road"', 10, "Animal Handling 9/1 at D2", "Animal Handling 9/1 at D1"),
        ("length = 6", 6, "at D1", "at D1"),
        ("dark = true", 10, "at D2", "at D2"),
        ('dark = true\nunknown = "pursuers"', 10, "at D2", "at D3"),
        ('preset = "daylight"\npursuit = "D3"', 15, "at D1", "at D3"),
    ],
)
def test_presets_and_difficulties(keys, needed, quarry, pursuers):
    game = Game(SCENE + keys)
    game("chase run")
    assert game["Run.needed"] == needed
    assert quarry in game.question.lines[0] and pursuers in game.question.lines[1]


@pytest.mark.parametrize(
    ("bands", "ranges"),
    [("", "CMMLLOO"), ("bands = { close = 1, medium = 1, long = 5 }", "CCLLLLO")],
)
def test_each_side_of_each_band(bands, ranges):
    game = Game(SCENE + bands)
    found = [game(f"progress run {progress}") and game["chases"]["Run"]["range"] for progress in range(7)]
    assert "".join(name[0].upper() for name in found) == ranges


@pytest.mark.parametrize(("progress", "difficulty"), [(0, 2), (1, 1), (2, 1), (3, 2), (4, 2)])
@pytest.mark.parametrize("shot", ["chase-shot guard at thief", "force turn guard; attack friend with bow"])
def test_a_shot_uses_the_gap(progress, difficulty, shot):
    game = Game(SCENE)
    game(f"progress run {progress}; {shot}")
    assert f"Ranged Weapons 10/1 at D{difficulty}" in game.question.lines[0]


def test_blows_need_the_gap_closed_and_shots_need_sight():
    game = Game(SCENE)
    game("place guard thief; progress run 1; force turn guard")
    assert game["Guard.reach"] == []
    assert game.refused("attack thief with sword").code == "out-of-reach"
    game("progress run 5")
    assert game.refused("attack thief with bow").code == "out-of-range"
    game("trial-fail run; attack thief with sword")


def test_in_a_fight_it_is_a_standard_action_once_a_round():
    game = Game(SCENE)
    game("turn thief; chase run; done")
    assert game.refused("attack guard").code == "no-action"
    game("turn friend")
    assert game.refused("chase run").code == "once-a-round"
    assert "Friend: Survival" in game("end-round; turn friend; chase run by friend; done")


def test_another_leads_when_the_leader_is_down():
    game = Game(SCENE)
    assert "Friend flees from Guard" in game("set thief out true; chase run; done")
    game("remove guard")
    assert "Nobody is left to give chase" in game.refused("chase run").message


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ("unknown streets", "10-D3 Survival or Stealth, and Thief follows at D2 Observation or Survival"),
        ("forest-road", "10-D2 Animal Handling, and Thief follows at D1 Animal Handling"),
        ("12-D2 D3", "12-D2 Survival or Stealth, and Thief follows at D3"),
        ("8 dark unknown", "8-D3 Survival or Stealth, and Thief follows at D2"),
    ],
)
def test_one_made_up_on_the_spot(terms, said):
    assert f"Over the roofs. Guard flees at {said}" in Game(CAST)(f"chase-new Over the roofs {terms} of guard by thief")


def test_the_pane_is_a_track():
    (pane,) = (pane for pane in Game(SCENE + "progress = 3").table.board().panes if pane.title == "Chase")
    track = pane.rows[1].cells[0].lane
    assert (pane.rows[0].cells[0].text, track.at, track.posts) == ("Run: 3 of 10, Long range", 3, (1, 3, 5))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SCENE + 'rating = "10-X2"', "is not a rating"),
        (SCENE + 'pursuit = "hard"', "is not a difficulty"),
        (SCENE + 'preset = "daylihgt"', 'Did you mean "daylight"'),
        (SCENE + "bands = { medium = 5 }", "must not fall"),
        (SCENE.replace('quarry = "Thief"', 'quarry = "Theif"'), 'Did you mean "Thief"'),
        (SCENE.replace('quarry = "Thief"', 'quarry = "Guard"'), "is the quarry too"),
        (SCENE + '[[trials]]\nname = "Run"\nrating = "3-D1"', "already here"),
    ],
)
def test_check(text, said):
    (problem,) = problems_in(text)
    assert said in problem


def test_the_leader_and_the_skill_can_change_before_the_dice():
    game = Game(SCENE + 'preset = "known-streets"')
    game("chase run; lead friend")
    assert game.question.lines[0].startswith("Friend: Survival 10/1 at D2")
    game("lead thief; buy 1 doom; assist friend survival; lead thief with survival")
    assert game.question.lines[0] == "Thief: Survival 9/1 at D2: 3d20 (1 bought) + 1d20 helping."
    assert game.refused("lead friend").code == "too-late"
