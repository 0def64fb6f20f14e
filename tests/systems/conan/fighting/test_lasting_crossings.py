"""What one action leaves for the next: Guard, a second weapon, bad ground and fire; and Area on a mob."""

from fractions import Fraction
from itertools import product

import pytest

from encounter_tui.systems.conan.damage import prospects
from tests.systems.conan.arena import SWORD, arena, armed, difficulty, lost

DAGGER = {"name": "Dagger", "reach": 2, "damage": 4}
RATS = {"tier": "minion", "mob": 5, "vigor": 3}
MUD = {"Gate": {"hindrance": "mud"}}


# Guard


def floored(**changes):
    game = armed("Knockdown", **changes)
    game("damage 5 3 3 3; done")
    return game


def test_guard_stays_lost_after_standing_until_it_is_regained():
    game = floored()
    game("interrupt foe; stand")
    assert game["Foe.conditions"] == ["guard broken"]
    game("regain-guard; roll 2s; done")
    assert game["Foe.conditions"] == []


def test_standing_by_a_spend_brings_no_guard_back_either():
    game = floored()
    game("interrupt foe; attack hero; roll 2s; spend change-stance; damage 3 3 3 3; done")
    assert game["Foe.conditions"] == ["guard broken"]


@pytest.mark.parametrize("parting", ["withdraw", "place hero yard", "hurt hero 99; set hero wounds 4", "remove hero"])
def test_guard_comes_back_once_no_enemy_is_in_reach(parting):
    game = floored()
    game("interrupt foe; stand", parting)
    assert game["Foe.conditions"] == []


def test_guard_stays_lost_while_another_enemy_is_in_reach():
    game = floored()
    game("place ally foe; interrupt foe; stand; place hero yard")
    assert game["Foe.conditions"] == ["guard broken"]


def test_one_who_stands_with_no_enemy_in_reach_has_guard():
    game = floored()
    game("place hero yard; interrupt foe; stand")
    assert game["Foe.conditions"] == []


def test_guard_broken_from_afar_is_back_as_the_turn_starts():
    game = arena(hero={"zone": "Yard"})
    game("turn hero; attack foe with bow; roll 3s; damage 3 3 3 3; spend break-guard; done")
    assert game["Foe.conditions"] == ["guard broken"]
    game("interrupt foe")
    assert game["Foe.conditions"] == []


@pytest.mark.parametrize(
    ("meanwhile", "left"), [("", []), ("adjust attack foe hero; roll 1s; damage 5 3 3 3; done", ["guard broken"])]
)
def test_one_who_drops_prone_by_choice_stands_with_guard_unless_knocked_down(meanwhile, left):
    game = arena(foe={"attacks": [{**SWORD, "qualities": ["Knockdown"]}]})
    game("place hero foe; turn hero; drop-prone", meanwhile, "stand")
    assert game["Hero.conditions"] == left


# The cheap Swift Action


def paired(first="attack foe with sword; roll 2s; damage 3 3 3 3"):
    game = arena(hero={"attacks": [SWORD, DAGGER]})
    game("turn hero", first, "spend swift-action second-weapon; done")
    return game


@pytest.mark.parametrize(
    "line", ["attack foe with sword", "attack foe with unarmed", "throw sword at foe", "exploit foe", "sprint hall"]
)
def test_the_cheap_swift_action_is_only_an_attack_with_another_weapon(line):
    refusal = paired().refused(line)
    assert (refusal.code, "Dagger" in refusal.message) == ("wrong-weapon", True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("attack foe with sword; roll 2s; damage 3 3 3 3", "Dagger"),
        ("attack foe with dagger; roll 2s; damage 3 3 3 3", "Sword"),
        ("attack foe; with dagger; roll 2s; damage 3 3 3 3", "Sword"),
        ("use lore; roll 2s", "Dagger"),
    ],
)
def test_the_cheap_swift_action_takes_the_other_weapon_unasked(first, second):
    game = paired(first)
    assert f"with {second}" in game("attack foe")
    assert difficulty(game) == 2


def test_the_first_weapon_cannot_be_swapped_back_in():
    game = paired()
    game("attack foe")
    assert game.refused("with sword").code == "wrong-weapon"


def test_an_action_bought_with_fortune_is_free_of_that_limit():
    game = paired()
    game("fortune action; attack foe with sword")
    assert difficulty(game) == 1
    game("roll 0s; done; attack foe")
    assert difficulty(game) == 2


def test_the_tactics_play_on_with_the_other_weapon():
    game = arena(foe={"attacks": [SWORD, DAGGER]})
    game("interrupt foe; attack hero; roll 2s; damage 3 3 3 3; spend swift-action second-weapon; done")
    assert "with Dagger" in game("auto")


# Area on a mob


@pytest.mark.parametrize(
    ("mob", "dice", "members", "other"),
    [
        ({}, "1 2 3 3", 4, 0),
        ({}, "1 5 6 3", 2, 0),
        ({}, "5 6 3 3", 5, 0),
        ({}, "2 2 2 5", 2, 0),
        ({"armor": 1}, "1 5 6 3", 5, 0),
        ({"mob": 2}, "1 5 3 1", 0, 0),
        ({"mob": 2}, "1 5 6 3", 0, 3),
    ],
)
def test_each_effect_of_area_hits_one_more_member_before_anyone_else(mob, dice, members, other):
    game = armed("Area", foe={**RATS, **mob})
    game(f"damage {dice}; done")
    assert (game["Foe.members"], lost(game, "Other")) == (members, other)


def test_an_effect_that_catches_another_spares_a_member():
    game = armed("Area", foe=RATS)
    game("damage 1 5 6 3; catch other; done")
    assert (game["Foe.members"], lost(game, "Other")) == (3, 3)


def test_area_reaches_a_squads_leader_last():
    game = armed("Area", foe={"followers": {"count": 2, "vigor": 3}})
    game("damage 1 5 6 3; done")
    assert (game["Foe.members"], lost(game, "Foe")) == (1, 3)


def test_the_odds_count_the_members_that_area_fells():
    game = armed("Area", weapon={**SWORD, "damage": 2}, foe={**RATS, "vigor": 2})
    # Of 36 falls, a sum of 2 or 3 fells one and 2 2 fells two; each Effect with such a sum fells one more.
    plain, one_effect, two_effects = 5 + 2 + 2, 8 * 2, 4 * 3
    state = game.table.state
    assert prospects.mean_felled(state, state.frame.blow) == Fraction(plain + one_effect + two_effects, 36)
    assert "A hit fells 1.0 on average." in game.table.guide().odds()[0]
    fallen = 0
    for one, other in product(range(1, 7), repeat=2):
        game(f"damage {one} {other}; done")
        fallen += 5 - game["Foe.members"]
        game("undo; undo")
    assert fallen == plain + one_effect + two_effects


# A hindrance


@pytest.mark.parametrize(("successes", "zone"), [(0, "Gate"), (1, "Yard")])
def test_one_who_starts_in_a_hindrance_tests_to_leave(successes, zone):
    game = arena(zones=MUD)
    assert "mud on the way out of Gate" in game("turn hero; move yard")
    game(f"roll {successes}s; done")
    assert game["Hero.zone"] == zone


def test_a_move_within_a_hindrance_needs_no_test():
    game = arena(zones=MUD)
    game("turn hero; move foe")
    assert game["pending"] is None


@pytest.mark.parametrize(("meanwhile", "zone"), [("", "Yard"), ("place hero hall; place hero gate", "Gate")])
def test_one_who_passed_on_the_way_in_leaves_freely_unless_placed_there_since(meanwhile, zone):
    game = arena(hero={"zone": "Yard"}, zones=MUD)
    game("turn hero; move gate; roll 1s; done", meanwhile, "move yard")
    assert game["Hero.zone"] == zone


def test_ground_that_turns_bad_holds_those_who_walked_in():
    game = arena()
    game("turn hero; move yard; terrain yard hindrance 2; move hall")
    assert difficulty(game) == 2


def test_a_hazard_hurts_one_who_fails_to_leave_it():
    game = arena(zones={"Gate": {"hazard": "coals"}})
    game("turn hero; move yard; roll 0s; damage 1 1 2; done")
    assert (game["Hero.zone"], lost(game, "Hero")) == ("Gate", 4)


def test_leaving_one_hindrance_for_another_takes_both_tests():
    game = arena(zones={**MUD, "Yard": {"hindrance": "brambles"}})
    assert "brambles on the way into Yard" in game("turn hero; move yard; roll 1s; continue")
    game("roll 1s; done")
    assert game["Hero.zone"] == "Yard"


# Persistent and Incendiary


@pytest.mark.parametrize("quality", ["Persistent 1", "Incendiary 1"])
@pytest.mark.parametrize(
    "attack",
    [
        "turn hero; attack foe",
        "interrupt foe; turn hero; attack foe",
        "place hero foe; interrupt foe; use lore; retaliate hero",
    ],
)
def test_two_effects_are_labelled_two_rounds_and_hurt_twice(quality, attack):
    game = arena(hero={"attacks": [{**SWORD, "qualities": [quality]}]})
    assert "for 2 rounds" in game(attack, "roll 1s; damage 5 6 3 3; done")
    said = game("roll 0s; done") if game["pending"] else ""
    said += game(*["next"] * 16)
    assert said.count("Foe burns") + said.count("Foe takes Persistent damage") == 2
    assert game["Foe.conditions"] == []
