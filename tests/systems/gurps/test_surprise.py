import pytest

from encounter_tui.systems.gurps.distances import numbers_bonus, range_penalty
from tests.playing import Game

SCENE = """
system = "gurps"
[[combatants]]
name = "Ann"
side = "heroes"
dx = 14
iq = 10
ht = 14
per = 14
skills = { observation = 13, stealth = 12 }
[[combatants]]
name = "Bob"
side = "heroes"
dx = 12
iq = 10
ht = 12
skills = { stealth = 10 }
[[combatants]]
name = "Ogre"
sm = 1
hidden = true
skills = { stealth = 9 }
"""
NEAR = "surprise; obvious; roll 1 1 1 1"
"""5 yards. Ann rolls at 14 + 1 size - 2 range - 2 numbers = 11, Bob at 7, and the Ogre at 10 - 1 - 2 + 0 = 7."""


@pytest.mark.parametrize(
    ("yards", "penalty"),
    list(zip((2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300), range(0, -14, -1), strict=True)),
)
def test_each_side_of_each_range(yards, penalty):
    assert (range_penalty(yards), range_penalty(yards + 1)) == (penalty, penalty - 1)
    assert range_penalty(10 * yards) == penalty - 6


@pytest.mark.parametrize(
    ("heads", "bonus"),
    [((1,), -2), ((2,), 0), ((3, 4), 1), ((5, 6), 2), ((7, 9), 3), ((10, 14), 4), ((15, 19), 5), ((20, 29), 6)],
)
def test_numbers(heads, bonus):
    assert {numbers_bonus(each) for each in heads} == {bonus}


@pytest.mark.parametrize(
    ("face", "words"),
    enumerate(
        ("ahead", "ahead on the right", "behind on the right", "behind", "behind on the left", "ahead on the left"), 1
    ),
)
def test_direction_counts_hex_sides_clockwise(face, words):
    assert f"yards off, {words}." in Game(SCENE)(f"surprise; roll {face}; done")


@pytest.mark.parametrize(("setting", "yards"), [("", 15), ("set bob sm 1", 16), ("option outdoors on", 150)])
def test_if_neither_is_surprised_they_meet_at_4d6(setting, yards):
    game = Game(SCENE)
    game(f"{setting}; surprise; obvious; roll 2 3 4 5; roll 3 + 18 vs 3")
    assert game["meeting"] == {"direction": None, "yards": yards, "surprised": []}
    assert (game["Bob.conditions"], game["Ogre.hidden"], game.question) == ([], False, None)


@pytest.mark.parametrize(
    ("dice", "surprised"),
    [
        ("11 + 8 vs 8", ["foes"]),
        ("12 + 7 vs 8", ["foes"]),
        ("12 + 8 vs 7", ["heroes"]),
        ("12 + 8 vs 8", ["heroes", "foes"]),
    ],
)
def test_a_side_is_surprised_if_none_of_it_succeeds(dice, surprised):
    game = Game(SCENE)
    said = game(f"{NEAR}; roll {dice}; roll 3")
    assert "Ann rolls Perception at 11 (14, size +1, range -2, numbers -2)" in said
    assert (game["meeting"]["surprised"], game["meeting"]["yards"]) == (surprised, 4)
    assert game["Bob.conditions"] == ["stunned"] * ("heroes" in surprised)
    assert game["Ogre.conditions"] == ["stunned"] * ("foes" in surprised)


def test_the_near_distance_is_ten_times_outdoors():
    game = Game(SCENE)
    game("option outdoors on; surprise; obvious; roll 24; roll 18 + 18 vs 18; roll 3")
    assert game["meeting"]["yards"] == 40


@pytest.mark.parametrize(("ann", "surprised"), [(7, []), (8, ["heroes"])])
def test_sneaking_is_observation_against_stealth(ann, surprised):
    game = Game(SCENE)
    said = game(f"surprise; sneak foes; obvious; roll 4; roll {ann} + 12 vs 7 + 7")
    game("done" if surprised else "")
    assert "Ann rolls Observation at 10 (13," in said
    assert "Bob rolls Observation at 2 (5," in said
    assert game["meeting"]["surprised"] == surprised


def test_a_side_sneaks_on_its_worst_stealth_unless_one_is_named():
    assert "Bob rolls Stealth at 10" in Game(SCENE)("surprise; sneak heroes; done")
    assert "Ann rolls Stealth at 12" in Game(SCENE)("surprise; sneak heroes by ann; done")


def test_a_camp_depends_on_its_watch():
    game = Game(SCENE)
    said = game(f"condition bob asleep; {NEAR}; roll 11 + 5 vs 7")
    assert "Bob rolls Perception at -3" in said
    assert game["Bob.conditions"] == []


def test_the_stunned_roll_iq_at_1_more_for_each_turn_gone():
    game = Game(SCENE)
    game(f"{NEAR}; roll 12 + 8 vs 7; roll 1")
    for rolled, conditions in ((11, ["stunned"]), (12, ["stunned"]), (12, [])):
        game(f"next; roll {rolled}")
        assert game["Ann.conditions"] == conditions
        game("end-round")


def test_sleepers_freeze_first():
    game = Game(SCENE)
    game(f"condition ann asleep; {NEAR}; roll 5 + 8 vs 7; roll 1; roll 2")
    assert (game["Ann.conditions"], game["Bob.conditions"]) == (["frozen"], ["stunned"])
    for _ in range(2):
        assert "Ann is frozen" in game("next")
        assert game.question is None
        game("end-round")
    assert "Ann rolls IQ at 10:" in game("next; roll 10")
    assert game["Ann.conditions"] == []


def test_combat_reflexes_makes_it_partial_and_gives_6():
    game = Game(SCENE)
    game(f"trait ann combat reflexes; condition ann asleep; {NEAR}; roll 5 + 8 vs 7; roll 1")
    assert (game["Ann.conditions"], game.question) == (["stunned"], None)
    game("next; roll 16")
    assert game["Ann.conditions"] == []


def test_players_learn_nothing_of_the_other_side_until_they_meet():
    game = Game(SCENE)
    ann = game.seat("player", "Ann")
    game(f"set ann rolls table; {NEAR}; continue")
    told = ann.table.markdown() + str(ann.table.board()) + str(ann.question)
    assert not any(secret in told for secret in ("Ogre", "yards", "size", "numbers"))
    ann("roll 3")
    game("done" if game.question else "")
    assert "Ogre" in ann["combatants"]


def test_cancel_takes_it_all_back():
    game = Game("surprise = { direction = 4, sneaking = 'foes' }\n" + SCENE)
    game("surprise")
    assert game.question.title == "Surprise: distance"
    game("roll 10; cancel")
    assert [choice.line for choice in game.table.guide().offers()] == ["surprise"]


@pytest.mark.parametrize("seed", range(3))
def test_enter_alone_plays_the_bundled_meeting(seed):
    game = Game("ogres-at-the-ford", seed=seed)
    while choice := (game.question and game.question.default) or next(
        (offer for offer in game.table.guide().offers() if not offer.key), None
    ):
        game(choice.line)
    assert game["meeting"]["yards"] % 10 == 0
    assert list(game["moods"]) == ["Ogre", "Goblin"]
