import pytest

from tests.systems.conan.arena import BOW, SWORD, arena, difficulty, lost

DIRK = {"name": "Dirk", "reach": 1, "damage": 3, "qualities": ["Parrying"]}
SHIELD = {"name": "Shield", "reach": 1, "damage": 2, "qualities": ["Shield 2"]}


def costs(game, weapon="sword"):
    paid = []
    for _ in range(3):
        before = game["doom"]
        game(f"force attack hero with {weapon}; defend; roll 0s vs 0s; done")
        paid.append(game["doom"] - before)
    return paid


@pytest.mark.parametrize(
    ("held", "weapon", "paid"),
    [
        ([SWORD], "sword", [1, 2, 3]),
        ([DIRK], "sword", [0, 1, 2]),
        ([DIRK, SHIELD], "sword", [0, 1, 2]),
        ([DIRK], "bow", [1, 2, 3]),
        ([SHIELD], "bow", [0, 1, 2]),
    ],
)
def test_reactions_cost_one_two_three_and_one_less_when_parrying(held, weapon, paid):
    game = arena(hero={"attacks": held})
    for _ in range(2):
        game("interrupt foe")
        assert costs(game, weapon) == paid
        game("end-round")


@pytest.mark.parametrize(
    ("weapon", "skills"),
    [("sword", ("Melee", "Parry")), ("bow", ("Ranged Weapons", "Acrobatics")), ("glare", ("Persuade", "Discipline"))],
)
def test_each_kind_of_attack_has_its_skill_and_its_defence(weapon, skills):
    game = arena()
    game(f"turn hero; attack foe with {weapon}; defend")
    assert [line.split(": ")[1].split(" 10/2")[0] for line in game.question.lines] == list(skills)


@pytest.mark.parametrize("foe", [{"tier": "minion"}, {"tier": "minion", "mob": 2}, {"followers": {"count": 1}}])
def test_minions_mobs_and_squads_cannot_react(foe):
    game = arena(foe=foe)
    game("turn hero; attack foe")
    assert "defend" not in game.choices
    assert game.refused("defend").forceable


def test_a_reaction_is_offered_with_its_cost():
    game = arena()
    game("place other foe; set foe reactions 1; turn hero; attack foe")
    offered = {choice.line: choice.detail for choice in game.question.choices}
    assert (offered["defend"], offered["protect Other"]) == ("2 Doom", "1 Doom")


def protected():
    game = arena()
    game("place ally hero; interrupt foe; attack hero; protect ally")
    return game


def test_a_protector_who_passes_d2_becomes_the_target():
    game = protected()
    assert (difficulty(game, 1), game["doom"]) == (2, 10)
    game("roll 2s vs 2s; damage 2 2 3 3; done")
    assert (lost(game, "Hero"), lost(game, "Ally")) == (0, 4)


def test_the_protectors_roll_is_their_side_of_the_struggle():
    game = protected()
    game("roll 2s vs 4s; done")
    assert (lost(game, "Ally"), game["momentum"]) == (0, 1)


def test_if_the_protector_fails_the_attack_goes_on_and_the_ally_may_defend():
    game = protected()
    game("roll 1s for ally; defend; roll 1s vs 0s; damage 2 2 3 3; done")
    assert (lost(game, "Hero"), lost(game, "Ally"), game["doom"]) == (4, 0, 11)


def test_protect_needs_reach():
    game = arena()
    game("interrupt foe; attack hero")
    assert game.refused("protect ally").code == "out-of-reach"


def test_retaliate_resolves_before_the_move_that_provoked_it():
    game = arena()
    game("place hero foe; turn hero; move yard")
    assert (game["Hero.zone"], game.choices[0]) == ("Gate", "retaliate Foe")
    game("retaliate; roll 1s; damage 2 1 3 3; done; done")
    assert (game["Hero.zone"], game["Hero.reach"], lost(game, "Hero"), game["doom"]) == ("Yard", [], 3, 9)


def test_retaliate_is_never_automatic():
    game = arena()
    game("place hero foe; turn hero; move yard; next")
    assert (game["Hero.zone"], lost(game, "Hero"), game["doom"]) == ("Yard", 0, 10)


def test_one_felled_by_retaliate_goes_nowhere():
    game = arena(hero={"now": {"wounds": 3}})
    game("place hero foe; turn hero; move yard; retaliate foe; roll 1s; damage 2 2 2 2; next")
    assert (game["Hero.zone"], game["Hero.out"], game["turn"]) == ("Gate", True, "Ally")


def test_a_test_in_reach_provokes_and_the_wound_then_counts():
    game = arena()
    game("place hero foe; turn hero; use athletics; retaliate foe; roll 1s; damage 2 2 2 2; done")
    assert difficulty(game) == 2


def test_an_attack_does_not_provoke():
    game = arena(hero={"attacks": [BOW]})
    game("place hero foe; turn hero; attack other")
    assert game.refused("retaliate foe").code == "no-opening"


def test_a_players_roll_waits_for_the_foes_reaction():
    game = arena()
    player = game.seat("ana", "Hero")
    player("turn hero; attack foe; roll 2s")
    assert player.refused("damage 2 2 2 2").code == "not-yours"
    game("defend; roll 0s")
    player("damage 2 2 2 2; done")
    assert lost(game, "Foe") == 8


def test_both_sides_may_be_typed_after_the_vs_that_the_dialogue_gives():
    game = arena()
    game("turn hero; attack foe; defend")
    assert "two sides" in game.refused("roll 1 2 vs 3 4 vs 5 6").message
    game("roll vs 15 16 vs 1 2")
    assert [effort.leader.faces for effort in game.table.state.frame.efforts] == [(15, 16), (1, 2)]


def test_a_riposte_is_not_still_on_offer_after_a_rest():
    game = arena(hero={"abilities": ["Riposte"]})
    game("interrupt foe; attack hero; defend; roll 0s vs 1s; done")
    assert any("Riposte" in choice.label for choice in game.table.guide().offers())
    game("rest-until day")
    assert not any("Riposte" in choice.label for choice in game.table.guide().offers())
