"""An action that Ready or a reaction interrupts is checked again before it goes on."""

import pytest

from tests.systems.conan.arena import BOW, SWORD, arena, d20s, difficulty

NET = {**SWORD, "qualities": ["Grappling"]}
CLUB = {**SWORD, "qualities": ["Knockdown"]}
FRAIL = {"tier": "minion", "vigor": 2}
WAITS = "turn hero; ready when it moves; interrupt foe"
EFFECT = "roll 1s; damage 5 3 3 3; done"


@pytest.mark.parametrize(
    ("hero", "interruption", "why"),
    [
        ({}, "readied hero sprint hall; continue", "the target is out of reach"),
        ({}, "readied hero attack foe; roll 3s; damage 3 3 3 3; spend disarm; done", "no longer in hand"),
        ({"attacks": [NET]}, f"readied hero attack foe; {EFFECT}", "the Grappled"),
    ],
)
def test_an_attack_lapses_if_it_could_not_now_be_declared(hero, interruption, why):
    game = arena(hero=hero)
    game(WAITS, "attack hero")
    said = game(interruption)
    assert "Foe never finishes it" in said
    assert why in said
    assert (game["pending"], game.refused("attack ally").code) == (None, "no-action")


def test_an_attack_lapses_at_once_if_nobody_can_hold_up_the_one_who_runs():
    game = arena(foe={"tier": "minion"})
    game(WAITS, "attack hero; readied hero move yard")
    assert (game["Hero.zone"], game["pending"]) == ("Yard", None)


@pytest.mark.parametrize("action", ["attack foe", "exploit foe"])
def test_an_action_lapses_if_its_target_is_felled_first(action):
    game = arena(foe=FRAIL)
    game("turn ally; ready when Hero strikes; turn hero", action)
    assert "the target is out of the fight" in game("readied ally attack foe; roll 1s; damage 2 3 3 3; done")
    assert game["pending"] is None


def test_an_attack_goes_on_after_an_interruption_that_changes_nothing():
    game = arena()
    game(WAITS, "attack hero; readied hero attack foe; roll 0s; done")
    assert "Foe hits Hero" in game("roll 1s; done")


def test_a_shot_is_taken_at_the_range_to_which_its_target_has_run():
    game = arena(hero={"zone": "Yard"}, foe={"attacks": [BOW]})
    game(WAITS, "attack hero")
    assert difficulty(game) == 1
    game("readied hero sprint roof")
    assert difficulty(game) == 1 + 2


def test_a_target_knocked_down_meanwhile_has_no_guard_against_the_attack():
    game = arena(ally={"attacks": [CLUB]}, foe={"attacks": [{**SWORD, "reach": 3}]})
    game("turn ally; ready when Hero strikes; turn hero; attack foe")
    assert (difficulty(game), d20s(game)) == (2, 2)
    game("readied ally attack foe; roll 2s; damage 5 3 3 3; done")
    assert (difficulty(game), d20s(game)) == (1, 3)


def test_members_of_a_mob_felled_meanwhile_lend_no_dice():
    game = arena(foe={**FRAIL, "mob": 4})
    game(WAITS, "attack hero; readied hero attack foe; roll 1s; damage 2 2 3 3; done")
    assert "1d20 + 1d20 helping" in game.question.lines[0]


def test_a_forced_attack_does_not_lapse_for_what_was_overruled():
    game = arena(hero={"zone": "Hall"})
    game(WAITS, "force attack hero; readied hero use lore; roll 0s; done")
    assert "Foe hits Hero" in game("roll 1s; done")


def test_a_ruling_alone_does_not_end_an_attack():
    game = arena()
    assert "Hero hits Foe" in game("turn hero; attack foe; place foe hall; roll 1s; done")


def test_cancelling_the_interruption_lets_the_attack_go_on():
    game = arena()
    game(WAITS, "attack hero; readied hero sprint hall; cancel")
    assert "Foe hits Hero" in game("roll 1s; done")


def test_treat_lapses_if_the_patient_leaves():
    game = arena()
    game("place ally hero; turn ally; ready when tended; turn hero; treat ally")
    assert "the target is out of reach" in game("readied ally move yard")
    assert game["pending"] is None


def test_treat_is_harder_for_a_wound_dealt_meanwhile():
    game = arena()
    game("set ally wounds 1; place ally hero; interrupt foe; ready when tended; turn hero; treat ally")
    game("readied foe attack ally; roll 1s; damage 2 2 1 3; done")
    assert difficulty(game) == 2


def test_one_grappled_on_bad_ground_gets_no_further():
    game = arena(foe={"attacks": [NET]}, zones={"Yard": {"hindrance": "mud"}})
    game("interrupt foe; ready when he runs; turn hero; move yard", f"readied foe attack hero; {EFFECT}")
    assert (game["Hero.zone"], game["pending"]) == ("Gate", None)


def test_a_sprint_lapses_for_one_hindered_on_the_way_out():
    game = arena()
    game("place hero foe; turn hero; sprint hall; condition hero hindered; continue")
    assert game["Hero.zone"] == "Gate"


def test_regain_guard_lapses_for_one_knocked_down():
    game = arena(foe={"attacks": [CLUB]})
    game("place hero foe; condition hero guard-broken; interrupt foe; ready when he rallies; turn hero; regain-guard")
    assert "never finishes it" in game(f"readied foe attack hero; {EFFECT}")


def test_a_trial_lapses_if_it_is_over_before_its_dice():
    game = arena(trials=[{"name": "Winch", "rating": "1-D1", "skills": ["craft"]}])
    game("place hero foe; turn hero; trial winch; retaliate")
    assert "it is over already" in game("trial-fail winch; roll 0s; done")
    assert game["pending"] is None
