"""Each moment of an ability, with typed dice."""

import pytest

from encounter_tui.systems.conan.sheet.modifiers import MOMENTS
from tests.systems.conan.abilities.bearers import (
    CURSE,
    FOES_TURN,
    HIT,
    MIRE,
    PARRIED,
    STRUCK,
    having,
    knack,
    offered,
    shown,
)
from tests.systems.conan.abilities.marks import keys
from tests.systems.conan.arena import arena, d20s, difficulty, lost

ROLLS = {
    "test": ("test hero lore", None),
    "attack": ("turn hero; threaten foe", "test hero melee"),
    "melee": ("turn hero; attack foe", "turn hero; attack foe with bow"),
    "ranged": ("turn hero; throw sword at foe", "turn hero; attack foe"),
    "threaten": ("turn hero; threaten foe", "test hero persuade"),
    "defend": (f"{FOES_TURN}; attack hero; defend", "test hero parry"),
    "retaliate": (f"{HIT}; damage 3 3 3 3; done; {FOES_TURN}; use lore; retaliate hero", "turn hero; attack foe"),
    "recover": ("hurt hero 1; turn hero; recover vigor", "test hero resistance"),
    "treat": ("hurt ally 1; turn hero; move ally; treat ally vigor", "test hero healing"),
    "treat-harm": ("hurt ally 5; treat-harm ally by hero", "test hero healing"),
    "terrain": ("turn hero; move yard", "test hero athletics"),
    "surprised": ("surprise foe hero", "surprise hero foe"),
}
OTHER_MOMENTS = ("assist", "attacked", "hit", "parried", "turn", "turn-start", "enter", "fatigued", "sheet")
SORCERY = ("cast", "resist")


def test_every_moment_has_a_test():
    assert {*ROLLS, *OTHER_MOMENTS, *SORCERY} == set(MOMENTS)


@keys("on", "name")
@pytest.mark.parametrize("moment", ROLLS)
def test_a_moment_is_its_own_roll_and_no_other(moment):
    for script, dice in zip(ROLLS[moment], (3, 2), strict=True):
        if script:
            game = knack(on=moment, dice=1, scene=MIRE)
            game(script)
            side = next(at for at, line in enumerate(game.question.lines) if line.startswith("Hero:"))
            assert (d20s(game, side), "Knack" in shown(game)) == (dice, dice == 3)


@pytest.mark.parametrize(("moment", "dice"), [("cast", (3, 2)), ("resist", (2, 3))])
def test_the_moments_of_a_spell(moment, dice):
    caster = having({"name": "Knack", "on": moment, "dice": 1}, spells=[CURSE])
    game = arena(hero=caster, foe=caster)
    game("turn hero; cast curse on foe")
    assert (d20s(game), d20s(game, 1)) == dice


def test_with_a_spell():
    game = knack(on="hit", with_="spell", soak=2, scene={"foe": {"spells": [CURSE]}})
    game(FOES_TURN, "cast curse on hero; roll 1s vs 0s; damage 2 1; done; hurt hero 1")
    assert lost(game, "Hero") == 1 + 1


def test_protecting_is_a_moment_to_defend():
    game = knack(on="defend", dice=1)
    game(f"turn hero; move ally; {FOES_TURN}; attack ally; protect hero")
    assert (difficulty(game, 1), d20s(game, 1)) == (2, 3)


@pytest.mark.parametrize(("more", "taking"), [({}, ""), ({"cost": "1 doom"}, "ability knack")])
def test_assist_is_a_helpers_roll(more, taking):
    game = knack(on="assist", dice=1, **more)
    game("test ally lore; assist hero", taking, "roll 5 15 + 5 5; done")
    assert game["momentum"] == 2
    game("test hero lore")
    assert (d20s(game), offered(game)) == (2, False)


def test_attacked_changes_the_attackers_test():
    game = knack(on="attacked", difficulty=1)
    game(f"{FOES_TURN}; attack hero")
    assert difficulty(game) == 2
    game("cancel; attack ally")
    assert difficulty(game) == 1


def test_attacked_may_be_paid_for_before_the_dice_and_not_after():
    game = knack(on="attacked", difficulty=1, cost="1 doom")
    game(f"{FOES_TURN}; attack hero; ability knack")
    assert (difficulty(game), game["doom"]) == (2, 11)
    game("cancel; attack hero; roll 5 15")
    assert game.refused("ability knack").code == "not-now"


def test_hit_is_a_blow_about_to_land():
    game = knack(on="hit", damage=-2, do="hurt {target} 1")
    game(STRUCK, "damage 2 2 2 3; done")
    assert (lost(game, "Hero"), lost(game, "Foe")) == (4, 1)
    game("end-round", FOES_TURN, "attack hero; roll 0s; done")
    assert lost(game, "Foe") == 1


@pytest.mark.parametrize(
    ("script", "fatigue"),
    [
        (PARRIED, 3),
        (f"{FOES_TURN}; attack hero; defend; roll 1 1 vs 5 15; damage 3 3 3 3; done", 0),
        (f"{FOES_TURN}; attack hero with bow; defend; roll 15 15 vs 5 15; done", 0),
        (f"turn hero; move ally; {FOES_TURN}; attack ally; protect hero; roll 15 15 vs 5 5; done", 0),
    ],
)
def test_parried_is_a_defend_won_with_parry(script, fatigue):
    game = knack(on="parried", fatigue=3)
    game(script)
    assert game["Hero.fatigue"] == fatigue


def test_turn_is_a_free_action_once_in_the_bearers_turn():
    game = knack(on="turn", do="momentum +2")
    game("turn ally")
    assert (offered(game), game.refused("ability knack").code) == (False, "not-now")
    game("turn hero")
    assert (offered(game), game["momentum"]) == (True, 0)
    game("ability knack")
    assert (game["momentum"], game.refused("ability knack").code) == (2, "no-action")


def test_turn_start_acts_by_itself():
    game = knack(on="turn-start", doom=2)
    game("turn ally")
    assert game["doom"] == 10
    assert "Knack" in game("turn hero")
    assert game["doom"] == 12


@pytest.mark.parametrize("passing", ["end", "move yard"])
def test_turn_start_with_a_cost_is_on_offer_until_the_bearer_acts(passing):
    game = knack(on="turn-start", cost="1 doom", recover_vigor=3)
    game("hurt hero 4; turn hero; ability knack")
    assert (lost(game, "Hero"), game["doom"], offered(game)) == (1, 11, False)
    game("end-round; turn hero")
    assert offered(game)
    game(passing)
    assert not offered(game)


def test_enter_comes_once_and_for_the_hidden_when_they_are_revealed():
    dread = {"name": "Knack", "on": "enter", "doom": 2}
    game = arena(foe=having(dread), other=having(dread, hidden=True))
    assert game["doom"] == 12
    game("reveal other")
    assert game["doom"] == 14
    game("hide other; reveal other")
    assert game["doom"] == 14


def test_fatigued_follows_fatigue_and_not_despair():
    game = knack(on="fatigued", doom=1)
    game("hurt hero 1 despair; hurt hero 2 fatigue")
    assert game["doom"] == 11


def test_sheet_is_only_on_the_sheet():
    game = knack(on="sheet", text="Tall.")
    game("test hero lore")
    assert "Tall" not in shown(game)
    assert ("Knack", "Tall.") in [line for section in game.table.sheet(game["Hero.id"]) for line in section.lines]
