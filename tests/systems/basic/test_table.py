"""Files, improvised fights, the next scene, and what players may see."""

import json

import pytest

from encounter_tui.store.library import Library
from tests.playing import Game, problems_in
from tests.systems.basic.arena import HEAD, arena, block, duel, fighter


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('weapons = ["long swrod"]', 'Did you mean "long sword"?'),
        ('weapons = ["long sword"]\nskills = { long_swrod = 50 }', 'Did you mean "long sword"?'),
        ('weapons = ["club", "Club"]', "is here twice"),
        ('shield = "huge"', 'There is no shield "huge"'),
        ('armor = "mial"', 'Did you mean "mail"?'),
        ("now = { hp = 11 }", "above its maximum of 10"),
        ("skills = { climb = -5 }", "at least 0"),
    ],
)
def test_a_slip_in_a_stat_block(keys, problem):
    (found,) = problems_in(HEAD + block("Ann", more=keys))
    assert problem in found


def test_present_values_and_loose_spelling():
    game = arena(block("Ann", more='Armour = "Mail"\nweapons = "Long-Sword"\nnow = { hp = 3, mp = 1, armor = 6 }'))
    game.expect("Ann.hp=3, Ann.max_hp=10, Ann.mp=1, Ann.armor=6")


def test_every_library_creature_can_be_added_and_attack():
    game = duel()
    for name in Library("basic").entries("combatants"):
        assert f"{name} attacks Ann with" in game(
            f'add "{name}"; force turn "{name}"; attack ann; cancel; sheet "{name}"'
        )


def test_a_new_score_moves_what_follows_from_it():
    game = arena(block("Ann"))
    game("set ann con 4; set ann pow 14; set ann dex 13")
    game.expect("Ann.hp=7, Ann.max_hp=7, Ann.mp=10, Ann.max_mp=14")
    assert game["Ann.skills"]["dodge"] == 26
    assert game.refused("set ann hp 9").code == "over-maximum"
    assert 'Did you mean "climb"?' in game.refused("set ann climbb 40").message
    assert "Succeeds 40%" in game("force set ann sailing 40; test ann sailing; odds")


def test_a_morale_check_waits_for_the_blow_that_causes_it():
    game = duel(bor="morale = 10")
    assert "morale" in game("attack bor; roll 1; damage 6 6; next").casefold()
    game.expect("Bor.hp=6, pending=null")


# Improvised


@pytest.fixture
def sudden():
    game = Game(HEAD + 'heroes = ["Amra"]')
    game("create Thug hp=12 dex=11 attack=45 damage=1d6 armor=1")
    return game


def test_a_hero_with_only_a_name_is_never_guessed_or_rolled_for(sudden):
    sudden("turn amra; attack thug")
    sudden.expect("Amra.hp=null, Amra.mp=null, Amra.armor=0")
    assert sudden.question.default is None
    assert sudden.refused("done").code == "table-rolls"
    assert sudden.refused("roll 40").code == "unknown-stat"
    sudden("roll critical; no-defence")
    assert sudden.refused("done").code == "unknown-stat"
    sudden("damage 4; next")
    sudden.expect("Thug.hp=5, turn=Thug")
    assert "Amra takes 6 damage" in sudden("attack amra; roll 45; dodge; roll failure; damage 6")


@pytest.mark.parametrize(("line", "hp"), [("max-hp 0", "1"), ("hp 0", "0"), ("hp 1", "1")])
def test_the_least_maximum_is_one(sudden, line, hp):
    sudden(f"set amra {line}")
    sudden.expect(f"Amra.hp={hp}, Amra.max_hp=1")


def test_a_chance_is_asked_for_once(sudden):
    assert "13, a critical" in sudden("turn amra; attack thug; roll 13/65; damage 1")
    assert "66, a failure" in sudden("force attack thug; roll 66")


def test_such_a_hero_takes_their_place_once_their_dex_is_given(sudden):
    assert [offer.line for offer in sudden.table.guide().offers()] == ["set Amra dex"]
    sudden("set amra dex 15; next")
    sudden.expect("turn=Amra")


def test_such_a_hero_may_cast_any_spell(sudden):
    sudden("turn amra; cast seduction on thug")
    assert "POW is not known" in sudden.refused("roll 30").message
    sudden("set amra pow 14; set thug pow 10; roll 70")
    sudden.expect("Thug.conditions has seduced")


def test_create_takes_gear_and_skills_by_name(sudden):
    sudden('create Captain con=14 siz=14 dex=16 weapon="war axe" war_axe=70 shield=great armor=mail dodge=40; next')
    sudden.expect("Captain.hp=14, Captain.armor=7, turn=Captain")
    assert "Succeeds 65%" in sudden("attack thug; odds")


def test_fixed_damage_needs_no_dice(sudden):
    sudden("create Bravo damage=4; turn bravo; attack thug; roll success; no-defence; done")
    sudden.expect("Thug.hp=9")


# The next scene


def test_heroes_carry_wounds_wear_and_lasting_spells():
    spells = 'spells = ["Blessing", "Call of the Wild", "Skin of the Serpent"]\nmp = 30'
    game = arena(
        block("Mag", "heroes", dex=18, more=spells), fighter("Ann", "heroes", more='armor = "scale"'), fighter("Bor")
    )
    game("cast blessing on ann for 2; force cast call; force cast skin on mag; postpone; condition ann envenomed")
    game("force turn bor; attack ann; roll 1; damage 2 2; end-round; scene duel-of-champions")
    game.expect("scene=2, Ann.hp=27, Ann.armor=4, Mag.mp=17, Wild Beast.side=heroes")
    assert "Bor" not in game["combatants"]
    assert "Succeeds 60%" in game("test ann climb; odds; cancel")
    game("complete", *["end-round"] * 4)
    game.expect("Mag.conditions has serpent, Ann.dead=true")


# Players


def seen(game):
    guide = game.table.guide()
    return repr((game.table.board(), guide.question(), guide.offers(), game.table.markdown(), json.dumps(game.state)))


def test_players_read_no_figure_of_a_foe():
    figures = "hp = 731\nmp = 417\narmor = 213\n"
    figures += 'skills = { club = 377, dodge = 359 }\nweapons = ["club"]\nspells = ["Icy Touch"]'
    game = arena(fighter("Ann", "heroes", dex=15), block("Bor", dex=137, more=figures))
    ann = game.seat("ann", "Ann")
    script = (
        "cast icy on ann; damage 1; force attack ann; roll 90; no-defence; damage 1; next; attack bor; roll 1; dodge"
    )
    for line in (*script.split(";"), "roll 99", "damage 6 6", "resist ann dex vs bor", "roll 1", "hurt bor 5 direct"):
        game(line)
        for figure in ("731", "726", "417", "415", "213", "212", "377", "359", "137", "-560"):
            assert figure not in seen(ann).replace(str(game["pending"] and game["pending"]["id"]), ""), line
    assert "HP 30 → 29" in seen(ann)


def test_a_players_lists_hold_none_of_a_foes_spells_or_skills():
    game = arena(block("Ann", "heroes"), block("Bor", dex=18, more='skills = { gloating = 70 }\nspells = ["Heal"]'))
    ann = game.seat("ann", "Ann")
    assert "Gloating" in repr(game.table.guide().complete("test bor "))
    assert "Gloating" not in repr(ann.table.guide().complete("test bor "))
    assert not ann.table.guide().complete("cast ")


def test_a_player_answers_for_their_own_hero_alone():
    game = duel()
    ann = game.seat("ann", "Ann")
    ann("attack bor; aim trunk; roll 50")
    assert {ann.refused(line).code for line in ("dodge", "no-defence", "roll 99", "damage 6 6")} == {"not-yours"}
    game("dodge; roll 1")
    assert ann.refused("riposte").code == "not-yours"
    game("riposte; roll 50")
    assert ann.refused("damage 1 1").code == "not-yours"
    ann("dodge; roll 1; riposte; roll 90; done")
    assert {ann.refused(line).code for line in ("luck bor", "test ann climb +50", "sunrise")} == {"not-yours"}


def test_a_player_commands_what_their_hero_summons():
    game = arena(block("Mag", "heroes", dex=18, more='spells = ["Call of the Wild"]'), fighter("Bor"))
    mag = game.seat("mag", "Mag")
    mag("cast call; done")
    game("force turn beast")
    assert "Wild Beast attacks Bor" in mag("attack bor")


def test_the_gms_list_of_the_evil_is_secret():
    lurker = block("Lurker", more='hidden = true\ntags = ["evil"]')
    game = arena(block("Mag", "heroes", dex=18, more='spells = ["Detect Evil"]'), lurker)
    mag = game.seat("mag", "Mag")
    mag("cast detect")
    assert "Lurker" not in seen(mag)
    assert "unseen" not in seen(mag)
    assert mag.refused("done").code == "not-yours"
