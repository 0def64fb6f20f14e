"""Whom a spell may be cast on, when, and at what price."""

import pytest

from tests.systems.basic.arena import arena, block

KNOWN = 'spells = ["Lightning of Set", "Serpent\'s Bite", "Skin of the Serpent", "Resurrection"]'


def temple():
    return arena(block("Ann", "heroes", dex=15, more=KNOWN), block("Bor"))


def test_the_skin_of_the_serpent_is_for_its_caster_alone():
    game = temple()
    assert "caster alone" in game.refused("cast skin on bor").message
    assert game.table.guide().prompt("cast skin") is None
    game("cast skin on ann; done")
    game.expect("Ann.conditions has serpent, Ann.mp=4")


def test_resurrection_must_come_within_a_day_of_the_latest_death():
    game = temple()
    game("set bor dead true; sunrise 3")
    assert "dead for 3 days" in game.refused("cast resurrection on bor").message
    game("set bor dead false; set bor dead true; cast resurrection on bor; done")
    game.expect("Bor.dead=false, Bor.hp=1")


@pytest.mark.parametrize("poisoning", ["cast serpent's bite on bor; damage 1; done", "condition bor envenomed 3"])
def test_poison_works_while_days_are_passed_over(poisoning):
    game = temple()
    game(poisoning)
    assert "does not last the day" in game("sunrise")
    game.expect("Bor.dead=true, Ann.dead=false")


def test_a_spell_that_cannot_be_paid_for_is_refused_before_its_target_is_picked():
    game = temple()
    game("set ann mp 2")
    listed = {choice.label: choice for choice in game.table.guide().prompt("cast").choices}
    assert listed["Lightning of Set"].blocked.startswith("Lightning of Set costs 3 MP, and Ann has 2.")
    assert listed["Lightning of Set"].forceable
    assert (listed["Serpent's Bite"].blocked, listed["Serpent's Bite"].detail[:5]) == ("", "2 MP.")
    assert game.refused("cast lightning").code == "mp-short"
    game("force cast lightning on bor")
    assert game["Ann.mp"] == 0
