"""Abilities and weapons that are given, made up and taken away in play."""

import pytest

from encounter_tui.engine.conform import conformed
from encounter_tui.engine.views.queries import answered
from encounter_tui.prep.party import party_of
from encounter_tui.store.save import Save
from encounter_tui.systems.conan.files import making
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.table.table import Table
from tests.playing import Game, problems_in

PIT = """
title = "The pit"

[[abilities]]
name = "Thick Hide"
armor = 2

[[abilities]]
name = "Tail"
attack = { name = "Tail lash", reach = 3, damage = 5 }

[[combatants]]
name = "Kerra"
side = "heroes"
vigor = 12
attributes = { brawn = 10 }
skills = { melee = "13/2" }
attacks = [{ name = "Sword", reach = 2, damage = 4 }]
talents = ["Agile, from her youth", "Knows the docks"]

[[combatants]]
name = "Ghoul"
vigor = 20
fear = 1
inhuman = { brawn = 1 }
attributes = { brawn = 9 }
attacks = [{ name = "Cleaver", reach = 1, damage = 4, qualities = ["Vicious 1"] }]
"""
LOW_CUT = "grant kerra Low cut on=melee against=prone cost=1 momentum damage_dice=2"


def person(game, name):
    return next(who for who in game.table.state.present() if who.name == name)


def held(game, name):
    return [each.known_as for each in person(game, name).every_ability]


def test_a_library_ability_is_given_by_a_few_letters_and_a_new_rank_replaces_the_old():
    game = Game(PIT)
    game("grant ghoul strong b 2; grant ghoul deflec; grant ghoul Strong Back rank=3")
    assert held(game, "Ghoul") == ["Strong Back 3", "Deflection"]
    assert game.refused("grant ghoul Deflection").code == "no-change"
    assert "has no ranks" in game.refused("grant ghoul Deflection 2").message
    assert 'Did you mean "Deflection"' in game.refused("grant ghoul Deflecton").message


def test_the_files_own_abilities_outlast_the_save_and_the_scene(tmp_path):
    Game(PIT, path=tmp_path / "pit.save").table.close()
    game = Game(table=Table(Save.open(tmp_path / "pit.save")))
    game("grant kerra thick hide; hurt kerra 3")
    assert game["Kerra.vigor"] == 11
    game("revoke kerra thick; hurt kerra 3")
    assert game["Kerra.vigor"] == 8
    game('scene; create Ape vigor=9 abilities="Thick Hide, Fear 2"')
    assert held(game, "Ape") == ["Thick Hide", "Fear 2"] and person(game, "Ape").fear == 2


def test_what_an_ability_gave_goes_with_it_and_what_was_innate_stays():
    game = Game(PIT)
    before = person(game, "Ghoul")
    game("grant ghoul Fear 3; grant ghoul Inhuman Brawn 2; grant ghoul Tail")
    ghoul = person(game, "Ghoul")
    assert (ghoul.fear, ghoul.inhuman, ghoul.attacks[-1].name) == (3, {"brawn": 2}, "Tail lash")
    game("grant ghoul Fear 2")
    assert person(game, "Ghoul").fear == 2
    game("revoke ghoul fear; revoke ghoul inhuman; revoke ghoul tail")
    assert person(game, "Ghoul") == before


def test_a_party_file_does_not_make_a_gift_innate():
    game = Game(PIT)
    game("grant kerra Fear 2")
    (kerra,) = party_of(game.table.system, game.table.state, game.table.shelf)["combatants"]
    assert kerra["abilities"] == ["Fear 2"] and "fear" not in kerra


def test_one_made_up_on_a_line_acts_and_can_be_given_to_another():
    game = Game(PIT)
    game(f"{LOW_CUT}; momentum +1; condition ghoul prone; turn kerra; attack ghoul; roll 10 20; ability low cut")
    assert "6" in game.refused("damage 1 1 1 1").message
    game("damage 1 1 1 3 1 1; done; grant ghoul low cut")
    assert game["Ghoul.vigor"] == 15 and held(game, "Ghoul") == ["Low cut"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("damge_dice=2", 'Did you mean "damage_dice"'),
        ("on=melee then=attack", "for ever"),
        ("on=melee dice=", "needs a value"),
        ("dice=1 dice=2", "twice"),
        ("dice=1 cost=a goat", "not a cost"),
    ],
)
def test_a_mistake_in_a_made_up_one_is_named(keys, said):
    assert said in Game(PIT).refused(f"grant kerra Trick {keys}").message


def endings(answers):
    if (query := making.ask_ability(answers)) is None:
        yield answers
        return
    picks = query.answers if query.title in ("when?", "what does it do?") else query.answers[:1] + query.answers[-1:]
    for gives in [each.gives for each in picks] or [{query.typed: "note Boo"}]:
        yield from endings(answers | gives)


def test_every_moment_and_effect_on_the_lists_makes_an_ability_that_has_a_part():
    made = [conformed({"name": "Trick", **answered(answers)}, Ability) for answers in endings({})]
    assert len(made) > 500 and all(ability.rows for ability in made)


def test_revoking_a_talent_takes_its_line():
    game = Game(PIT)
    game("revoke kerra agile")
    assert (held(game, "Kerra"), person(game, "Kerra").talents) == ([], ("Knows the docks",))
    game("revoke kerra docks")
    assert person(game, "Kerra").talents == ()


def test_a_weapon_changes_hands_with_the_new_owners_bonus():
    game = Game(PIT)
    game("grant-weapon kerra cleaver; revoke ghoul cleaver; grant-weapon kerra Pike reach=3 base_damage=4")
    # Brawn 9 gives 1 die, and Brawn 10 gives 2.
    weapons = [(each.name, each.damage) for each in person(game, "Kerra").attacks if each.listed]
    assert weapons == [("Sword", 4), ("Cleaver", 5), ("Pike", 6)]
    assert [each.name for each in person(game, "Ghoul").attacks] == ["Unarmed", "Glare"]


def test_an_open_attack_survives_the_loss_of_its_weapon_and_its_ability():
    game = Game(PIT)
    game(f"{LOW_CUT}; momentum +1; condition ghoul prone; turn kerra; attack ghoul; roll 10 20; ability low cut")
    game("revoke kerra low cut; revoke kerra sword; damage 1 1 1 1 3 3; done")
    assert game["Ghoul.vigor"] == 16


def test_players_do_not_learn_what_a_foe_is_given():
    game = Game(PIT)
    game("grant ghoul Thick Hide; revoke ghoul Thick Hide")
    assert "Thick Hide" not in game.table.markdown(players=True)


def test_a_files_grant_is_checked():
    (problem,) = problems_in(PIT + '[[triggers]]\nwhen = "hurt"\ndo = ["grant {who} Thik Hide"]')
    assert 'Did you mean "Thick Hide"' in problem
