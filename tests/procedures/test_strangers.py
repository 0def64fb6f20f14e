import pytest

from tests.playing import Game, problems_in

SCENE = 'system = "gurps"\nheroes = ["Ann"]\n'
SHORT = {"-": "negative", "0": "neutral", "+": "positive"}


def test_the_example():
    game = Game(SCENE)
    game("stranger 4 4 5 6")
    assert game["strangers"]["Stranger"] == {
        "wants": "help finding a person",
        "disposition": "positive",
        "money": "yes, at a high price",
        "also": "family",
    }


@pytest.mark.parametrize(
    ("face", "wants", "dispositions", "money", "also"),
    [
        (1, "to be left alone", "00++++", "no", "nothing"),
        (2, "to be left alone", "----00", "yes", "nothing"),
        (3, "help finding a thing", "00++++", "yes", "delicacies"),
        (4, "help finding a person", "00++++", "yes, at a high price", "jewels"),
        (5, "to rob the heroes", "----00", "yes, at a high price", "trinkets"),
        (6, "to lure them into a trap", "------", "at a high price, and a low offer insults", "family"),
    ],
)
def test_every_row_with_every_disposition(face, wants, dispositions, money, also):
    game = Game(SCENE)
    game(*(f"stranger {face} {second} {face} {face}" for second in range(1, 7)))
    assert list(game["strangers"].values()) == [
        {"wants": wants, "disposition": SHORT[sign], "money": money, "also": also} for sign in dispositions
    ]


def test_the_gm_shifts_it_out_to_hostile_and_devoted():
    game = Game(SCENE)
    game("stranger Old Hakon 4 4 5 6")
    steps = [("+1", "devoted"), ("+1", "devoted"), ("-3", "negative"), ("-2", "hostile"), ("neutral", "neutral")]
    for change, expected in steps:
        game(f"disposition hakon {change}")
        assert game["strangers"]["Old Hakon"]["disposition"] == expected


def test_one_joins_the_scene_bare_or_with_stats_and_keeps_one_name():
    game = Game(SCENE)
    game("stranger; stranger; stranger-join stranger; stranger-join stranger2 foes as ogre")
    assert (game["Stranger.side"], game["Stranger 2.side"], game["Stranger 2.hp"]) == ("neutral", "foes", 19)
    assert game.refused("stranger-join stranger").code == "name-taken"
    game("stranger-name stranger2 Grum; stranger-leave stranger")
    assert (list(game["strangers"]), list(game["combatants"])) == (["Grum"], ["Ann", "Stranger", "Grum"])


def test_players_learn_only_what_is_revealed():
    game = Game(SCENE + 'strangers = [{ name = "Pedlar", dice = [5, 1, 2, 4], notes = "a spy" }, { name = "Boy" }]')
    ann = game.seat("ann", "Ann")
    assert game["strangers"]["Boy"]["wants"]
    assert set(ann["strangers"]["Pedlar"].values()) == {None}
    game("stranger-reveal pedlar")
    told = ann.table.markdown() + str(ann.table.board()) + str(ann.state)
    assert "jewels" in told
    assert not any(secret in told for secret in ("rob", "negative", "spy", "left alone"))


def test_bad_dice():
    assert Game(SCENE).refused("stranger 4 4 5").code == "dice-count"
    assert Game(SCENE).refused("stranger 4 4 5 7").code == "bad-face"
    assert "4 dice, not 2" in problems_in(SCENE + 'strangers = [{ name = "Boy", dice = [1, 2] }]')[0]


def test_one_who_has_joined_follows_a_rename_and_can_still_be_shifted_by_key():
    game = Game('heroes = ["Ann"]')
    game("stranger Hakon 4 4 5 6; stranger Ulf 1 1 1 1; stranger-join hakon; rename hakon Bjorn")
    assert list(game["strangers"]) == ["Bjorn", "Ulf"]
    assert game.refused("rename bjorn Ulf").code == "name-taken"
    offered = [each.line for each in game.table.guide().offers()]
    assert ("disposition Bjorn" in offered, "stranger-join Bjorn" in offered) == (True, False)
