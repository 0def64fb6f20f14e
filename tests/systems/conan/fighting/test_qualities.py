"""Qualities and conditions."""

import pytest

from tests.systems.conan.arena import BOW, SWORD, arena, armed, d20s, difficulty, lost

TWO_EFFECTS = "damage 5 6 2 3"
"""Four damage."""
SHIELD = {"name": "Shield", "reach": 1, "damage": 2, "qualities": ["Shield 2"]}


@pytest.mark.parametrize(
    ("quality", "options", "armor", "taken"),
    [
        ("Piercing 1", {}, 4, 2),
        ("Piercing 2", {}, 3, 4),
        ("Piercing 2", {"piercing": "effects"}, 3, 3),
        ("Vicious 2", {}, 0, 8),
        ("Improvised", {}, 0, 2),
        ("Improvised, Vicious 1", {}, 0, 4),
        ("Intense", {"intense": "damage"}, 1, 4),
        ("Intense", {"intense": "damage"}, 4, 0),
        ("Unforgiving 2", {}, 0, 4),
        ("Cavalry 2", {}, 0, 4),
    ],
)
def test_qualities_that_change_the_damage(quality, options, armor, taken):
    game = armed(quality, options=options, foe={"armor": armor})
    game(TWO_EFFECTS, "done")
    assert lost(game, "Foe") == taken


@pytest.mark.parametrize(
    ("faces", "rule", "wounds"), [("2 2 1 3", "harm", 2), ("2 2 3 3", "harm", 0), ("2 2 1 3", "damage", 1)]
)
def test_intense_adds_a_harm_if_there_is_any(faces, rule, wounds):
    game = armed("Intense", options={"intense": rule})
    game(f"damage {faces}; done")
    assert game["Foe.wounds"] == wounds


def test_unforgiving_with_exploit_is_intense_and_vicious():
    game = armed("Unforgiving 2")
    game("cancel; exploit foe; roll 1s; done; fortune action; attack foe; roll 1s", TWO_EFFECTS, "done")
    assert (lost(game, "Foe"), game["Foe.wounds"]) == (8, 2)


def test_cavalry_counts_on_a_declared_charge():
    game = armed("Cavalry 2")
    game("charge", TWO_EFFECTS, "done")
    assert lost(game, "Foe") == 8


@pytest.mark.parametrize(("quality", "condition"), [("Stun", "staggered"), ("Knockdown", "prone")])
def test_stun_and_knockdown_on_any_effect_unless_paid_off(quality, condition):
    game = armed(quality, foe={"armor": 9})
    game(TWO_EFFECTS, "done")
    assert game["Foe.conditions"] == [condition]
    game(f"undo; avoid {quality}; done")
    assert (game["Foe.conditions"], game["doom"]) == ([], 8)
    game("undo; undo; undo; damage 2 2 2 2; done")
    assert game["Foe.conditions"] == []


def test_grappling_holds_at_the_number_of_effects():
    game = armed("Grappling")
    game(TWO_EFFECTS, "interrupt foe")
    assert game.refused("move yard").code == game.refused("attack hero").code == "grappled"
    assert "Athletics 10/2 at D2" in game("clear grappled with athletics; roll 2s; done")
    assert game["Foe.conditions"] == []


def test_a_shield_is_cover_while_its_bearer_has_guard():
    game = armed(foe={"attacks": [SWORD, SHIELD]})
    game("damage 2 2 3 3; cover 2 1; done; condition foe prone; turn ally; attack foe; roll 1s; damage 2 2 3 3; done")
    assert lost(game, "Foe") == 1 + 4


def test_a_shield_can_be_given_up_for_a_wound():
    game = armed(foe={"attacks": [SWORD, SHIELD]})
    game("damage 2 2 2 2; cover 3 3; sacrifice; turn ally; attack foe; defend")
    assert (game["Foe.wounds"], lost(game, "Foe"), game["doom"]) == (0, 8, 9)


def test_volley_uses_no_load_unless_one_is_spent_for_a_die_of_each_kind():
    game = arena(hero={"loads": 1, "attacks": [{**BOW, "qualities": ["Volley"]}]})
    game("turn hero; attack foe; volley")
    assert (d20s(game), game.refused("volley").code) == (3, "no-volley")
    game("roll 2s; damage 1 1 1 1 1; done; force attack foe")
    assert lost(game, "Foe") == 5


def test_other_missiles_use_a_load():
    game = arena(hero={"loads": 1})
    game("turn hero; attack foe with bow; roll 0s; end-round; turn hero")
    assert game.refused("attack foe with bow").code == "no-loads"


def test_hidden_and_subtle_set_the_difficulty_of_observation():
    game = arena(hero={"attacks": [{**SWORD, "qualities": ["Hidden 3", "Subtle 1"]}]})
    assert "Observation 10/2 at D3" in game("frisk hero by foe; roll 3s; done")
    assert "Observation 10/2 at D2" in game("turn hero; attack foe; notice other; roll 0s; done")


@pytest.mark.parametrize(("damage", "taken"), [("2 2 3 3", (4, 4, 0)), ("2 5 1 3", (4, 4, 4))])
def test_area_hits_all_in_reach_and_one_more_per_effect(damage, taken):
    game = armed("Area", weapon={**BOW, "range": "close"})
    game(f"place ally foe; damage {damage}; done")
    assert (lost(game, "Foe"), lost(game, "Ally"), lost(game, "Other")) == taken


def test_whom_area_catches_can_be_chosen():
    game = armed("Area", weapon={**BOW, "range": "close"})
    game("damage 2 5 1 3; catch ally; done")
    assert (lost(game, "Ally"), lost(game, "Other")) == (4, 0)


def test_fearsome_also_deals_mental_damage():
    game = armed("Fearsome 2", foe={"courage": 1})
    game(TWO_EFFECTS, "done")
    assert (lost(game, "Foe"), lost(game, "Foe", "resolve")) == (4, 3)


@pytest.mark.parametrize("acted", [False, True])
def test_incendiary_burns_body_and_mind_past_armor_for_a_round_per_effect(acted):
    game = arena(hero={"attacks": [{**SWORD, "qualities": ["Incendiary 3"]}]}, foe={"armor": 4, "rolls": "table"})
    game(
        "interrupt foe" if acted else "",
        "turn hero; attack foe; roll 1s",
        TWO_EFFECTS,
        "done",
        "end-round" if acted else "",
    )
    for _ in range(2):
        game("interrupt foe; end; damage 1 1 3; done; end-round")
    assert (lost(game, "Foe"), lost(game, "Foe", "resolve"), game["Foe.conditions"]) == (4, 4, [])


def test_persistent_strikes_as_each_turn_starts():
    game = armed("Persistent 2", foe={"armor": 1, "rolls": "table"})
    game("damage 5 3 3 3; interrupt foe; damage 2 2; end-round")
    assert (lost(game, "Foe"), game["Foe.conditions"]) == (3, [])


def test_the_app_rolls_a_foes_burning_by_itself():
    game = arena()
    assert "Foe burns" in game("condition foe burning 20; interrupt foe; next")
    assert (game["turn"], game["pending"]) == ("Hero", None)
    assert lost(game, "Foe") == lost(game, "Foe", "resolve") > 0


def test_spread_strikes_more_locations_for_half_each():
    game = armed("Spread 1", foe={"armor": 1})
    game("damage 5 6 2 1; done")
    assert lost(game, "Foe") == 4 + 2 + 2


def test_non_lethal_dazes_in_place_of_harm_until_the_targets_turn_ends():
    game = armed("Non-lethal")
    assert "at D2" in game("damage 2 2 2 2; interrupt foe; use lore; roll 0s")
    game("end")
    assert (game["Foe.wounds"], game["Foe.conditions"], lost(game, "Foe")) == (0, [], 8)


def test_blinding_blinds_in_place_of_harm_with_a_shock_at_the_onset():
    game = armed("Blinding", foe={"rolls": "table"})
    game("damage 2 2 2 2; done; damage 2 1 1; done")
    assert (game["Foe.wounds"], game["Foe.conditions"], lost(game, "Foe", "resolve")) == (0, ["blind"], 4)


def test_backlash_hurts_the_attacker_unsoaked():
    game = armed("Backlash 2", hero={"armor": 3})
    game(TWO_EFFECTS, "done")
    assert lost(game, "Hero") == 4


def test_fragile_loses_a_die_per_effect():
    game = armed("Fragile")
    game(TWO_EFFECTS, "done; force attack foe; roll 1s")
    assert "2 dice" in game.refused("damage 1 1 1 1").message


@pytest.mark.parametrize(
    ("condition", "skill", "expected"),
    [("dazed", "lore", 2), ("blind", "melee", 3), ("blind", "lore", 1), ("deaf", "insight", 3), ("deaf", "melee", 1)],
)
def test_conditions_that_raise_difficulty(condition, skill, expected):
    game = arena(hero={"conditions": [condition]})
    game(f"test hero {skill}")
    assert difficulty(game) == expected


def test_hindered_moves_cost_one_grade_more():
    game = arena(hero={"conditions": ["hindered"]})
    game("turn hero")
    assert game.refused("move hall").code == "too-far"
    game("move ally; move yard")
    assert (game["Hero.zone"], game.refused("attack foe with bow").code) == ("Yard", "no-action")


@pytest.mark.parametrize("condition", ["staggered", "poisoned"])
def test_a_standard_action_costs_doom_when_staggered_or_poisoned(condition):
    game = arena(hero={"conditions": [condition]})
    game("turn hero; move yard; use lore")
    assert game["doom"] == 11


@pytest.mark.parametrize(
    ("ending", "still", "then"),
    [
        ("for 2 rounds", "end-round", "end-round"),
        ("until start of ally", "turn hero; end", "turn ally"),
        ("until end of ally", "turn ally", "end"),
        ("until end of other", "remove other; turn hero", "end-round"),
        ("for the scene", "end-round; end-round", "scene"),
        ("2", "scene", "lift hero cursed"),
    ],
)
def test_a_made_up_condition_ends_when_it_should(ending, still, then):
    game = arena()
    game(f"condition hero cursed {ending}", still)
    assert game["Hero.conditions"] == ["cursed"]
    game(then)
    assert game["Hero.conditions"] == []


def test_noticing_is_offered_against_a_subtle_attack():
    game = arena(hero={"attacks": [{**SWORD, "qualities": ["Subtle 1"]}]})
    game("turn hero; attack foe")
    assert "notice" in game.choices
