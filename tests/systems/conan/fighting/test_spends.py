"""Momentum, Doom and Fortune."""

import pytest

from tests.playing import Game
from tests.systems.conan.arena import SWORD, arena, d20s, difficulty, lost


def hit(successes=4, **changes):
    game = arena(**changes)
    game(f"turn hero; attack foe; roll {successes}s; damage 2 2 1 3")
    return game


def test_the_tests_momentum_is_spent_before_the_pool():
    game = hit(2, momentum=3)
    game("spend bonus-damage 1")
    assert game["momentum"] == 3
    game("spend bonus-damage 2; done")
    assert (game["momentum"], lost(game, "Foe")) == (1, 8)


def test_the_pool_holds_six_and_fades_each_round_and_scene():
    game = arena(momentum=5)
    game("test hero lore; roll 5s; done")
    assert game["momentum"] == 6
    game("end-round; scene")
    assert game["momentum"] == 4


def test_foes_bank_to_doom_and_pay_from_it():
    game = arena(doom=2)
    game("interrupt foe; attack hero; roll 2s; damage 3 3 3 3; spend bonus-damage 2")
    assert game["doom"] == 0
    assert game.refused("spend bonus-damage").code == "doom-short"
    game("force spend bonus-damage; done")
    assert (game["doom"], lost(game, "Hero")) == (0, 3)


def test_doom_starts_at_the_heroes_fortune():
    assert Game('heroes = ["A", "B"]\n[[combatants]]\nname = "C"\nside = "heroes"\nfortune = 1')["doom"] == 7


def test_a_regular_spend_needs_a_pass_and_no_hero_pays_it_with_doom():
    assert hit().refused("spend bonus-damage 1 doom").code == "not-immediate"
    game = arena(momentum=6)
    game("turn hero; attack foe; roll 0s")
    assert game.refused("spend confidence").code == "not-passed"


@pytest.mark.parametrize(("payment", "pools"), [("", (0, 10)), (" doom", (2, 12))])
def test_create_opportunity(payment, pools):
    game = arena(momentum=2)
    game(f"test hero lore; spend create-opportunity 2{payment}")
    assert (d20s(game), game["momentum"], game["doom"]) == (4, *pools)


def test_create_obstacle_is_two_each_up_to_three():
    game = arena()
    game("test hero lore; spend create-obstacle 3")
    assert (difficulty(game), game["doom"]) == (4, 4)
    assert game.refused("spend create-obstacle").code == "too-many"


def test_heroes_create_obstacles_with_momentum_or_doom():
    game = arena(momentum=2)
    game("test foe lore; spend create-obstacle; spend create-obstacle 1 for ally doom")
    assert (difficulty(game), game["momentum"], game["doom"]) == (3, 0, 12)


@pytest.mark.parametrize("stress", ["vigor", "resolve"])
def test_second_wind(stress):
    game = arena(momentum=2, hero={"now": {stress: 17}})
    game(f"turn hero; spend second-wind 2 {stress}")
    assert (game[f"Hero.{stress}"], game["momentum"]) == (19, 0)
    assert game.refused(f"spend second-wind 2 {stress} doom").code == "no-change"


@pytest.mark.parametrize(("points", "taken"), [(0, 2), (1, 4), (2, 5)])
def test_penetration_ignores_two_soak_each_down_to_none(points, taken):
    game = hit(foe={"armor": 3})
    game(*["spend penetration"] * points, "done")
    assert (lost(game, "Foe"), game["momentum"]) == (taken, 3 - points)


def test_reroll_damage_keeps_the_other_dice_and_the_location():
    game = hit(foe={"armor": {"head": 3}})
    game("location 1; reroll 1 3 to 2 2; done")
    assert (lost(game, "Foe"), game["momentum"]) == (5, 2)


def test_confidence_gives_morale_dice_until_the_next_turn():
    game = hit(6)
    game("spend confidence 4")
    assert game.refused("spend confidence").code == "too-many"
    game("interrupt foe; attack hero with glare; roll 1s; damage 2 2; cover 1 1 1 3; done")
    assert lost(game, "Hero", "resolve") == 1
    game("end-round; turn hero")
    assert game["Hero.conditions"] == []


@pytest.mark.parametrize(("two_handed", "left"), [(False, 1), (True, 0)])
def test_disarm(two_handed, left):
    game = hit(foe={"attacks": [{**SWORD, "two_handed": two_handed}]})
    game("spend disarm; done; interrupt foe")
    assert game["momentum"] == left
    assert game.refused("attack hero with sword").code == "dropped"
    assert "with Sword" in game("pick-up sword; attack hero")


def test_break_guard():
    game = hit(foe={"attacks": [{**SWORD, "reach": 3}]})
    game("spend break-guard; done; turn ally; attack foe")
    assert (game["momentum"], difficulty(game), d20s(game)) == (0, 1, 3)


def test_called_shot_chooses_the_location():
    game = hit(foe={"armor": {"torso": 4, "arms": 4, "legs": 4}})
    game("location 10; spend called-shot head; done")
    assert (lost(game, "Foe"), game["momentum"]) == (5, 1)


def test_called_shot_picks_out_a_squads_leader():
    game = hit(foe={"followers": {"count": 2, "vigor": 4}})
    game("spend called-shot leader; done")
    assert (lost(game, "Foe"), game["Foe.members"]) == (5, 3)


def test_subdue():
    game = hit()
    game("spend subdue; done")
    assert (lost(game, "Foe"), game["Foe.wounds"], game["Foe.conditions"], game["momentum"]) == (5, 0, ["dazed"], 2)


def test_a_secondary_target_takes_half_rounded_up():
    game = hit()
    assert game.refused("spend secondary-target other").code == "out-of-reach"
    game("place other foe; spend secondary-target other; done")
    assert (lost(game, "Foe"), lost(game, "Other"), game["momentum"]) == (5, 3, 1)


@pytest.mark.parametrize(("how", "left"), [("", 3), ("second-weapon", 4)])
def test_swift_action_gives_one_more_standard_at_one_harder(how, left):
    game = arena(hero={"attacks": [SWORD, {**SWORD, "name": "Axe"}]})
    game(f"turn hero; attack foe; roll 6s; damage 3 3 3 3; done; spend swift-action {how}; attack foe")
    assert (difficulty(game), game["momentum"]) == (2, left)
    game("roll 6s; damage 3 3 3 3")
    assert game.refused("spend swift-action").code == "no-action"


def test_swift_action_closes_with_the_next_action():
    game = hit()
    game("done; drop bow")
    assert game.refused("spend swift-action").code == "not-passed"


def test_withdraw_as_a_spend():
    game = hit()
    game("spend withdraw; move yard")
    assert (game["Hero.zone"], game["pending"], game["momentum"]) == ("Yard", None, 2)


def test_cancel_refunds_everything_but_leaves_rulings():
    game = arena(momentum=2)
    game("turn hero; attack foe; defend; buy 1 momentum; buy 1 fortune; doom +5; roll 5s vs 0s; cancel")
    assert (game["momentum"], game["doom"], game["Hero.fortune"], game["Hero.reach"]) == (2, 15, 3, [])
    assert "Doom 15 → 14" in game("attack foe; defend")


def test_fortune_buys_one_extra_standard_a_round():
    game = arena()
    game("turn hero; use lore; roll 0s; done; fortune action; use lore")
    assert (difficulty(game), game["Hero.fortune"]) == (1, 2)
    assert game.refused("fortune action").code == "no-action"


@pytest.mark.parametrize("stress", ["vigor", "resolve"])
def test_fortune_brings_all_stress_back(stress):
    game = arena(hero={"now": {stress: 1}})
    game(f"fortune {stress} for hero")
    assert (game[f"Hero.{stress}"], game["Hero.fortune"]) == (20, 2)


def test_fortune_ignores_one_kind_of_harm_for_the_scene():
    game = arena(hero={"now": {"wounds": 2, "trauma": 1}})
    assert "at D1" in game("fortune ignore-wounds for hero; test hero melee; roll 0s")
    assert "at D2" in game("test hero lore; roll 0s")
    assert "at D3" in game("scene; test hero melee; roll 0s")


def test_fortune_lets_the_incapacitated_act_once():
    game = arena(hero={"now": {"wounds": 4}})
    assert game.refused("turn hero").code == "unable"
    game("fortune act for hero; attack foe")
    assert difficulty(game) == 5
    game("roll 0s; end-round")
    assert game.refused("turn hero").code == "unable"


def test_a_nemesis_buys_fortune_for_three_doom_and_lesser_foes_cannot():
    game = arena(other={"tier": "toughened"})
    game("test foe lore; buy 1 fortune; roll 15 15; done; test other lore")
    assert game["doom"] == 8
    assert game.refused("buy 1 fortune").code == "fortune-short"


@pytest.mark.parametrize(
    ("block", "cost"), [({"tier": "minion"}, 2), ({"tier": "toughened"}, 4), ({"tier": "minion", "mob": 3}, 6)]
)
def test_reinforcements_cost_one_a_minion_and_two_a_toughened(block, cost):
    game = arena(other=block)
    game("reinforce other 2")
    assert (game["doom"], len(game["combatants"])) == (10 - cost, 6)
    assert game.refused("reinforce foe").code == "no-price"


def test_a_power_costs_its_doom_and_runs_its_commands():
    game = arena(foe={"powers": [{"name": "Hex", "cost": 6, "do": ["condition {target} dazed"]}]})
    game("power foe hex on ally")
    assert (game["doom"], game["Ally.conditions"]) == (4, ["dazed"])
    assert game.refused("power foe hex on hero").code == "doom-short"


def test_a_player_can_pick_disarm_without_seeing_the_foes_weapons():
    game = hit()
    player = game.seat("ana", "Hero")
    offered = [choice.line for choice in player.table.guide().prompt("spend").choices if not choice.blocked]
    assert [line for line in offered if "disarm" in line] == ["spend disarm"]
    assert "Foe drops Sword" in player("spend disarm; done")
