"""Abilities at the table: what applies and what is offered, what is shown, and taking it all back."""

import pytest

from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.systems.conan.abilities.bearers import (
    FOES_TURN,
    HIT,
    PARRIED,
    STRUCK,
    at_sea,
    damage_dice,
    having,
    hero_with,
    knack,
    odds,
    offered,
    offers,
    shown,
)
from tests.systems.conan.arena import arena, arena_text, d20s, difficulty, lost

NO_SHEET = {"skills": None, "attacks": None, "vigor": None, "resolve": None}


@pytest.mark.parametrize(
    ("given", "dice"),
    [({}, 3), ({"if": "lucky"}, 2), ({"cost": "1 doom"}, 2), ({"uses": "scene"}, 2), ({"optional": True}, 2)],
)
def test_only_one_with_nothing_to_decide_applies_by_itself(given, dice):
    game = knack(dice=1, **given)
    game("test hero lore")
    assert (d20s(game), offered(game)) == (dice, dice == 2)


def test_an_offer_has_a_key_and_says_its_price():
    game = knack(dice=1, cost="1 doom", if_="lucky")
    game("test hero lore")
    (choice,) = offers(game)
    assert choice.key and not choice.asks
    assert all(words in f"{choice.label} {choice.detail}" for words in ("Knack", "1 Doom", "if lucky", "+1d20"))


def test_a_reroll_asks_only_for_its_new_faces_and_an_aimed_one_only_for_its_target():
    game = hero_with("Agile", "Heed My Words")
    game("turn hero")
    prompt = game.table.guide().prompt(offers(game)[0].line)
    assert (prompt.stem, prompt.choices[0].label) == ("", "Foe")
    game("test hero acrobatics; roll 15 16")
    guide = game.table.guide()
    line = guide.typed(guide.prompt(offers(game)[0].line), "1")
    assert guide.prompt(line) is None
    assert "16 → 1" in game(line)


def test_a_reroll_that_cannot_be_paid_for_is_not_offered():
    game = knack(reroll=1, cost="1 momentum")
    game("test hero lore; roll 15 16")
    assert not offered(game)
    game("momentum 1")
    assert offered(game)


def test_one_that_applies_by_itself_cannot_be_counted_twice():
    game = knack(dice=1)
    game("test hero lore")
    assert "applies by itself" in game.refused("ability knack").message
    assert game.refused("force ability knack").code == "no-change"


@pytest.mark.parametrize("taking", ["", "ability knack"])
@pytest.mark.parametrize(
    ("given", "faces"),
    [({"difficulty": -1}, "5 15"), ({"dice": 1}, "5 15 15"), ({"successes": 1}, "5 15"), ({"momentum": 1}, "5 15")],
)
def test_on_a_test_it_is_named_in_the_dialogue_why_and_the_transcript(given, faces, taking):
    game = knack(optional=bool(taking), **given)
    game("test hero lore", taking)
    assert "Knack" in shown(game)
    assert "Knack" in game("why")
    assert "Knack" in game(f"roll {faces}; done")
    assert "Knack" in game("why")
    assert "Knack" in game.table.markdown()


@pytest.mark.parametrize(
    ("who", "given"),
    [
        *(("hero", {"on": "melee", key: 1}) for key in ("damage", "harm")),
        ("hero", {"on": "melee", "qualities": "Vicious 1"}),
        *(("foe", {key: 1}) for key in ("armor", "soak", "cover")),
        ("foe", {"harm_at": 7}),
    ],
)
def test_on_a_blow_it_is_named_in_the_dialogue_why_and_the_transcript(who, given):
    game = arena(**{who: having({"name": "Knack", **given})})
    game(HIT)
    assert "Knack" in shown(game)
    game("damage 2 2 2 5")
    assert "Knack" in shown(game)
    assert "Knack" in game("why")
    game("done")
    assert "Knack" in game.table.markdown()


def test_the_odds_count_what_applies_and_say_what_they_leave_out():
    game = knack(dice=1, optional=True)
    game("test hero lore")
    assert odds(game).startswith("Pass 75%.") and odds(game).endswith("Not counting Knack.")
    game("ability knack")
    assert odds(game).startswith("Pass 88%.") and "Without" not in odds(game)


def test_the_odds_say_that_they_leave_out_the_targets_offer():
    game = hero_with("Impervious")
    game(FOES_TURN, "attack hero")
    assert odds(game).endswith("Not counting Impervious.")


def test_a_reminder_is_shown_at_any_roll_of_its_skills_and_whole_in_why():
    words = "It is long. " * 30 + "The end."
    game = knack(on="parried", skills="lore", text=words)
    game("test hero lore")
    assert "Knack: It is long." in shown(game) and "The end" not in shown(game)
    assert words in game("why")


def test_more_offers_than_keys_are_all_there():
    game = hero_with(*({"name": f"Knack {letter}", "optional": True, "successes": 1} for letter in "ABCDEFGHIJ"))
    game("test hero lore")
    keys = [choice.key for choice in game.question.choices if choice.key]
    assert (len(offers(game)), len(keys)) == (10, len(set(keys)))


# The older `talents`


def test_a_talents_line_never_applies_by_itself_but_is_offered():
    game = arena(hero={"talents": ["Strong Back 2: as the book has it", "Just a Scratch", "Deflection"]})
    game("hurt hero 5; test hero athletics D0; roll 5 15; done")
    assert (game["Hero.wounds"], game["momentum"]) == (1, 0)
    game("test hero athletics D0")
    assert offered(game, "Strong Back")
    game("ability strong back; roll 5 15; done", FOES_TURN, "attack hero; defend")
    assert (game["momentum"], game["doom"]) == (2, 11)
    game("ability deflection")
    assert game["doom"] == 10


def test_a_talents_line_gives_no_fear_no_doom_and_no_successes_unasked():
    game = arena(foe={"talents": ["Fear 2", "Dread Creature 2", "Inhuman Brawn 2"]})
    assert "fails" in game("test foe athletics; roll 15 15; done")
    assert (game["doom"], game.refused("fear hero").code) == (10, "no-fear")


def test_a_talents_line_is_shown_at_the_skill_that_it_names():
    game = arena(hero={"talents": ["Old tales: knows the Lore of kings", "Explorer", "Agiles"]})
    game("test hero lore")
    assert "Old tales: knows the Lore of kings." in shown(game) and "Explorer" not in shown(game)
    game("cancel; test hero acrobatics; roll 15 15")
    assert "Old tales" not in shown(game) and not offered(game)


# Taking it back, and picking it up again

BUSY = {"hero": having("Agile", "Riposte", "Blood on Steel", "No Mercy", "Deflection"), "momentum": 2}
FIGHT = (
    f"test hero acrobatics; roll 15 16; ability agile 16 to 1; done; {PARRIED}; ability riposte; roll 5 5; "
    "damage 5 3 3 3; ability no mercy 3 to 6; ability blood on steel; done"
).split("; ")


def test_undo_takes_back_each_step():
    game, seen = arena(**BUSY), []
    for line in FIGHT:
        seen.append(game.table.state)
        game(line)
    assert lost(game, "Foe") == 4
    for state in reversed(seen):
        game("undo")
        assert game.table.state == state


def test_a_save_reopens_at_every_step(tmp_path):
    path = tmp_path / "game.save"
    game = Game(arena_text(**BUSY), path=path)
    for line in FIGHT:
        game(line)
        state, choices = game.table.state, offers(game)
        game.table.close()
        game = Game(table=Table(Save.open(path)))
        assert (game.table.state, offers(game)) == (state, choices)
    assert lost(game, "Foe") == 4
    game.table.close()


def test_a_free_attack_that_is_called_off_is_refunded_and_on_offer_again():
    game = hero_with("Riposte")
    game(PARRIED, "ability riposte; cancel")
    assert (game["doom"], offered(game)) == (11, True)


def test_a_riposte_finishes_the_parry_and_may_name_its_weapon():
    game = hero_with("Riposte")
    game(PARRIED.removesuffix("; done"), "ability riposte with unarmed")
    assert game.question.title == "Hero attacks Foe with Unarmed"


def test_a_change_of_weapon_refunds_what_was_taken():
    game = knack(on="melee", dice=1, cost="1 doom", uses="scene")
    game("turn hero; attack foe; ability knack; with unarmed")
    assert (game["doom"], d20s(game), offered(game)) == (10, 2, True)


def test_a_reroll_cannot_take_away_momentum_that_is_spent():
    game = knack(reroll=1)
    game("turn hero; attack foe; roll 1 15; spend bonus-damage")
    assert game.refused("ability knack 1 to 15").code == "already-spent"


def test_a_reroll_can_turn_a_miss_into_a_hit():
    game = knack(reroll=1)
    game("turn hero; attack foe; roll 15 16; ability knack 16 to 5; damage 1 1 1 1; done")
    assert lost(game, "Foe") == 4


# Mobs, squads and ships


def test_a_mob_has_its_abilities_and_pays_from_doom():
    game = arena(foe=having("Blood on Steel", "Wise Veteran", "Monstrous Creature", tier="minion", mob=3, vigor=9))
    game("hurt foe 6")
    assert game["Foe.members"] == 3
    game(FOES_TURN, "attack hero; roll 15 + 15 16; ability wise to 5 15 15; damage 5 5 3 3; ability blood; done")
    assert (lost(game, "Hero"), game["doom"]) == (4, 9)


def test_a_squads_members_do_not_share_their_leaders_abilities():
    game = arena(foe=having("Monstrous Creature", "Strong Back", followers={"count": 2, "vigor": 9}))
    game("hurt foe 5; hurt foe 5; hurt foe 6")
    assert (game["Foe.members"], game["Foe.wounds"]) == (1, 0)


def test_a_squad_loses_the_abilities_of_a_leader_who_falls():
    game = arena(foe=having("Force of Presence", tier="toughened", vigor=5, followers={"count": 2}), momentum=2)
    game(HIT, "damage 2 2 2 2; spend called-shot leader; done", FOES_TURN, "threaten hero; roll 1s")
    assert damage_dice(game) == 2


def test_a_hero_at_a_station_rerolls_and_pays_from_the_ships_test():
    game = at_sea("commander", "Captain", {"name": "Bark", "cost": "1 momentum", "momentum": 2, "do": "doom +1"})
    game("coordinate; roll 5 15 + 15; ability captain 15 to 1; ability bark; done")
    assert (game["momentum"], game["doom"]) == (2, 11)


def test_a_hero_at_a_station_shares_the_ships_turn():
    game = at_sea(
        "marines",
        "Marksman",
        {"name": "Rally", "on": "turn", "do": "momentum +1"},
        {"name": "Omen", "on": "turn-start", "doom": 1},
        {"name": "Aim", "on": "ranged", "cost": "minor", "damage": 1},
    )
    game("ability rally; arrows shark; roll 1s; ability marksman")
    assert (game["momentum"], game["doom"], game.refused("ability aim").code) == (1, 11, "no-action")


# No sheet, and results that are called out


def test_a_called_result_has_its_successes_counted_in():
    game = hero_with("Strong Back 2", hero=NO_SHEET)
    game("test hero athletics")
    assert "Strong Back" in shown(game)
    game("roll 2s; done")
    assert game["momentum"] == 1


def test_a_called_result_is_rerolled_by_calling_another():
    game = hero_with("Agile", hero=NO_SHEET)
    game("test hero acrobatics; roll 0s")
    (choice,) = offers(game)
    assert choice.asks and "ability Agile to 2s" in game.refused("ability agile").message
    game("ability agile to 2s")
    assert game.refused("ability agile to 3s").code == "used-up"
    game("done")
    assert game["momentum"] == 1


def test_called_damage_takes_qualities_and_a_reroll():
    game = hero_with("Blood on Steel", "No Mercy", hero=NO_SHEET)
    game("turn hero; attack foe; roll 2s; damage 3d 1e")
    assert "to 7d 2e" in game.refused("ability no mercy").message
    game("ability no mercy to 4d 2e; ability blood on steel; done")
    assert lost(game, "Foe") == 6


def test_a_hero_who_keeps_their_own_sheet_is_told_what_to_pay_and_what_wounds():
    game = hero_with("Just a Scratch", {"name": "Knack", "cost": "2 resolve", "dice": 1}, hero=NO_SHEET)
    assert "2 off Resolve" in game("test hero lore; ability knack; cancel")
    assert "enough for" not in game("hurt hero 5")
    assert "enough for 1 Wound" in game("hurt hero 6")


# Force


def test_force_takes_one_that_does_not_fit_is_used_up_or_cannot_be_paid_for():
    game = hero_with("Agile", "Murder in the Eyes", "Killing Strike")
    game("turn hero; attack foe; roll 15 16; force ability agile 16 to 5; force ability murder")
    game("damage 1 1 1 1 1 1; force ability killing strike; force ability killing strike; done")
    assert (lost(game, "Foe"), game["Foe.wounds"], game["momentum"]) == (6, 3, 0)


def test_force_gives_a_ward_to_the_target_and_a_free_attack_to_anyone():
    game = hero_with("Strategist", "Riposte")
    game(STRUCK, "force ability strategist; damage 2 2 3 3; cover 2 1; done; force ability riposte on foe")
    assert (lost(game, "Hero"), game.question.title) == (1, "Hero attacks Foe with Sword")


def test_force_takes_no_payment_for_what_has_nothing_to_bear_on():
    game = hero_with("Blood on Steel", momentum=1)
    assert game.refused("force ability blood on steel").code == "not-testing"
    game("test ally lore")
    assert game.refused("force ability blood on steel").code == "not-testing"


def test_a_free_one_that_was_forgotten_can_follow_the_dice():
    game = hero_with("Human Spider")
    game("test hero athletics D2; roll 5 15; ability human spider")
    assert (difficulty(game), "Hero passes" in shown(game)) == (1, True)
