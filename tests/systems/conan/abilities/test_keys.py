"""Each key of an ability, and each moment, with typed dice."""

from collections import defaultdict

import pytest

from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import MOMENTS, STATES
from tests.systems.conan.abilities.bearers import (
    CURSE,
    FOES_TURN,
    HIT,
    PARRIED,
    SHOT,
    STRUCK,
    at_sea,
    damage_dice,
    having,
    hero_with,
    knack,
    offered,
    shown,
)
from tests.systems.conan.arena import SWORD, arena, d20s, difficulty, lost

TESTED = defaultdict(list)
MIRE = {"zones": {"Yard": {"hindrance": {"skill": "athletics", "difficulty": 1}}}}


def keys(*names):
    def mark(test):
        for name in names:
            TESTED[name].append(test)
        return test

    return mark


def test_every_key_has_a_test():
    assert set(TESTED) == set(Ability.__struct_encode_fields__)


# When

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


# On a test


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
