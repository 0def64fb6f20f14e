"""A group's test. Every skill in the arena is 10/2, so a 1 is two successes, a 5 one and a 15 none."""

import pytest

from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.systems.conan import SYSTEM
from encounter_tui.systems.conan.tactics.fight import Fight, staged
from tests.playing import problems_in
from tests.systems.conan.arena import arena, arena_text, lost

TABLE = {"rolls": "table"}
HOWL = {"powers": [{"name": "Howl", "cost": 2, "do": ["test heroes discipline D2 or 3cd mental and dazed"]}]}


def having(**ability):
    return {"abilities": [{"name": "Knack", **ability}]}


def rollers(game):
    return [game.table.state.combatants[effort.who].name for effort in game.table.state.frame.efforts]


def keys(game):
    return {choice.line: choice.key for choice in game.question.choices}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("everyone", "Hero Ally Foe Other"),
        ("heroes", "Hero Ally"),
        ("foes", "Foe Other"),
        ("yard", "Ally Other"),
        ("hero, other", "Hero Other"),
        ("hero,other , foe", "Hero Other Foe"),
        ('"Ally", heroes', "Ally Hero"),
        ("heroes in Yard", "Ally"),
        ("everyone near Other", "Ally"),
        ("heroes in yard, foe", "Ally Foe"),
        ("undead", "Other"),
        ("prone", "Foe"),
    ],
)
@pytest.mark.parametrize("command", ["test", "test-each"])
def test_who_takes_it(command, words, names):
    game = arena(ally={"zone": "Yard"}, other={"zone": "Yard", "tags": ["undead"]})
    game(f"condition foe prone; {command} {words} ranged weapons D2")
    assert rollers(game) == names.split()


def test_a_name_still_comes_before_a_group_and_may_hold_a_comma_or_an_or():
    game = arena()
    game('rename ally "Ally, the Bold"; rename foe "Heroes Bane"; rename other "Man or Beast"')
    for words in ("heroes", "ally, the bold", "ally,", "man or beast"):
        game(f"test {words} melee")
        assert game.question.title.endswith(" tests Melee")
        game("cancel")
    game("test-each heroes melee")
    assert rollers(game) == ["Hero", "Ally, the Bold"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("test nobody melee", "unknown-name"),
        ("test hero melee junk", "not-a-number"),
        ("test hero melee D2 junk", "extra-argument"),
        ("test hero, nobody melee", "unknown-name"),
        ("test hero,, ally melee", "missing-argument"),
        ("test heroes dicsipline", "unknown-name"),
        ("test roof melee", "no-change"),
        ("test heroes melee or dazd", "bad-value"),
        ("test heroes melee or 3d6", "bad-value"),
        ("test heroes melee or 0cd", "bad-value"),
        ("test heroes melee or 2cd fatigue", "bad-value"),
        ("test heroes melee or 2cd and 1 mental", "bad-value"),
        ("test heroes melee or dazed for ever", "bad-ending"),
        ("testers heroes", "not-now"),
    ],
)
def test_mistakes_are_refused_before_anyone_rolls(line, code):
    assert arena().refused(line).code == code


def test_results_come_in_any_order_and_end_in_one_summary():
    game = arena(hero=TABLE, ally=TABLE)
    game("test heroes discipline D2; roll 1s 1c for ally")
    assert game.refused("done").code == "table-rolls"
    assert game.refused("roll 2s for ally").code == "no-dice-owed"
    said = game("roll 1 2; done")
    assert said.splitlines()[-1] == "Discipline at D2: Hero passes; Ally fails. 1 Complication, for Ally."
    assert (game["momentum"], game["doom"], game["pending"]) == (2, 10, None)


def test_several_called_results_go_in_order():
    game = arena()
    game("test everyone stealth; roll 2s 0s 1c 3s")
    assert game.refused("roll 1s 1s").code == "dice-count"
    assert "Hero, Foe and Other pass; Ally fails." in game("roll 2s; done")
    assert (game["momentum"], game["doom"]) == (1, 13)


def test_enter_rolls_all_the_apps_dice_and_no_real_ones():
    game = arena(ally=TABLE)
    game("test everyone stealth; continue")
    assert [effort.complete for effort in game.table.state.frame.efforts] == [True, False, True, True]
    assert game.question.default is None
    game("roll; done")
    assert game["pending"] is None


def test_players_roll_buy_and_spend_from_their_own_seats():
    game = arena(hero=TABLE, momentum=1)
    one, two = game.seat("a", "Hero"), game.seat("b", "Ally")
    game("test heroes observation")
    assert two.question.default.line == "roll"
    assert keys(two)["buy 1 doom"] == "b"
    assert [each.label for each in two.table.guide().prompt("buy 1 doom").choices if not each.blocked] == ["Ally"]
    assert [one.refused(line).code for line in ("roll 2s for ally", "cancel", "buy 1 doom for ally")] == 3 * [
        "not-yours"
    ]
    two("buy 1 momentum; roll 5 5 5")
    assert (two.question.typed, one.question.typed) == ("", "roll")
    one("roll 1 1")
    two("spend obtain-information")
    assert one.refused("done").code == "not-yours"
    game("done")
    assert game["momentum"] == 3 + 1


def test_an_unknown_skill_is_asked_for_or_passed_over():
    game = arena(hero={"skills": None, **TABLE}, ally={"skills": None, **TABLE})
    game("test heroes discipline; roll 3 12")
    assert game.question.typed == "roll"
    game("roll 0s for ally")
    assert game.question.typed == "rating"
    assert "Hero passes; Ally fails." in game("rating 11/3; done")
    assert game["momentum"] == 1


def test_one_roll_of_damage_meets_each_ones_soak():
    game = arena(hero={"armor": 2}, foe={"armor": 9})
    game("test everyone athletics or 3cd vicious 1 and 1 and prone; roll 0s 0s 1s 0s; damage 2 2 5")
    assert lost(game, "Hero") == 0
    game("done")
    assert [lost(game, who) for who in ("Hero", "Ally", "Foe", "Other")] == [5, 7, 0, 7]
    assert [game[f"{who}.conditions"] for who in ("Hero", "Foe")] == [["prone"], []]
    assert game["Ally.wounds"] == 1


def test_flat_mental_damage_and_fatigue_need_one_enter():
    game = arena(hero={"courage": 1})
    game("test heroes resistance or 3 mental, 2 fatigue; roll 0s 0s")
    assert game.refused("damage 1").code == "no-dice-owed"
    game("continue")
    assert (lost(game, "Hero", "resolve"), lost(game, "Ally", "resolve"), game["Ally.max_vigor"]) == (2, 3, 18)
    assert game["pending"] is None


def test_one_person_may_have_stakes_too():
    game = arena()
    game('test hero resistance or "cursed" 2 for 3 rounds; roll 0s')
    assert "Hero is Cursed 2 for 3 rounds." in game("done")


def test_abilities_count_or_are_on_a_key_for_each():
    game = arena(hero=having(skills=["discipline"], difficulty=-1), ally=having(skills=["discipline"], reroll=1))
    game("test heroes discipline D2 or 2; roll 5 15 for ally")
    assert keys(game)["ability Knack 15 for Ally"] == "T"
    assert game.table.guide().prompt("ability Knack 15 for Ally").stem == "ability Knack 15 for Ally to"
    game("roll 5 15")
    assert "Hero and Ally pass." in game("ability knack 15 to 5 for ally; done")
    assert lost(game, "Ally") == 0


def test_a_called_result_is_rerolled_by_whoever_is_named():
    gift = having(skills=["discipline"], reroll=1)
    game = arena(hero=gift, ally=gift)
    game("test heroes discipline; roll 0s 0s")
    assert [keys(game)[f"ability Knack for {who}"] for who in ("Hero", "Ally")] == ["T", "G"]
    assert "Ally passes; Hero fails." in game("ability knack for ally to 1s; done")


def test_what_follows_a_pass_follows_for_each():
    gift = having(skills=["discipline"], recover_resolve=2)
    game = arena(hero=gift, ally=gift)
    game("hurt hero 3 mental; hurt ally 3 mental; test heroes discipline; roll 0s 1s; done")
    assert (lost(game, "Hero", "resolve"), lost(game, "Ally", "resolve")) == (3, 1)


def test_immunities_hold():
    game = arena(hero=having(on="hit", immune=["mental"]), ally=having(on="hit", immune=["dazed"]))
    game("test heroes discipline or 3 mental and dazed; roll 0s 0s; done")
    assert (lost(game, "Hero", "resolve"), game["Hero.conditions"]) == (0, ["dazed"])
    assert (lost(game, "Ally", "resolve"), game["Ally.conditions"]) == (3, [])


def test_the_fearless_take_no_test_against_fear():
    game = arena(hero=having(on="hit", immune=["fear"]))
    assert "Hero is immune to Fear (Knack)." in game("test heroes discipline or 2cd fear")
    assert rollers(game) == ["Ally"]


def test_each_who_has_a_say_about_the_blow_is_asked_in_turn():
    game = arena(hero={"armor": 1}, ally=having(on="hit", cost="1 doom", armor=3))
    game("test heroes athletics or 6; roll 0s 0s; continue")
    assert "sacrifice armor" in game.choices
    game.seat("a", "Hero")("sacrifice armor; continue")
    assert keys(game)["ability Knack for Ally"] == "T"
    game("ability knack; continue")
    assert (lost(game, "Hero"), game["Hero.wounds"], lost(game, "Ally"), game["doom"]) == (5, 0, 3, 11)


def test_an_offered_immunity_holds_against_a_bare_condition():
    game = arena(ally=having(on="hit", cost="1 doom", immune=["prone"]))
    game("test heroes athletics or prone; roll 0s 0s; continue")
    assert keys(game)["ability Knack for Ally"] == "T"
    game("ability knack; done")
    assert (game["Hero.conditions"], game["Ally.conditions"]) == (["prone"], [])


def test_each_spends_their_own_momentum_and_trades_their_own_complication():
    game = arena()
    game("test everyone observation; roll 2s 3s 1c 0s 0s; complication; spend obtain-information for hero")
    assert game.refused("spend obtain-information for hero").code == "momentum-short"
    assert game.refused("spend obtain-information for foe").code == "not-passed"
    assert "Complication" not in game("done")
    assert (game["momentum"], game["doom"]) == (2, 12)


def test_adjust_is_for_all_unless_one_is_named():
    game = arena()
    game("test heroes athletics or 2cd; adjust difficulty +1 ice; adjust difficulty -1 rope for ally; roll 1s 1s")
    game("adjust soak +1 for hero; adjust flat-damage +2; damage 1 2; adjust successes -1 for ally")
    game("adjust soak +2 for ally; done")
    assert (lost(game, "Hero"), lost(game, "Ally")) == (4, 3)


def test_an_obstacle_may_name_whose_test_it_hinders():
    game = arena()
    assert "Hero passes; Ally fails." in game("test heroes stealth; spend create-obstacle ally; roll 1s 1s; done")
    assert game["doom"] == 8


def test_testers_changes_who_takes_it():
    game = arena()
    game("test heroes stealth; roll 2s for ally; testers ally, foe")
    assert "Ally passes; Foe fails." in game("roll 0s; done")


def test_one_who_leaves_is_passed_over():
    game = arena(hero=TABLE)
    game("test heroes stealth or 2; roll 0s for ally; remove hero")
    assert "Stealth at D1: Ally fails." in game("done")


@pytest.mark.parametrize("back", ["cancel", "done; undo action"])
def test_a_power_calls_for_one_and_it_is_all_taken_back_at_once(back):
    game = arena(foe=HOWL, momentum=2)
    before = game.state
    game("power foe howl; buy 1 momentum; buy 1 fortune for ally; buy 1 doom for ally; roll 0s 1c 0s")
    assert game["doom"] == 9
    game("complication; damage 2 2 2", back)
    assert game.state == before


def test_an_ability_calls_for_one():
    game = arena(foe=having(on="turn", cost="1 doom", do=["test heroes near {self} resistance or 1 fatigue"]))
    game("place ally yard; interrupt foe; ability knack; roll 0s; done")
    assert (game["Hero.max_vigor"], game["Ally.max_vigor"]) == (19, 20)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("test heroes dicsipline D2", '"discipline"'),
        ("test-each heroes dicsipline D2", '"discipline"'),
        ("test herose discipline", '"heroes"'),
        ("test {target}, Aly discipline", '"Ally"'),
        ("test heroes in Yrad discipline", '"Yard"'),
        ("test heroes discipline D2 or dazd", '"dazed"'),
        ("test heroes discipline D2 or 3cd mentl", "mental"),
        ("test heroes discipline D2 or dazed for ever", "no rating or end"),
    ],
)
def test_a_files_line_is_checked(line, told):
    (problem,) = problems_in(arena_text(foe={"powers": [{"name": "Howl", "do": [line]}]}))
    assert told in problem


def test_players_learn_nothing_of_one_who_is_hidden():
    game = arena(other={"hidden": True})
    player = game.seat("a", "Hero")
    seen = []
    for line in ("test everyone stealth or 2cd", "roll 1s 0s 3s 0s 1c", "damage 1 2"):
        game(line)
        seen += [player.question.title, *player.question.lines, *player.table.guide().odds()]
    game("done")
    seen += [entry.text for entry in player.table.transcript()]
    assert "Stealth at D1: Hero and Foe pass; Ally fails." in seen
    assert not [text for text in seen if "Other" in text or "unseen" in text]


def test_the_simulator_gets_through_it():
    game = arena(hero=TABLE, ally={"armor": 1}, other={"tier": "minion", "mob": 3})
    game("test everyone athletics D20 or 6 and prone")
    fight = Fight(SYSTEM, staged(game.table.state), StreamDice(1))
    fight.settle()
    assert (fight.step.state.stack, fight.skipped) == ((), set())
    assert all(who.condition("prone") for who in fight.step.state.able())
