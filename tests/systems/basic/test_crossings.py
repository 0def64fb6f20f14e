"""Where two rules meet."""

import pytest

from tests.systems.basic.arena import arena, block, duel, fighter


def fangs(name="Asp", virulence=12, dex=15):
    venom = f'{{ name = "poisoned", each_round = "1", virulence = {virulence} }}'
    bite = f'{{ name = "fangs", damage = "1d6", chance = 60, venom = {venom} }}'
    return block(name, dex=dex, more=f"weapons = [{bite}]")


def bitten(game, name, damage):
    game(f"attack {name}; roll 50; no-defence; damage {damage}; done")


@pytest.mark.parametrize(("damage", "hp", "conditions"), [(4, 30, []), (5, 29, ["poisoned"])])
def test_venom_needs_a_blow_that_gets_past_armor(damage, hp, conditions):
    game = arena(fangs(), fighter("Ann", "heroes", more="armor = 4"))
    bitten(game, "ann", damage)
    assert (game["Ann.hp"], game["Ann.conditions"]) == (hp, conditions)


def test_the_dead_are_not_poisoned():
    game = arena(fangs(), fighter("Ann", "heroes", more="now = { dead = true }"))
    game("force attack ann; roll 50; damage 3; done")
    assert game["Ann.conditions"] == []


def test_a_weaker_venom_does_not_ease_the_cure_of_a_stronger():
    priest = block("Mag", "heroes", pow=16, dex=5, more='spells = ["Cure"]')
    game = arena(fangs(virulence=18), fangs("Adder", virulence=6, dex=14), fighter("Ann", "heroes"), priest)
    bitten(game, "ann", 1)
    game("next")
    bitten(game, "ann", 1)
    # 50% + 5% x (16 - 18)
    assert "Succeeds 40%" in game("next; next; cast cure on ann for 1; odds")


def test_mail_hinders_a_parry_as_well_as_a_dodge():
    game = duel(bor='armor = "mail"')
    assert "Succeeds 55%" in game("attack bor; roll 50; parry; odds")


def test_the_penalty_for_aiming_is_the_attackers_alone():
    game = duel()
    assert "Succeeds 40%" in game("attack bor; aim head; odds")
    assert "Succeeds 60%" in game("roll 30; dodge; odds")


def test_a_great_snake_holds_no_shield():
    mag = block("Mag", "heroes", dex=18, more='shield = "small"\nspells = ["Skin of the Serpent"]')
    game = arena(mag, fighter("Bor"))
    game("cast skin; done; next; attack mag; roll 50")
    assert game["Mag.characteristics"]["dex"] == 23
    assert not [line for line in game.choices if "small" in line or "shield" in line]


def test_one_felled_by_an_equals_spell_still_takes_the_turn():
    game = arena(block("Mag", "heroes", more='spells = ["Icy Touch"]'), block("Bor", more="hp = 3"))
    game("cast icy on bor; damage 6; done; next")
    game.expect("Bor.out=true, turn=Bor, round=1")


def test_one_felled_by_an_equal_after_acting_is_owed_nothing():
    game = arena(block("Bor", more="hp = 3"), fighter("Ann", "heroes"))
    said = game("next; attack bor; roll 50; no-defence; damage 6 6; done")
    assert game["Bor.out"]
    assert "still takes" not in said
