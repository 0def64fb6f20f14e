from tests.playing import Game
from tests.systems.crom.skirmish import GUARDS, HERO, scene
from tests.ui.sitting import Sitting


def test_a_round_by_keys_from_the_split_to_the_next_split():
    game = scene(HERO, 'name = "Guard", dice = "2/2/0"')
    with Sitting(game.table) as sitting:
        assert "Move  Combat  Special  Bid" in sitting("<enter>")
        sitting("2821<enter><enter>")
        assert "Conan's turn: 2 movement, 8 combat, 1 special." in sitting.screen
        assert "Against 2 dice, wins with 1: 9%, 2: 44%" in sitting("a")
        sitting("b2<enter><enter>")
        sitting("3 4 vs 1 1<enter><enter>")
        assert game["Guard.dice"] == 1
        assert "End the round" in sitting("n")
        sitting("n<enter>")
        assert "Round 2: split the pools" in sitting.screen
        assert sitting.commands[:4] == ["split Conan 2 8 2 1", "next", "attack Guard", "burn"]


def test_a_minions_attack_is_the_key_and_enter():
    game = scene(HERO, GUARDS)
    game("turn guard1")
    with Sitting(game.table) as sitting:
        sitting("a<enter><enter><enter>")
        assert sitting.commands[1:] == ["attack Conan", "commit 2", "defend 2", "roll", "done", "end"]


def test_a_summoner_is_offered_the_chant_and_the_knife():
    game = Game("dark-citadel/citadel")
    game("turn thoth")
    with Sitting(game.table) as sitting:
        assert "B Summon (2 dice a point)  K Sacrifice (+4)" in sitting.screen
        assert "Summoning 2/20" in sitting("B2")
        assert "Summoning 6/20" in sitting("Kb0<enter>")


def test_a_real_marker_is_named_by_keys_and_any_other_is_taken_unasked():
    game = scene(HERO, GUARDS, top='markers = [{ item = "Wine" }, { item = "Horse" }, { item = "Fruit" }]')
    game("turn conan")
    assert "Real marker" not in str(game.seat("one", "Conan").table.guide().offers())
    with Sitting(game.table) as sitting:
        assert "I Real marker" in sitting.screen
        sitting("I2b0<enter>")
        assert game["Conan.items"] == ["Horse"]
        sitting("p1b0<enter>")
        assert game["Conan.items"] == ["Horse", "Wine"]
        assert "Real marker" not in sitting.screen


def test_a_decided_scene_says_who_will_follow_before_it_is_left():
    game = Game("dark-citadel")
    game("conclude")
    with Sitting(game.table) as sitting:
        assert "Slaver ×12 and Death Dealer will follow." in sitting(">")
        assert "The Prison   Round 1   Scene 2" in sitting("<enter>")
        assert "The Desert Town   Round 1   Scene 1" in sitting("u")


def test_the_key_for_all_the_foes_is_hinted_whenever_a_foes_card_may_be_next():
    game = Game("snake-cult-raid")
    game("split")
    with Sitting(game.table, size=(80, 24)) as sitting:
        assert "# Auto foes" in sitting.screen
    game("bid conan 1; roll 6")
    with Sitting(game.table, size=(80, 24)) as sitting:
        assert "# Auto foes" not in sitting.screen
