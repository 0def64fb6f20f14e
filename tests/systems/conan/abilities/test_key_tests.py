"""The keys that bear on a test, with typed dice."""

import pytest

from tests.systems.conan.abilities.bearers import (
    FOES_TURN,
    knack,
    offered,
    shown,
)
from tests.systems.conan.abilities.marks import keys
from tests.systems.conan.arena import SWORD, d20s, difficulty, lost


@keys("difficulty", "at_least")
@pytest.mark.parametrize(
    ("given", "base", "after"),
    [({}, 3, 1), ({}, 1, 0), ({"at_least": 1}, 2, 1), ({"at_least": 1}, 0, 0), ({"at_least": 1}, 4, 2)],
)
def test_difficulty(given, base, after):
    game = knack(difficulty=-2, **given)
    game(f"test hero lore D{base}")
    assert difficulty(game) == after
    game("roll 1 1; done")
    assert game["momentum"] == 4 - after


@keys("range_penalty")
@pytest.mark.parametrize(("zone", "after"), [("Yard", 1), ("Hall", 1), ("Roof", 2)])
def test_range_penalty_takes_off_only_what_is_there(zone, after):
    game = knack(on="ranged", range_penalty=-1, scene={"foe": {"zone": zone}})
    game("turn hero; attack foe with bow")
    assert difficulty(game) == after


@keys("reach")
@pytest.mark.parametrize(
    ("reach", "conditions", "expected"),
    [(1, [], (1, 2)), (-1, [], (3, 2)), (-5, ["prone"], (1, 4)), (1, ["prone"], (1, 2))],
)
def test_reach(reach, conditions, expected):
    pike = {"attacks": [{**SWORD, "reach": 3}], "conditions": conditions}
    game = knack(on="melee", reach=reach, scene={"foe": pike})
    game("turn hero; attack foe")
    assert (difficulty(game), d20s(game)) == expected


@keys("dice")
def test_dice_are_inside_the_cap():
    game = knack(dice=2)
    game("test hero lore; buy 1 doom")
    assert (d20s(game), game.refused("buy 1 doom").code) == (5, "dice-cap")
    game("roll 5 5 5 5 5; done")
    assert game["momentum"] == 4


def test_dice_that_the_cap_would_waste_are_not_sold():
    game = knack(dice=1, cost="1 doom")
    game("test hero lore; buy 3 doom")
    assert (offered(game), game.refused("ability knack").code) == (False, "dice-cap")


@keys("bought_dice")
def test_bought_dice_are_inside_the_cap_and_not_for_fortune():
    game = knack(bought_dice=2)
    game("test hero lore; buy 1 doom")
    assert (d20s(game), game["doom"]) == (4, 11)
    game("buy 1 doom")
    assert (d20s(game), game["doom"]) == (5, 12)
    game("cancel; test hero lore; buy 1 fortune")
    assert d20s(game) == 2


@keys("successes")
@pytest.mark.parametrize(("faces", "momentum"), [("5 15", 2), ("15 15", 0)])
def test_successes_need_the_dice_to_score(faces, momentum):
    game = knack(successes=2)
    game(f"test hero lore; roll {faces}; done")
    assert game["momentum"] == momentum


@keys("momentum")
def test_bonus_momentum_is_spent_first_and_never_banked():
    game = knack(momentum=2)
    game("turn hero; attack foe; roll 5 5; damage 3 3 3 3; spend bonus-damage; done")
    assert (lost(game, "Foe"), game["momentum"]) == (1, 1)
    game("test hero lore; roll 15 15")
    assert "Momentum" not in shown(game)


def test_bonus_momentum_counts_in_a_struggle():
    game = knack(momentum=2)
    assert "Hero wins" in game("test foe lore; oppose hero lore; roll 5 5 vs 5 15; done")


@keys("reroll")
def test_a_reroll_is_of_so_many_dice_and_the_new_faces_stand():
    game = knack(reroll=2)
    game("test hero lore; buy 1 doom; roll 1 15 16")
    assert game.refused("ability knack 1 15 16 to 1 1 1").code == "too-many"
    assert game.refused("ability knack 7 to 1").code == "bad-face"
    assert "1 Complication" in game("ability knack 1 15 to 20 5")
    assert "passes" in game("done")
    assert game["momentum"] == 0


def test_a_reroll_of_the_failed_dice():
    game = knack(reroll="failed")
    game("test hero lore; buy 1 doom; roll 5 15 20")
    assert game.refused("ability knack 5 to 1").code == "bad-face"
    assert "Complication" not in game("ability knack to 1 1; done")
    assert game["momentum"] == 4


@keys("together")
@pytest.mark.parametrize(("together", "new", "momentum"), [(False, "5", 1), (True, "5 5", 2)])
def test_together_takes_in_the_helpers(together, new, momentum):
    game = knack(reroll="failed", together=together)
    game(f"test hero lore; assist ally; roll 5 15 + 16; ability knack to {new}; done")
    assert game["momentum"] == momentum


def test_a_helper_rerolls_their_own_die():
    game = knack(reroll=1)
    game("test ally lore; assist hero; roll 5 15 + 16")
    assert game.refused("ability knack 15 to 1").code == "bad-face"
    game("ability knack 16 to 1; done")
    assert game["momentum"] == 2


@keys("instead")
def test_instead_uses_the_other_skill_and_its_harms():
    game = knack(
        skills="melee", instead="lore", hero={"skills": {"melee": "8/0", "lore": "15/5"}, "now": {"wounds": 1}}
    )
    game("test hero melee; ability knack; roll 5 15; done")
    assert game["momentum"] == 2
    game("test hero melee; roll 5 15")
    assert game.refused("ability knack").code == "not-now"


@keys("both_stresses")
def test_both_stresses():
    game = knack(on="treat", both_stresses=True)
    game("hurt ally 4; hurt ally 4 mental; turn hero; move ally; treat ally vigor; roll 1s; done")
    assert (lost(game, "Ally"), lost(game, "Ally", "resolve")) == (1, 1)


@keys("reaction_cost")
def test_a_cheaper_reaction_stacks_with_parrying_stops_at_0_and_still_counts():
    game = knack(reaction_cost=-1, hero={"attacks": [{**SWORD, "qualities": ["Parrying"]}]})
    game(FOES_TURN)
    for doom in (10, 10, 11):
        game("force attack hero; defend; roll 0s vs 0s; done")
        assert game["doom"] == doom


def test_a_cheaper_reaction_that_is_taken_late_is_refunded():
    game = knack(on="defend", reaction_cost=-1, if_="ready for it")
    game(FOES_TURN, "attack hero; defend; ability knack")
    assert game["doom"] == 10
