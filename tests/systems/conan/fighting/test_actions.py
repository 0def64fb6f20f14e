"""Rounds, actions and moves."""

import pytest

from tests.systems.conan.arena import SWORD, arena, d20s, difficulty, lost


def test_heroes_act_first_in_any_order_and_then_foes():
    game = arena()
    assert game.refused("turn foe").code == "out-of-order"
    game("turn ally; turn hero; turn other; turn foe; end")
    assert (game["round"], game["turn"], game["doom"]) == (2, None, 10)


def test_a_foe_interrupts_for_one_doom_and_gets_no_second_turn():
    game = arena(doom=1)
    game("interrupt foe")
    assert game.refused("interrupt other").code == "doom-short"
    game("next; next; next")
    assert (game["turn"], game["doom"]) == ("Other", 0)


def test_a_standard_may_be_spent_as_a_minor():
    game = arena()
    game("turn hero; move yard; move hall")
    assert game.refused("move roof").code == game.refused("attack foe with bow").code == "no-action"


def test_a_free_action_is_not_repeated():
    game = arena()
    game("turn hero; drop bow; move ally; drop-prone")
    assert game.refused("drop sword").code == game.refused("move foe").code == "no-action"


@pytest.mark.parametrize(("roll", "first", "edge"), [("2s vs 1s", "Foe", ["exploiting"]), ("1s vs 2s", "Hero", [])])
def test_surprise(roll, first, edge):
    game = arena()
    game(f"surprise foe hero; assist other stealth; roll {roll}; next")
    assert (game["turn"], game["Other.conditions"]) == (first, edge)
    game("end-round; next")
    assert game["turn"] == "Hero"


def test_ambushers_attack_with_piercing_two():
    game = arena(hero={"armor": 3})
    game("surprise foe hero; roll 1s vs 0s; turn foe; attack hero; roll 1s; damage 5 2 2 3; done")
    assert lost(game, "Hero") == 4


@pytest.mark.parametrize(("pool", "left"), [("fortune", (2, 10)), ("doom", (3, 12))])
def test_the_targets_of_a_failed_ambush_can_buy_its_edge(pool, left):
    game = arena()
    game(f"surprise foe hero; roll 0s vs 1s; done; seize {pool}")
    assert (game["Hero.fortune"], game["doom"], game["Ally.conditions"]) == (*left, ["exploiting"])


def test_exploit_sharpens_the_first_attack_on_that_enemy():
    game = arena(foe={"armor": 2})
    game("turn hero; exploit foe; roll 3s; end-round; turn hero; attack foe")
    assert d20s(game) == 4
    game("roll 1s; damage 5 1 1 1 1 1; done")
    assert (lost(game, "Foe"), game["momentum"], game["Hero.conditions"]) == (6, 0, [])


def test_exploit_is_for_one_enemy_and_lapses_with_the_next_turn():
    game = arena()
    game("turn hero; exploit foe; roll 3s; bank 1; done")
    assert game["momentum"] == 1
    game("end-round; turn hero; attack other")
    assert d20s(game) == 2
    game("roll 0s; end")
    assert game["Hero.conditions"] == []


def test_a_sprint_raises_later_tests_but_not_defend_and_a_minor_move_may_follow():
    game = arena()
    assert game("turn hero; move hall; move roof; test hero lore; roll 0s").count("at D2") == 1
    game("interrupt foe; attack hero with bow; defend")
    assert difficulty(game, 1) == 1
    assert "at D1" in game("roll 0s vs 0s; end-round; turn hero; test hero lore; roll 0s").splitlines()[-1]


def test_no_action_moves_to_extreme_range():
    game = arena()
    game("turn hero")
    assert game.refused("move roof").code == "too-far"


def test_a_readied_action_interrupts_and_leaves_the_next_turn_whole():
    game = arena()
    game("turn hero; ready if he moves, shoot; end-round; interrupt foe; attack ally")
    assert "readied Hero" in game.choices
    game("readied hero attack foe; roll 1s; damage 2 2 3 3; done")
    assert (lost(game, "Foe"), game["turn"], game.question.title) == (4, "Foe", "Foe attacks Ally with Sword")
    assert game.refused("readied hero attack foe").code == "not-now"
    assert "Hero attacks" in game("roll 0s; turn hero; attack foe")


@pytest.mark.parametrize(("stress", "skill"), [("vigor", "Resistance"), ("resolve", "Discipline")])
def test_recover_gives_two_and_two_more_per_momentum(stress, skill):
    game = arena(hero={"now": {stress: 10}})
    assert f"{skill} 10/2 at D1" in game(f"turn hero; recover {stress}; roll 3s; done")
    assert (game[f"Hero.{stress}"], game["momentum"]) == (16, 0)


def test_momentum_that_recover_cannot_use_is_banked():
    game = arena(hero={"now": {"vigor": 17}})
    game("turn hero; recover; roll 5s; done")
    assert (game["Hero.vigor"], game["momentum"]) == (20, 3)


def test_recover_lets_cover_be_rerolled():
    game = arena(zones={"Gate": {"cover": 2}})
    game(
        "turn hero; recover; roll 0s; interrupt foe; attack hero; roll 1s",
        "damage 2 2 1 3; cover 1 3; reroll-cover 2; done",
    )
    assert lost(game, "Hero") == 2


@pytest.mark.parametrize(
    ("stress", "harms", "test"), [("vigor", {}, "Healing 10/2 at D1"), ("resolve", {"trauma": 2}, "Counsel 10/2 at D2")]
)
def test_treat_gives_an_ally_in_reach_three_and_three_more_per_momentum(stress, harms, test):
    game = arena(ally={"now": {stress: 5, **harms}})
    game("turn hero")
    assert game.refused(f"treat ally {stress}").code == "out-of-reach"
    assert test in game(f"move ally; treat ally {stress}; roll {int(test[-1]) + 1}s; done")
    assert game[f"Ally.{stress}"] == 11


def test_withdraw_is_a_standard_unless_ones_side_outnumbers():
    game = arena()
    game("place hero foe; turn hero; withdraw; move yard")
    assert (game["Hero.zone"], game.refused("attack foe with bow").code) == ("Yard", "no-action")
    game("place hero foe; place ally foe; turn ally; withdraw; move yard; attack foe with bow")
    assert game.question.title == "Ally attacks Foe with Bow"


def test_clear_is_a_minor_test_at_the_conditions_strength():
    game = arena()
    game("condition hero poisoned 3; turn hero; clear poisoned")
    assert difficulty(game) == 3
    game("roll 3s; attack foe")
    assert (game["Hero.conditions"], game["doom"]) == ([], 10)


def test_stand_is_a_minor():
    game = arena(hero={"conditions": ["prone"]})
    game("turn hero; stand; attack foe; roll 0s")
    assert (game["Hero.conditions"], game.refused("move yard").code) == ([], "no-action")


def test_regain_guard_is_parry_at_the_opponents_reach_and_provokes_nothing():
    game = arena(hero={"conditions": ["guard broken"]}, foe={"attacks": [{**SWORD, "reach": 3}]})
    game("place hero foe; turn hero; regain-guard")
    assert (difficulty(game), game.refused("retaliate foe").code) == (3, "no-opening")
    game("roll 3s; done")
    assert game["Hero.conditions"] == []


@pytest.mark.parametrize(
    ("zones", "test"),
    [
        ({"Gate": {"obstacles": [{"to": "Yard"}]}}, "Athletics 10/2 at D1"),
        ({"Yard": {"obstacles": [{"to": "Gate", "difficulty": 2}]}}, "Athletics 10/2 at D2"),
        ({"Yard": {"hindrance": {"skill": "acrobatics"}}}, "Acrobatics 10/2 at D1"),
    ],
)
def test_a_failure_at_an_obstacle_or_a_hindrance_stops_the_move(zones, test):
    game = arena(zones=zones)
    assert test in game("turn hero; move hall; roll 0s; turn ally; move hall; roll 2s; done")
    assert (game["Hero.zone"], game["Ally.zone"], lost(game, "Hero")) == ("Gate", "Hall", 0)


def test_a_hazard_also_hurts():
    game = arena(zones={"Yard": {"hazard": {"kind": "coals", "damage": 2}}}, hero={"armor": 1})
    game("turn hero; move yard; roll 0s; damage 2 2; done")
    assert (game["Hero.zone"], lost(game, "Hero")) == ("Gate", 3)


def test_terrain_can_be_made_up():
    game = arena()
    game("terrain gate obstacle 3; turn hero; move yard")
    assert difficulty(game) == 3


def test_closing_in_is_a_minor_move_and_then_the_attack():
    game = arena(foe={"zone": "Yard"}, zones={"Yard": {"hindrance": "mud"}})
    game("turn hero")
    assert "close-in Foe" in [choice.line for choice in game.table.guide().prompt("attack").choices]
    game("close-in foe; roll 1s; continue")
    assert (game["Hero.reach"], game.question.title) == (["Foe"], "Hero attacks Foe with Sword")
    game("roll 0s; turn ally; close-in foe; roll 0s; done")
    assert (game["Ally.zone"], game["pending"]) == ("Gate", None)


@pytest.mark.parametrize(("rule", "dice", "left"), [("side", 4, []), ("own", 2, ["exploiting"])])
def test_whose_attack_exploit_sharpens(rule, dice, left):
    game = arena(options={"exploit": rule})
    game("turn hero; exploit foe; roll 3s; turn ally; attack foe")
    assert (d20s(game), game["Hero.conditions"]) == (dice, left)


def test_an_attack_lapses_if_a_readied_one_fells_its_maker():
    game = arena(foe={"tier": "minion"})
    game("turn hero; ready for him; interrupt foe; attack hero; readied hero attack foe; roll 1s; damage 2 2 2 2; done")
    assert (game["Foe.out"], game["pending"], lost(game, "Hero")) == (True, None, 0)


def test_an_action_is_refunded_if_its_target_leaves():
    game = arena()
    game("turn hero; attack foe; defend; remove foe")
    assert (game["pending"], game["doom"]) == (None, 10)
    assert "threatens Other with Glare" in game("threaten other")


def test_the_lists_ask_which_border_an_obstacle_is_on():
    guide = arena().table.guide()
    assert [choice.label for choice in guide.prompt("terrain Yard obstacle 2").choices] == ["Gate", "Hall"]
    assert guide.prompt("terrain Yard cover 2") is None
