"""The keys that bear on a blow, and those that do deeds, with typed dice."""

import pytest

from tests.systems.conan.abilities.bearers import (
    FOES_TURN,
    HIT,
    PARRIED,
    SHOT,
    STRUCK,
    having,
    hero_with,
    knack,
    offered,
    shown,
)
from tests.systems.conan.abilities.marks import keys
from tests.systems.conan.arena import SWORD, arena, difficulty, lost

# On a blow


@keys("damage_dice", "damage", "qualities")
def test_what_is_added_to_a_blow():
    game = knack(
        on="melee",
        damage_dice=1,
        damage=2,
        qualities="Vicious 1",
        hero={"attacks": [{**SWORD, "qualities": ["Vicious 2"]}]},
    )
    game(HIT)
    assert game.refused("damage 1 1 1 1").code == "dice-count"
    game("damage 1 3 3 5 6; done")
    assert lost(game, "Foe") == 3 + 2 + 2 * 3


def test_damage_dice_come_before_the_damage():
    game = knack(on="melee", damage_dice=1, optional=True)
    game(HIT, "damage 1 1 1 1")
    assert (offered(game), game.refused("force ability knack").code) == (False, "not-now")


@keys("ignores")
def test_ignores():
    game = knack(on="attack", ignores="Improvised")
    game("turn hero; attack foe with unarmed; roll 2s; damage 5 6; done")
    assert lost(game, "Foe") == 2


@keys("reroll_damage")
def test_reroll_damage_costs_nothing():
    game = knack(on="melee", reroll_damage=2)
    game(HIT, "damage 1 3 3 4")
    assert game.refused("ability knack 3 3 4 to 2 2 2").code == "too-many"
    game("ability knack 1 3 to 2 2; done")
    assert (lost(game, "Foe"), game["momentum"]) == (4, 0)


@keys("harm")
@pytest.mark.parametrize(("faces", "wounds"), [("2 2 1 3", 3), ("2 2 3 3", 0)])
def test_more_harm_if_the_blow_causes_any(faces, wounds):
    game = knack(on="melee", harm=2)
    game(HIT, f"damage {faces}; done")
    assert game["Foe.wounds"] == wounds


def test_less_harm_when_hit():
    game = knack(on="hit", harm=-1, hero={"vigor": 6})
    game(STRUCK, "damage 2 2 2 3; done")
    assert (game["Hero.vigor"], game["Hero.wounds"]) == (0, 1)


@keys("spend_costs")
def test_spend_costs():
    game = knack(on="melee", spend_costs={"disarm": 1}, scene={"momentum": 3})
    assert "drops Sword" in game(HIT, "damage 3 3 3 3; spend disarm; spend break-guard; done")
    assert game["momentum"] == 0


@keys("full_secondary")
def test_full_secondary():
    game = knack(on="melee", full_secondary=True, scene={"momentum": 2})
    game("force turn other; move foe; force turn hero; attack foe; roll 1s; damage 2 2 3 3")
    game("spend secondary-target other; done")
    assert (lost(game, "Foe"), lost(game, "Other")) == (4, 4)


# Against a blow


@keys("armor", "courage", "soak")
@pytest.mark.parametrize(("key", "taken"), [("armor", (1, 3)), ("courage", (3, 1)), ("soak", (1, 1))])
def test_soak_adds_to_the_bearers_own(key, taken):
    game = knack(hero={"armor": 1, "courage": 1}, **{key: 2})
    game("hurt hero 4; hurt hero 4 mental")
    assert (lost(game, "Hero"), lost(game, "Hero", "resolve")) == taken


@keys("cover", "morale")
@pytest.mark.parametrize(("key", "weapon", "stress"), [("cover", "sword", "vigor"), ("morale", "glare", "resolve")])
def test_dice_of_soak(key, weapon, stress):
    game = knack(scene={"foe": {"attacks": [{**SWORD, "damage": 2}]}}, **{key: 2})
    game(FOES_TURN, f"attack hero with {weapon}; roll 1s; damage 2 2")
    assert game.refused("cover 1").code == "dice-count"
    game("cover 2 1; done")
    assert lost(game, "Hero", stress) == 1


def test_cover_that_is_taken_after_the_damage_is_rolled_then():
    game = knack(cover=2, cost="1 doom")
    game(STRUCK, "damage 2 2 2 2; ability knack; cover 2 2; done")
    assert lost(game, "Hero") == 4


@keys("harm_at")
def test_harm_at_is_for_wounds_alone():
    game = knack(harm_at=7)
    game("hurt hero 6; hurt hero 5 mental")
    assert (game["Hero.wounds"], game["Hero.trauma"]) == (0, 1)
    game("hurt hero 7")
    assert game["Hero.wounds"] == 1


@keys("immune")
@pytest.mark.parametrize(
    ("immune", "after"),
    [
        ("prone", "Hero.conditions lacks prone, Hero.vigor=17"),
        ("Knockdown", "Hero.conditions lacks prone, Hero.vigor=17"),
        ("Vicious", "Hero.conditions has prone, Hero.vigor=19"),
    ],
)
def test_immune_to_a_condition_or_a_quality(immune, after):
    game = knack(immune=immune, scene={"foe": {"attacks": [{**SWORD, "qualities": ["Knockdown", "Vicious 2"]}]}})
    assert "Knack" in game(STRUCK, "damage 5 3 3 3; done")
    game.expect(after)


def test_immune_to_a_spend_to_fear_and_to_mental_damage():
    game = knack(immune=["break-guard", "fear", "mental"], scene={"foe": {"fear": 1}})
    game("hurt hero 9 mental")
    assert (lost(game, "Hero", "resolve"), "Knack" in game.refused("fear hero").message) == (0, True)
    game(STRUCK)
    assert game.refused("spend break-guard").code == "immune"


@keys("avoid_cost")
@pytest.mark.parametrize(("faces", "doom"), [("5 5 5 3", 11), ("5 3 3 3", 10)])
def test_avoid_cost_stops_at_0(faces, doom):
    game = knack(avoid_cost=-2, scene={"foe": {"attacks": [{**SWORD, "qualities": ["Stun"]}]}})
    game(STRUCK, f"damage {faces}; avoid stun; done")
    assert (game["doom"], game["Hero.conditions"]) == (doom, [])


# Deeds


@keys("then")
def test_a_free_attack_uses_no_turn_and_is_on_offer_until_the_next_action():
    game = knack(on="parried", then="attack")
    game(PARRIED, "ability knack; roll 1s; damage 2 3 3 3; done")
    assert (lost(game, "Foe"), game["turn"], offered(game)) == (2, "Foe", False)
    game("force turn hero; attack foe; roll 0s; done; end-round", PARRIED)
    assert offered(game)
    game("force turn other; move yard")
    assert not offered(game)


def test_a_free_attack_after_a_hit_of_ones_own_or_a_foes():
    game = knack(on=["melee", "hit"], then="attack", cost="1 doom")
    game(HIT, "damage 3 3 3 3; done; ability knack; roll 0s; done")
    assert (game["doom"], offered(game)) == (11, False)
    game(STRUCK, "damage 3 3 3 3; done; ability knack")
    assert game.question.title == "Hero attacks Foe with Sword"


@keys("recover_vigor", "recover_resolve", "fatigue", "doom")
def test_stress_fatigue_and_doom():
    game = knack(recover_vigor=2, recover_resolve=9, fatigue=1, doom=-3)
    game("hurt hero 4; hurt hero 4 mental; turn hero; ability knack")
    game.expect("Hero.vigor=18, Hero.resolve=20, Hero.fatigue=1, doom=7")


@keys("do")
def test_commands_run_with_the_gms_authority():
    game = knack(on="turn", do=["condition {target} dazed", "hurt {self} 1"])
    player = game.seat("Ann", "Hero")
    player("turn hero")
    assert player.refused("ability knack").code == "missing-argument"
    player("ability knack on foe")
    game.table.refresh()
    game.expect("Foe.conditions has dazed, Hero.vigor=19")
    assert player.refused("hurt foe 1").code == "not-yours"


def test_commands_of_a_test_follow_a_pass():
    game = knack(skills="lore", do="doom +1")
    game("test hero lore; roll 0s; done; test hero lore; roll 1s; done")
    assert game["doom"] == 11


def test_a_command_that_is_refused_does_not_undo_the_blow():
    game = knack(on="melee", do="lift {target} dazed")
    assert "Knack does nothing" in game(HIT, "damage 1 1 1 1; done")
    assert lost(game, "Foe") == 4


@keys("text")
def test_text_is_shown_at_its_moment():
    game = knack(on="ranged", text="Mind the wind.")
    game("turn hero; attack foe")
    assert "wind" not in shown(game)
    game("with bow")
    assert "Knack: Mind the wind." in shown(game)


@keys("attack")
def test_an_ability_gives_an_attack():
    game = knack(attack={"name": "Spit", "range": "close", "damage": 1, "cost": "1 doom"})
    game("turn hero; ability knack on foe; roll 1s; damage 2; done")
    assert (lost(game, "Foe"), game["doom"], game.refused("attack foe").code) == (2, 11, "no-action")


@keys("fear", "inhuman")
def test_fear_and_inhuman_are_as_the_stat_blocks_own():
    game = arena(foe=having({"name": "Knack", "fear": 2, "inhuman": {"brawn": 2}}))
    game("test foe athletics; roll 15 15; done; fear hero")
    assert (game["doom"], difficulty(game)) == (11, 2)


def test_two_abilities_add_up():
    game = hero_with({"name": "One", "on": "ranged", "damage": 1}, {"name": "Two", "on": "attack", "damage": 2})
    game(SHOT, "damage 3 3 3 3; done")
    assert lost(game, "Foe") == 3
