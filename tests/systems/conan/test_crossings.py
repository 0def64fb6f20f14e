"""Where two rules cross: on land, at sea, and in trials and chases."""

import pytest

from tests.playing import Game
from tests.systems.conan.arena import BOW, SWORD, arena, armed, difficulty, lost
from tests.systems.conan.test_ships import sea, sea_text

SHIELD = {"name": "Shield", "reach": 1, "damage": 2, "qualities": ["Shield 2"]}
PIKE = {"name": "Pike", "reach": 3, "damage": 4}
MOB = {"tier": "minion", "mob": 3, "vigor": 4}
SWIFTLY = "turn hero; use lore; roll 3s; spend swift-action; done"
"""Hero's Standard action is gone, and a Swift one is in hand."""


# Reactions


@pytest.mark.parametrize(("reaction", "expected"), [("attack hero; protect ally", 2 + 1), ("attack ally; defend", 1)])
def test_sprinting_raises_a_protect_and_not_a_defend(reaction, expected):
    game = arena(hero={"zone": "Hall"}, foe={"zone": "Hall"})
    game("turn ally; sprint hero; interrupt foe", reaction)
    assert difficulty(game, 1) == expected


@pytest.mark.parametrize(("successes", "struck"), [(2, "Hero"), (3, "Ally")])
def test_a_sprinter_needs_three_successes_to_protect(successes, struck):
    game = arena(hero={"zone": "Hall"}, foe={"zone": "Hall"})
    game("turn ally; sprint hero; interrupt foe; attack hero; protect ally")
    game(f"roll {successes}s for ally; roll 2s for foe; damage 1 1 1 3; done")
    assert {who: lost(game, who) for who in ("Hero", "Ally")} == {"Hero": 0, "Ally": 0, struck: 3}


def test_the_grappled_cannot_retaliate():
    game = arena(foe={"conditions": ["grappled 1"]})
    game("place hero foe; place other hero; turn hero; use lore")
    assert [line for line in game.choices if line.startswith("retaliate")] == ["retaliate Other"]
    assert (game.refused("retaliate foe").code, game["doom"]) == ("grappled", 10)


def test_leaving_the_reach_of_the_grappled_waits_for_no_retaliate():
    game = arena(foe={"conditions": ["grappled 1"]})
    game("place hero foe; turn hero; move yard")
    assert (game["Hero.zone"], game["pending"]) == ("Yard", None)


def test_a_retaliate_that_grapples_stops_the_move():
    game = arena(foe={"attacks": [{**SWORD, "qualities": ["Grappling"]}]})
    game("place hero foe; turn hero; move yard; retaliate; roll 1s; damage 5 3 3 3; done; done")
    assert (game["Hero.zone"], game["Hero.conditions"], game["pending"]) == ("Gate", ["grappled"], None)


@pytest.mark.parametrize(("target", "protector", "needed"), [(SWORD, PIKE, 2), (PIKE, SWORD, 1)])
def test_an_attack_taken_by_a_protector_meets_the_protectors_reach(target, protector, needed):
    game = arena(foe={"attacks": [target]}, other={"attacks": [protector]})
    game("place other foe; turn hero; attack foe; protect other; roll 2s for other")
    assert difficulty(game) == needed


# A weapon that has been dropped


def disarmed_of(weapon):
    game = arena(foe={"attacks": [SWORD, weapon]})
    game(f"turn hero; attack foe; roll 4s; spend disarm {weapon['name']}; damage 3 3 3 3; done; turn ally; attack foe")
    return game


def test_a_dropped_shield_is_no_cover():
    game = disarmed_of(SHIELD)
    game("roll 1s; damage 2 2 3 3")
    assert game.refused("cover 2 2").code == "dice-count"
    game("done")
    assert lost(game, "Foe") == 4


def test_a_dropped_shield_does_not_cheapen_a_parry():
    game = disarmed_of(SHIELD)
    game("defend")
    assert game["doom"] == 9


def test_a_dropped_pike_keeps_nobody_off():
    assert difficulty(disarmed_of(PIKE)) == 1


# Dice and actions


@pytest.mark.parametrize(("skill", "successes"), [("10/0", 1), ("10/1", 2)])
def test_a_fortune_die_shows_a_1_which_is_two_successes_only_with_focus(skill, successes):
    game = arena(hero={"skills": {"lore": skill}})
    game("test hero lore D0; buy 1 fortune; roll 15 15; done")
    assert game["momentum"] == successes


def test_a_standard_spent_as_a_minor_costs_the_staggered_doom():
    game = arena(hero={"conditions": ["staggered"]})
    game("turn hero; move yard")
    assert game["doom"] == 10
    game("move hall")
    assert game["doom"] == 11


def test_each_member_of_a_mob_counts_against_a_free_withdraw():
    game = arena(foe=MOB)
    game("place hero foe; place ally foe; turn hero; withdraw")
    assert game.refused("use lore").code == "no-action"


def test_a_mob_that_outnumbers_withdraws_freely():
    game = arena(foe=MOB)
    game("place hero foe; interrupt foe; withdraw")
    assert "Foe uses Lore" in game("use lore")


# Damage


def test_the_piercing_of_exploit_adds_to_the_weapons():
    game = arena(hero={"attacks": [{**SWORD, "qualities": ["Piercing 1"]}]}, foe={"armor": 4})
    game("turn hero; exploit foe; roll 1s; done; fortune action; attack foe; roll 1s; damage 5 2 1 3; done")
    assert lost(game, "Foe") == 4 - (4 - 1 - 2)


def test_cover_does_not_stop_a_hazard():
    game = arena(zones={"Gate": {"cover": 20}, "Yard": {"hazard": "fire", "cover": 20}})
    game("turn hero; move yard; roll 0s; damage 2 1 1; done")
    assert lost(game, "Hero") == 4


def test_a_cancelled_wound_brings_no_treated_one_back():
    game = armed(foe={"armor": 1, "now": {"treated_wounds": 2}})
    game("damage 2 2 2 2; sacrifice armor; done")
    assert (lost(game, "Foe"), game["Foe.wounds"]) == (7, 0)


def test_a_non_lethal_blow_dazes_a_mob_and_fells_nobody():
    game = armed("Non-lethal", foe=MOB)
    game("damage 2 2 2 2; done")
    assert (game["Foe.members"], game["Foe.conditions"]) == (3, ["dazed"])


def test_paying_off_a_knockdown_does_not_save_others_in_the_area():
    game = armed("Area", "Knockdown", weapon={**BOW, "range": "close"})
    game("damage 5 3 3 3; avoid knockdown; done")
    assert (game["Foe.conditions"], game["Other.conditions"]) == ([], ["prone"])


def test_giving_up_armor_does_not_save_others_in_the_area():
    game = armed("Area", weapon={**BOW, "range": "close"}, foe={"armor": 1})
    game("damage 5 2 2 2; sacrifice armor; done")
    assert (game["Foe.wounds"], game["Other.wounds"]) == (0, 1)


# At sea


def test_a_rammer_takes_half_of_its_bonus_damage_too():
    game = sea()
    game("ram shark; roll 3s; spend bonus-damage 2; damage 2 1 1 1; done")
    # Half of 7, rounded up, is 4. Each ship has Soak 1.
    assert (game["Shark.structure"], game["Gull.structure"]) == (12 - 6, 12 - 3)


@pytest.mark.parametrize(("action", "conditions"), [("arrows", ["grappled"]), ("flaming-arrows", [])])
def test_grapples_hold_a_subdued_ship_and_not_a_sunken_one(action, conditions):
    game = sea(theirs={"breaks": 1})
    game(f"grapple shark; roll 2s; done; end-round; turn gull; {action} shark; roll 1s; damage 2 2 2 2; done")
    assert (game["Shark.breaks_taken"], game["Gull.conditions"]) == (1, conditions)


@pytest.mark.parametrize(("hazard", "expected"), [("shallows", 2), ("reef", 1)])
def test_deep_draft_matters_only_in_shallows(hazard, expected):
    game = Game(sea_text(ours={"qualities": ["Deep Draft"]}).replace("shallows", hazard))
    game("turn gull; sail bar")
    assert difficulty(game) == expected


def test_a_supporter_who_stands_in_for_a_fallen_hero_is_no_longer_a_helper():
    game = sea(ours={"stations": [{"role": "lookout", "leader": "Hero", "support": 2}]})
    game("set hero wounds 4; heading")
    assert game.refused("roll 5 5 + 5 5").code == "dice-count"
    game("roll 5 5 + 5; done")
    assert game["momentum"] == 2


# Trials and chases


def test_a_trial_as_a_swift_action_is_harder():
    game = arena(trials=[{"name": "Door", "rating": "5-D2", "skills": ["craft"]}])
    game(SWIFTLY, "trial door")
    assert difficulty(game) == 3


def test_a_chase_as_a_swift_action_is_harder_for_that_side_alone():
    game = arena(chases=[{"name": "Run", "quarry": "Hero", "pursuer": "Foe", "rating": "10-D2", "pursuit": "D2"}])
    game(SWIFTLY, "chase run")
    assert (difficulty(game), difficulty(game, 1)) == (3, 2)
