import pytest

from encounter_tui.store.library import Library
from tests.playing import Game, problems_in

SCENE = """
system = "gurps"
[[combatants]]
name = "Slow"
speed = 5.25
dx = 14
[[combatants]]
name = "Even"
dx = 11
ht = 13
dr = 2
[[combatants]]
name = "Deft"
side = "heroes"
st = 12
dx = 13
ht = 11
skills = { Stealth = 14, "Fast Talk" = 12 }
[options]
morale-checks = false
"""


def test_turns_go_by_basic_speed_then_dx():
    game = Game(SCENE)
    assert game.refused("turn even").code == "out-of-order"
    order = [game("next") and game["turn"] for _ in range(4)]
    assert (order, game["round"]) == (["Deft", "Even", "Slow", "Deft"], 2)
    game("set slow speed +1; next")
    assert game["turn"] == "Slow"


def test_a_hero_of_unknown_speed_acts_when_the_player_says():
    game = Game('heroes = ["Ann"]\n' + SCENE)
    game("turn deft; turn ann; turn even")
    assert (game["turn"], game["Ann.hp"]) == ("Even", None)
    assert "Ann takes 4 injury." in game("hurt ann 4")


def test_damage_goes_through_dr_and_fells_at_0():
    game = Game(SCENE)
    assert "5 damage - DR 2 = 3 injury: HP 10 → 7" in game("hurt even 5")
    game("hurt even 1; hurt even 6 direct")
    assert (game["Even.hp"], game["Even.out"]) == (1, False)
    game("injure even 3")
    assert (game["Even.hp"], game["Even.out"]) == (0, True)
    game("set even hp +4")
    assert (game["Even.hp"], game["Even.out"]) == (4, False)


def test_damage_dice_may_be_written_the_gurps_way():
    game = Game(SCENE)
    faces = game("injure deft 2d+1").split(": ")[1].split(",")[0].split()
    assert len(faces) == 2
    assert game["Deft.hp"] == 12 - 1 - sum(map(int, faces))


@pytest.mark.parametrize(
    ("call", "dice", "said"),
    [
        ("dx", "4 4 5", "Deft succeeds, by 0."),
        ("DX", "14", "Deft fails, by 1."),
        ("ste-2", "13", "Deft fails, by 1."),
        ("fast talk +3", "5", "Deft succeeds critically, by 10."),
        ("6", "16", "Deft fails critically, by 10."),
        ("climbing", "9 at 11", "Deft succeeds, by 2."),
        ("climbing", "3f", "Deft fails, by 3."),
    ],
)
def test_a_success_roll(call, dice, said):
    assert said in Game(SCENE)(f"test deft {call}; roll {dice}")


def test_an_unknown_skill_is_asked_for_once():
    game = Game(SCENE)
    game("test deft climbing")
    assert game.question.default is None
    assert game.refused("roll 9").code == "unknown-stat"
    game("roll 9 at 11; test deft climbing; tick darkness -3")
    assert "Climbing at 8 (11, darkness -3): 9, failure by 1" in game("roll 9")


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("10 vs 7", "Deft wins the Quick Contest, by 1."),
        ("10 vs 6", "Deft and Even tie."),
        ("10 vs 5", "Even wins the Quick Contest, by 1."),
        ("15 vs 13", "Deft wins the Quick Contest, by 2."),
    ],
)
def test_the_better_margin_wins_a_quick_contest(dice, said):
    assert said in Game(SCENE)(f"contest deft stealth vs even per; roll {dice}")


def test_a_player_rolls_their_own_side_and_enter_never_rolls_for_the_table():
    game = Game(SCENE)
    deft = game.seat("player", "Deft")
    game("set deft rolls table; contest even st deft; continue")
    assert game.refused("done").code == "table-rolls"
    assert game.seat("other", "Nobody").refused("roll 3").code == "not-yours"
    deft("roll 1 1 2")
    assert game.question is None
    assert "Even rolls" not in deft.table.markdown()


def test_making_someone_up_and_changing_them():
    game = Game(SCENE)
    game("create Thug st=13 traits=combat-reflexes,daredevil skills.stealth=9 damage=1d; trait thug daredevil")
    assert game["Thug.hp"] == 13
    assert "Will 10, Combat Reflexes +2)" in game("morale thug; roll 9")
    assert "Stealth at 9" in game("test thug stealth; done")
    assert 'Did you mean "will"' in game.refused("set thug wil 3").message
    assert game.refused("set thug sm 99").code == "out-of-range"


def test_every_library_creature_can_be_added():
    game = Game(SCENE)
    names = list(Library("gurps").entries("combatants"))
    game(*(f"add {name}" for name in names))
    assert list(game["combatants"])[3:] == names


def test_check():
    assert "speed must be a number" in problems_in(SCENE.replace("5.25", '"quick"'))[0]
    assert "at most 6" in problems_in("surprise = { direction = 7 }\n" + SCENE)[0]


def test_basic_speed_is_no_skill_and_nor_is_vs():
    game = Game("ogres-at-the-ford")
    assert 'Did you mean "speed"?' in game.refused("set odo basic-speed 7").message
    assert game.refused("contest odo vs tamsin dx").code == "missing-argument"


def test_why_itemises_an_open_roll_and_leaving_calls_it_off():
    game = Game("ogres-at-the-ford")
    assert "Tamsin rolls Stealth at 12 (14, as called -2)." in game("test tamsin stealth-2; why")
    assert "Called off" in game("remove tamsin")
    assert game["pending"] is None
