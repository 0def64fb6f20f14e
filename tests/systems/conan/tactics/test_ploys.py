"""Exploit, Protect and Cover are taken where they pay, and left where they do not."""

import pytest

from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan import SYSTEM
from encounter_tui.systems.conan.tactics import answers
from tests.systems.conan.tactics.test_tactics import BOW, game_of, person

KNIFE = '{ name = "Knife", reach = 2, damage = 1 }'
SLING = '{ name = "Sling", range = "medium", damage = 1 }'


def keen(sheet):
    """With an Observation test that is all but sure."""
    return sheet.replace("skills = { ", 'skills = { observation = "19/0", ')


def studying(armor, attacks=SLING, zone="B"):
    """The Guard is locked with Amra, and it is the Scout's turn."""
    game = game_of(
        person("Amra", "A", f"armor = {armor}"), person("Guard"), keen(person("Scout", zone, attacks=attacks))
    )
    game("turn Guard; move Amra; turn Scout")
    return game


def test_one_who_cannot_get_through_armor_exploits_for_an_ally_who_can():
    game = studying(4)
    assert "Scout looks for a weakness in Amra" in game("auto")
    game("turn Amra; turn Guard; auto")
    assert game.table.state.frame.exploit


def test_a_good_shot_is_not_given_up_for_an_exploit():
    assert "Scout attacks Amra" in studying(0, BOW)("auto")


def test_nobody_exploits_with_an_enemy_in_reach():
    game = studying(4, KNIFE, "A")
    assert "Scout attacks Amra" in game("move Amra; auto")


def test_an_exploited_enemy_is_attacked_before_a_more_harmed_one():
    hurt = person("Belit", "A", "now = { wounds = 1 }")
    game = game_of(person("Amra"), hurt, keen(person("Scout", "B")), person("Guard"))
    assert "Guard attacks Amra" in game("turn Scout; exploit Amra; roll 1s; done; turn Guard; auto")


def guarded(wounds, doom, parry="19/5"):
    """Amra attacks the Chief, beside whom the Guard stands. Returns who the tactics have meet the blow."""
    chief = person("Chief", "A", 'tier = "nemesis"', f"now = {{ wounds = {wounds} }}", vigor=20)
    guard = person("Guard", vigor=20).replace('parry = "10/1"', f'parry = "{parry}"')
    game = game_of(person("Amra"), chief, guard, doom=doom)
    game("turn Guard; move Chief; end-round; turn Amra; attack Chief")
    step = Step(SYSTEM, game.table.state, StreamDice(0))
    answers.answer(step, ("foes",))
    return [step.state.combatants[effort.who].name for effort in step.state.frame.efforts[1:]]


@pytest.mark.parametrize(
    ("wounds", "doom", "parry", "meets"),
    [
        (3, 5, "19/5", ["Guard"]),
        (3, 5, "3/0", ["Chief"]),  # 2d20 under 3 pass D2 once in 44 times
        (0, 5, "10/1", ["Chief"]),  # the blow would cost the side as much on either
        (3, 0, "19/5", []),
    ],
)
def test_an_ally_protects_where_the_side_loses_less_by_it(wounds, doom, parry, meets):
    assert guarded(wounds, doom, parry) == meets


@pytest.mark.parametrize(("wounds", "beside"), [(3, True), (2, False)])
def test_a_foe_steps_up_to_a_badly_wounded_nemesis_in_the_same_melee(wounds, beside):
    chief = person("Chief", "A", 'tier = "nemesis"', f"now = {{ wounds = {wounds} }}")
    game = game_of(person("Amra"), chief, person("Guard"))
    said = game("turn Chief; move Amra; turn Guard; attack Amra; roll 0s; done; auto")
    assert ("Guard moves into Reach of Chief" in said) == beside


def duel(heros_weapon, *rulings, zone="B"):
    """Zone F lies beside A and B. Returns where the Archer ends up."""
    game = game_of(person("Amra", attacks=heros_weapon), person("Archer", zone, attacks=BOW, tn="12/1"))
    said = game("zone F beside A", "zone F beside B", *rulings, "auto")
    assert "Archer attacks Amra with Bow" in said
    return game["Archer.zone"]


def test_an_archer_shoots_from_cover_where_the_range_is_as_good():
    assert duel(BOW, "terrain F cover 4") == "F"
    assert duel(BOW) == "B"


def test_cover_is_not_sought_over_bad_ground_or_against_a_threat():
    assert duel(BOW, "terrain F cover 4", "terrain F hindrance 2") == "B"
    curse = '{ name = "Curse", kind = "threaten", skill = "melee", range = "medium", damage = 4 }'
    assert duel(curse, "terrain F cover 4") == "B"
    assert duel(curse, "terrain F morale 4") == "F"


def test_good_cover_is_not_left_for_a_better_range():
    def ends_in(*rulings):
        hero = person("Amra", attacks='{ name = "Longbow", range = "long", damage = 6 }')
        game = game_of(hero, person("Archer", "C", attacks=BOW, tn="16/4"))
        game(*rulings, "auto")
        return game["Archer.zone"]

    assert (ends_in(), ends_in("terrain C cover 4")) == ("B", "C")
