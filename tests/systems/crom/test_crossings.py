"""Where two rules meet."""

from tests.systems.crom.skirmish import FRIEND, HERO, VILLAIN, WIZARD, scene

HORROR = 'from = "Elder Horror"'


def test_no_heal_is_for_the_dead():
    game = scene(HERO, WIZARD)
    game("hurt conan 12; turn mako")
    assert {game.refused(f"heal conan {amount}").code for amount in ("partial", "full", "3")} == {"no-change"}
    assert game.refused("cast heal 4 on conan").code == "bad-target"
    game("end-round")
    game.expect("Conan.dice=0, Conan.out=true")


def test_one_who_dies_while_being_healed_stays_dead():
    game = scene(HERO, WIZARD)
    game("hurt conan 5; turn mako; cast heal on conan; hurt conan 7; commit 4")
    game.expect("Conan.dice=0, Conan.out=true")


def test_hard_cover_removes_a_casters_two_highest_dice():
    game = scene(WIZARD, VILLAIN)
    game('condition dealer "in cover"; turn mako')
    assert "2 against 3" in game("cast fire 3 on dealer; defend 1; roll 6 5 2 vs 3; done")


def test_cover_and_dread_each_remove_their_dice():
    game = scene(HERO, HORROR)
    game('condition horror "in cover"; turn conan')
    assert "1 against 3" in game("shoot horror 5; defend 1; roll 6 5 4 3 1 vs 3; done")


def test_the_swords_sixes_are_for_blows_and_not_shots():
    game = scene(f'{HERO}, items = ["Atlantean sword"]', HORROR)
    assert "3 against 0" in game("turn conan; shoot horror 2; defend 0; roll 1 2; done")


def test_a_bolt_that_cannot_harm_sets_nothing_on_fire():
    game = scene(WIZARD, f'{VILLAIN}, immune = ["magic"]')
    game("turn mako; cast fire 1 on dealer; roll 6; done")
    game.expect("Dealer.dice=10, Dealer.conditions lacks burning")


def test_a_defender_who_beats_a_bolt_and_strikes_back_is_not_set_on_fire():
    game = scene(WIZARD, VILLAIN, top="options = { counter-shots = true }")
    game("turn mako; cast fire 1 on dealer; defend 2; roll 6 vs 5 5; done")
    game.expect("Mako.lost=1, Dealer.conditions lacks burning")


def test_a_shield_saves_one_whom_the_hits_would_have_felled():
    game = scene('name = "Slave", side = "heroes", dice = 2', WIZARD)
    game("turn mako; cast shield 2 on slave; roll 6 6; hurt slave 3")
    game.expect("Slave.shield=0, Slave.dice=1, Slave.out=false")


def test_the_gaze_holds_one_whom_only_magic_harms():
    gazer = 'name = "Seer", dice = "0/0/4", powers = ["Mesmerizing gaze"]'
    game = scene(gazer, f'{FRIEND}, harmed_by = ["magic"]')
    game("turn seer; cast mesmerizing 2 on sonja; defend 0; roll 6 6; done")
    assert game["Sonja.used"] == 2


def test_a_spell_cannot_be_paid_for_with_an_items_dice():
    priest = 'from = "Snake priest", items = ["Atlantean sword"]'
    game = scene(HERO, priest, top='options = { spell-dice = "combat" }')
    game("turn priest")
    assert game.refused("cast poison 3 on conan").code == "dice-short"
    game("cast poison 2 on conan")
    assert game["Snake priest.magic"] == 2
