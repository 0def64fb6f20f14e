"""The keys that say when an ability holds and what it costs, with typed dice."""

import pytest

from encounter_tui.systems.conan.sheet.modifiers import STATES
from tests.systems.conan.abilities.bearers import (
    FOES_TURN,
    HIT,
    MIRE,
    PARRIED,
    at_sea,
    damage_dice,
    having,
    knack,
    offered,
)
from tests.systems.conan.abilities.marks import keys
from tests.systems.conan.arena import arena, d20s, difficulty, lost


@keys("skills", "except")
@pytest.mark.parametrize(
    ("given", "skill", "dice"),
    [
        ({"skills": ["lore", "craft"]}, "craft", 3),
        ({"skills": ["lore", "craft"]}, "melee", 2),
        ({"skills": "senses"}, "thievery", 3),
        ({"skills": "senses"}, "stealth", 2),
        ({"except": "combat"}, "warfare", 2),
        ({"except": "combat"}, "lore", 3),
    ],
)
def test_skills_and_fields(given, skill, dice):
    game = knack(dice=1, **given)
    game(f"test hero {skill}")
    assert d20s(game) == dice


@keys("against")
@pytest.mark.parametrize(
    ("word", "foe"),
    [
        ("no-guard", {"conditions": ["prone"]}),
        ("mob", {"tier": "minion", "mob": 3}),
        ("toughened", {"tier": "toughened"}),
        ("undead", {"tags": ["Undead"]}),
        ("dazed", {"conditions": ["dazed"]}),
        ("wounded", {"now": {"wounds": 1}}),
        (["dazed", "deaf"], {"conditions": ["deaf"]}),
        ("not nemesis", {"tier": "minion"}),
    ],
)
def test_against(word, foe):
    game = knack(on="melee", against=word, damage_dice=2, scene={"foe": foe})
    game(HIT)
    assert damage_dice(game) == 6
    game("cancel; attack other; roll 1s")
    assert damage_dice(game) == 4


def test_against_an_object():
    door = {"name": "Door", "structure": 9, "breaks": 2}
    game = knack(on="melee", against="object", damage_dice=2, scene={"objects": [door]})
    game("turn hero; attack door; roll 1s")
    assert damage_dice(game) == 6


def test_against_in_a_struggle_is_the_other_leader():
    game = knack(against="nemesis", dice=1)
    game("test hero lore")
    assert d20s(game) == 2
    game("oppose foe lore")
    assert d20s(game) == 3


BECOMING = {
    "wounded": "hurt hero 5",
    "no-guard": "condition hero prone",
    "dazed": "condition hero dazed",
    "moved": "turn hero; move yard; roll 1s; done",
    "bad-ground": "turn hero; move yard; roll 1s; done",
}
STATIONS = ("commander", "helmsman", "lookout", "piper", "marines")


def test_every_state_has_a_test():
    assert set(STATES) <= {*BECOMING, *STATIONS, "aboard", "defending", "mob", "object"}


@keys("while")
@pytest.mark.parametrize("word", BECOMING)
def test_while(word):
    game = knack(while_=word, skills="lore", dice=1, scene=MIRE)
    game("test hero lore")
    assert d20s(game) == 2
    game("cancel", BECOMING[word], "test hero lore")
    assert d20s(game) == 3


def test_while_defending():
    game = knack(while_="defending", dice=1)
    game("test hero parry")
    assert d20s(game) == 2
    game("cancel", FOES_TURN, "attack hero; defend")
    assert d20s(game, 1) == 3


@pytest.mark.parametrize("word", [*STATIONS, "aboard"])
@pytest.mark.parametrize("role", ["helmsman", "piper"])
def test_while_at_a_station(word, role):
    game = at_sea(role, {"name": "Knack", "while": word, "dice": 1})
    game("test hero lore")
    assert d20s(game) == 2 + (word in (role, "aboard"))


@keys("with")
@pytest.mark.parametrize(
    ("word", "fitting"),
    [
        ("melee", {"sword", "unarmed"}),
        ("ranged", {"bow"}),
        ("threaten", {"glare"}),
        ("mental", {"glare"}),
        ("physical", {"sword", "bow", "unarmed"}),
        ("unarmed", {"unarmed"}),
        ("Stun", {"unarmed", "glare"}),
        ("Sword", {"sword"}),
        (["melee", "not Improvised"], {"sword"}),
    ],
)
def test_with(word, fitting):
    game = knack(on="attack", with_=word, dice=1)
    game("turn hero")
    for weapon in ("sword", "bow", "unarmed", "glare"):
        game(f"attack foe with {weapon}")
        assert d20s(game) == 2 + (weapon in fitting), weapon
        game("cancel")


@keys("if", "optional")
@pytest.mark.parametrize("given", [{"if": "climbing"}, {"optional": True}])
def test_what_is_to_be_judged_or_chosen_waits_to_be_taken(given):
    game = knack(difficulty=-1, **given)
    game("test hero athletics D2")
    assert (difficulty(game), offered(game)) == (2, True)
    game("ability knack")
    assert (difficulty(game), offered(game), game.refused("ability knack").code) == (1, False, "used-up")


@keys("cost")
@pytest.mark.parametrize(
    ("cost", "after"),
    [
        ("2 momentum", "momentum=1"),
        ("2 doom", "doom=12"),
        ("1 fortune", "Hero.fortune=2"),
        ("6 resolve", "Hero.resolve=14, Hero.trauma=0"),
        ("6 vigor", "Hero.vigor=14, Hero.wounds=0"),
        (["1 momentum", "1 doom"], "momentum=2, doom=11"),
    ],
)
def test_a_cost_is_paid_and_cancel_refunds_it(cost, after):
    game = knack(cost=cost, dice=1, hero={"armor": 3, "courage": 3}, scene={"momentum": 3})
    before = game.state["combatants"], game["momentum"], game["doom"]
    assert "Hero uses Knack" in game("test hero lore; ability knack")
    game.expect(after)
    assert d20s(game) == 3
    game("cancel")
    assert (game.state["combatants"], game["momentum"], game["doom"]) == before


@pytest.mark.parametrize("cost", ["1 momentum", "4 fortune", "21 resolve", "21 vigor", "2 loads", "minor", "standard"])
def test_what_cannot_be_paid_for_is_not_offered(cost):
    game = knack(cost=cost, dice=1, hero={"loads": 1})
    game("test hero lore")
    assert not offered(game)
    assert game.refused("ability knack").forceable


def test_loads_run_out():
    game = knack(cost="2 loads", dice=1, hero={"loads": 3})
    game("test hero lore; ability knack; roll 0s; done; test hero lore")
    assert game.refused("ability knack").code == "no-loads"


@pytest.mark.parametrize(("cost", "barred"), [("minor", "attack foe; roll 0s; move yard"), ("standard", "attack foe")])
def test_a_cost_in_actions(cost, barred):
    game = knack(on="turn", cost=cost, doom=1)
    *first, last = barred.split("; ")
    game("turn hero; ability knack", *first)
    assert (game["doom"], game.refused(last).code) == (11, "no-action")


def test_momentum_comes_from_the_test_before_the_pool():
    game = knack(on="melee", cost="2 momentum", damage=1, scene={"momentum": 3})
    game("turn hero; attack foe; roll 2s; damage 1 3 3 3; ability knack; done")
    assert (game["momentum"], lost(game, "Foe")) == (2, 2)


@pytest.mark.parametrize(("cost", "doom"), [("2 momentum", 8), ("2 doom", 8), ("1 fortune", 7)])
def test_a_foe_pays_from_doom(cost, doom):
    game = arena(foe=having({"name": "Knack", "cost": cost, "dice": 1}), momentum=3)
    game("test foe lore; ability knack")
    assert (game["doom"], game["momentum"], d20s(game)) == (doom, 3, 3)


@keys("uses")
@pytest.mark.parametrize(("uses", "fresh_from"), [("round", 1), ("scene", 2), ("day", 3)])
def test_uses(uses, fresh_from):
    game = knack(uses=uses, dice=1)
    game("test hero lore; ability knack; roll 0s; done")
    for at, passing in enumerate(("", "turn hero; end-round", "scene", "day")):
        game(passing, "test hero lore")
        assert offered(game) == (at >= fresh_from), passing
        game("cancel")


def test_cancel_gives_a_use_back():
    game = knack(uses="day", dice=1)
    game("test hero lore; ability knack; cancel; test hero lore; ability knack")
    assert d20s(game) == 3


@keys("repeatable")
@pytest.mark.parametrize(("repeatable", "times"), [(False, 1), (2, 2), (True, 4)])
def test_repeatable(repeatable, times):
    game = knack(on="melee", cost="1 momentum", damage=1, repeatable=repeatable, scene={"momentum": 4})
    game(HIT, "damage 3 3 3 3", *["ability knack"] * times)
    assert not offered(game)
    game("done")
    assert (lost(game, "Foe"), game["momentum"]) == (times, 4 - times)


@keys("allies")
@pytest.mark.parametrize(
    ("allies", "zone", "dice"),
    [("close", "Gate", 3), ("close", "Yard", 2), ("medium", "Yard", 3), ("long", "Roof", 2), ("extreme", "Roof", 3)],
)
def test_allies_within_range_are_served_and_not_the_bearer_or_a_foe(allies, zone, dice):
    game = knack(allies=allies, dice=1, scene={"ally": {"zone": zone}})
    for who, expected in (("ally", dice), ("hero", 2), ("foe", 2)):
        game(f"test {who} lore")
        assert d20s(game) == expected, who
        game("cancel")


def test_one_who_is_out_serves_no_ally():
    game = knack(allies="close", dice=1, hero={"now": {"wounds": 4}})
    game("test ally lore")
    assert d20s(game) == 2


def test_the_bearer_pays_for_an_ally():
    game = knack(allies="close", dice=1, cost="1 fortune")
    game("test ally lore; ability knack")
    assert (d20s(game), game["Hero.fortune"], game["Ally.fortune"]) == (3, 2, 3)


def test_an_action_for_allies_serves_each():
    game = knack(on="turn", allies="close", recover_resolve=2)
    game("hurt hero 3 mental; hurt ally 3 mental; hurt foe 3 mental; turn hero; ability knack")
    assert [lost(game, who, "resolve") for who in ("Hero", "Ally", "Foe")] == [3, 1, 3]


@keys("ranked", "rank")
def test_figures_grow_with_the_rank():
    game = knack(on="melee", ranked=True, rank=3, damage=1, qualities="Vicious 1", do="doom +{rank}")
    game(HIT, "damage 5 3 3 3; done")
    assert (lost(game, "Foe"), game["doom"]) == (1 + 3 + 3, 13)


def test_a_cost_does_not_grow_with_the_rank():
    game = knack(ranked=True, rank=2, dice=1, cost="1 doom")
    game("test hero lore; ability knack")
    assert (d20s(game), game["doom"]) == (4, 11)


@keys("per_focus")
@pytest.mark.parametrize(("rating", "taken"), [("10/3", 1), ("10/0", 4)])
def test_per_focus(rating, taken):
    game = knack(armor=1, per_focus="lore", hero={"skills": {"lore": rating}})
    game("hurt hero 4")
    assert lost(game, "Hero") == taken


@keys("parts")
def test_each_part_has_its_own_moment():
    game = knack(parts=[{"skills": "lore", "dice": 1}, {"on": "hit", "armor": 2}])
    game("hurt hero 3; test hero lore")
    assert (lost(game, "Hero"), d20s(game)) == (1, 3)


@keys("either")
@pytest.mark.parametrize("either", [False, True])
def test_either_allows_one_part(either):
    parts = [{"name": "more", "dice": 1}, {"name": "easier", "difficulty": -1}]
    game = knack(skills="lore", cost="1 doom", either=either, parts=parts)
    game("test hero lore; ability knack easier")
    assert (difficulty(game), d20s(game), game["doom"], offered(game, "more")) == (0, 2, 11, not either)


@keys("from")
def test_from_builds_on_a_known_ability():
    game = knack(from_="Riposte", cost="3 doom")
    game(PARRIED, "ability knack")
    assert (game["doom"], game.question.title) == (14, "Hero attacks Foe with Sword")
