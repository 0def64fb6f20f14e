import pytest

from tests.playing import Game

SCENE = """
system = "gurps"
[[combatants]]
name = "Ann"
side = "heroes"
[[combatants]]
name = "Troll"
st = 20
[[combatants]]
name = "Wolf"
iq = 4
count = 2
"""


def mood(game, name="Troll"):
    return game["moods"][name]


def rolled(total, command="reaction troll"):
    game = Game(SCENE)
    said = game(f"{command}; tick biases {total - 10:+}; roll 3 3 4")
    return game, said


@pytest.mark.parametrize(
    ("totals", "band"),
    [
        ((-3, 0), "Disastrous"),
        ((1, 3), "Very Bad"),
        ((4, 6), "Bad"),
        ((7, 9), "Poor"),
        ((10, 12), "Neutral"),
        ((13, 15), "Good"),
        ((16, 18), "Very Good"),
        ((19, 25), "Excellent"),
    ],
)
def test_both_ends_of_each_band(totals, band):
    assert [mood(rolled(total)[0])["reaction"] for total in totals] == [band, band]


@pytest.mark.parametrize(("total", "does"), [(6, "attacks"), (7, "holds off")])
def test_a_savage_monster_attacks_at_6(total, does):
    game, said = rolled(total, "reaction wolf")
    assert mood(game, "Wolf")["does"] == does
    assert ("Wolf 1 and Wolf 2 attack." in said) == (does == "attacks")
    assert game.question is None


@pytest.mark.parametrize(
    ("total", "does"), [(3, "attacks"), (4, "weighs a fight"), (6, "weighs a fight"), (7, "holds off")]
)
def test_a_thinking_one_attacks_at_3_and_rolls_again_up_to_6(total, does):
    game, _ = rolled(total)
    assert mood(game)["does"] == does
    assert (game.question and game.question.title) == ("Potential combat: Troll" if does == "weighs a fight" else None)


@pytest.mark.parametrize(("total", "does"), [(6, "attacks"), (7, "threatens"), (9, "threatens"), (10, "holds off")])
def test_potential_combat(total, does):
    assert mood(rolled(total, "potential-combat troll")[0])["does"] == does


@pytest.mark.parametrize("name", ["trespass", "otherworldly", "opposites", "guardian", "prey"])
def test_each_grudge_is_5(name):
    assert f"6 6 6 = 18, {name} -5: 13." in Game(SCENE)(f"reaction troll; tick {name}; roll 6 6 6")


def test_modifiers_are_itemised_and_can_be_unticked_or_replaced():
    game = Game(SCENE)
    game("reaction troll; tick tres; tick prey; tick prey; tick bad breath -1")
    assert game.question.lines == ("3d6-6: trespass -5, bad breath -1.",)
    form = game.question.choices[0].form
    game(f"{form.stem} {' '.join(tick.word for tick in form.ticks if tick.ticked)} appearance=2")
    assert "12, trespass -5, bad breath -1, appearance +2: 8." in game("roll 12")


def test_bad_modifiers_are_refused():
    game = Game(SCENE)
    assert game.refused("tick prey").code == "not-now"
    game("reaction troll")
    assert "Give a figure" in game.refused("tick appearance").message
    assert game.refused("tick prey -2").code == "out-of-range"
    assert game.refused("roll 19").code == "dice-count"
    assert game.refused("roll 1 2").code == "dice-count"


@pytest.mark.parametrize("name", ["charisma", "reputation", "status"])
def test_only_thinking_creatures_heed_standing(name):
    game = Game(SCENE)
    game("reaction wolf")
    assert game.refused(f"tick {name} +2").forceable
    game(f"tick savage; tick {name} +2")
    assert game.question.lines[0].startswith("3d6+2")
    game("tick savage")
    assert game.question.lines == ("3d6+0: savage.",)


@pytest.mark.parametrize("skill", ["diplomacy", "fast-talk"])
@pytest.mark.parametrize(("score", "who", "bonus"), [(19, "troll", 0), (20, "troll", 2), (20, "wolf", 0)])
def test_a_master_talker_gives_2(skill, score, who, bonus):
    game = Game(SCENE)
    game(f"set ann {skill} {score}; reaction {who}")
    assert game.question.lines[0].startswith(f"3d6+{bonus}")


def test_stat_blocks_tick_what_they_know_and_the_roll_is_offered_once():
    game = Game(SCENE.replace('"Troll"', '"Troll"\nreaction = 1\ntraits = ["Prey"]'))
    assert [choice.line for choice in game.table.guide().offers()] == ["reaction Troll"]
    assert "temper +1, prey -5, Charisma +3: 11" in game("trait ann Charisma 3; reaction troll; roll 12")
    assert [choice.line for choice in game.table.guide().offers()] == ["potential-combat Troll"]


def test_players_see_only_what_the_creature_does():
    game = Game(SCENE)
    ann = game.seat("ann", "Ann")
    game("reaction troll; tick prey")
    assert (ann.question.title, ann.question.choices) == ("The GM rolls", ())
    game("roll 8")
    told = ann.table.markdown()
    assert "Troll attacks." in told
    assert "prey" not in told and "Very Bad" not in told
    assert ann["moods"] == {}
    assert "Mood" not in [pane.title for pane in ann.table.board().panes]
    assert "Mood" in [pane.title for pane in game.table.board().panes]
