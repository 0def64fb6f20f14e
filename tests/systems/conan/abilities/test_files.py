"""Abilities in encounter files, party files, libraries and the schema; and those that are refused."""

import tomllib

import pytest
import tomli_w
from jsonschema import Draft7Validator

from encounter_tui.prep.party import party_of
from encounter_tui.prep.schema import schema
from encounter_tui.store import library
from tests.playing import Game, problems_in
from tests.systems.conan.abilities.bearers import FOES_TURN, having, hero_with, offered
from tests.systems.conan.arena import arena, arena_text, d20s, lost

LOW_CUT = {"name": "Low cut", "on": ["melee"], "against": ["prone"], "cost": ["1 momentum"], "damage_dice": 2}
LISTED = ["Deflection", "Strong Back 2", "Keen Senses (smell)", "Fear 2", "Heed My Words", LOW_CUT]


def party(game):
    return party_of(game.table.system, game.table.state, game.table.shelf)


def test_a_party_file_keeps_names_short_and_builds_the_same_hero():
    game = hero_with(*LISTED, hero={"talents": ["Agile: nimble"]})
    hero = party(game)["combatants"][0]
    assert (list(hero["abilities"])[:5], list(hero["talents"])) == (LISTED[:5], ["Agile: nimble"])
    again = Game(tomli_w.dumps({"combatants": [hero]}))
    before, after = (each.table.state.combatants[each["Hero.id"]] for each in (game, again))
    assert (after.every_ability, after.attacks, after.fear) == (before.every_ability, before.attacks, 2)


def test_a_party_file_remembers_what_is_used_up_for_the_day():
    game = hero_with({"name": "Luck", "uses": "day", "dice": 1}, {"name": "Pluck", "uses": "scene", "dice": 1})
    game("test hero lore; ability luck; ability pluck; roll 0s; done")
    again = Game(tomli_w.dumps({"combatants": party(game)["combatants"]}))
    again("test hero lore")
    assert (offered(again, "Luck"), offered(again, "Pluck")) == (False, True)


def test_a_files_own_abilities_are_named_with_ranks_and_overrule_the_librarys():
    own = [{"name": "Knack", "ranked": True, "dice": 1}, {"name": "Agile", "armor": 2}]
    game = hero_with("knack 2", "Agile", abilities=own)
    game("hurt hero 3; test hero lore")
    assert (d20s(game), lost(game, "Hero")) == (4, 1)
    again = Game(tomli_w.dumps({"combatants": party(game)["combatants"]}))
    again("hurt hero 3; test hero lore")
    assert (d20s(again), lost(again, "Hero")) == (4, 2)


def test_the_gms_library_overrules_ours():
    library.own_folder().mkdir(parents=True)
    (library.own_folder() / "mine.toml").write_text('abilities = [{ name = "Agile", skills = "lore", dice = 2 }]')
    game = hero_with("Agile")
    game("test hero lore")
    assert d20s(game) == 4
    game("cancel; test hero acrobatics; roll 15 15")
    assert not offered(game)


def test_the_schema_knows_abilities():
    validator = Draft7Validator(schema(["conan"]))
    assert validator.is_valid(tomllib.loads(arena_text(hero=having(*LISTED), abilities=[LOW_CUT])))
    for wrong in ({"dice": "many"}, {"on": ["never"]}, {"dise": 1}):
        assert not validator.is_valid(tomllib.loads(arena_text(hero=having({"name": "Knack", **wrong}))))


@pytest.mark.parametrize(
    ("written", "mend"),
    [
        ('"Deflecton"', 'Did you mean "Deflection"?'),
        ('"Agile 2"', 'Write "Agile" alone'),
        ('"Strong Back 0"', "from 1 to 20"),
        ('"Hardy"', "listed twice"),
        ('{ name = "X", from = "Ripost" }', 'Did you mean "Riposte"?'),
        ('{ name = "X", dificulty = 1 }', 'Did you mean "difficulty"?'),
        ('{ name = "X", dice = 1, on = "meele" }', 'Did you mean "melee"?'),
        ('{ name = "X", dice = 1, skills = "melle" }', 'Did you mean "melee"?'),
        ('{ name = "X", dice = 1, against = "prome" }', 'Did you mean "prone"?'),
        ('{ name = "X", dice = 1, cost = "1 momentun" }', 'Did you mean "momentum"?'),
        ('{ name = "X", qualities = "Vicous 1" }', 'Did you mean "Vicious"?'),
        ('{ name = "X", do = "hrut {self} 1" }', 'Did you mean "hurt"?'),
        ('{ name = "X", do = "hurt {traget} 1" }', 'Did you mean "target"?'),
        ('{ name = "X", on = "melee", armor = 1 }', 'Write on = "hit"'),
        ('{ name = "X", on = "turn", dice = 1 }', "Add a moment"),
        ('{ name = "X", on = "turn-start", then = "attack" }', 'Write on = "parried"'),
        ('{ name = "X", on = "sheet", doom = 1 }', 'on = "turn"'),
        ('{ name = "X", together = true }', "Add reroll"),
        ('{ name = "X", at_least = 1 }', "Add difficulty"),
        ('{ name = "Riposte", cost = "2 doom" }', 'from = "Riposte"'),
        ("{ dice = 1 }", "Add name"),
        ('{ name = "X", on = "melee", then = "attack" }', "for ever"),
        ('{ name = "X", on = "melee", then = "attack", cost = "0 doom" }', "for ever"),
        ('{ name = "X", on = "hit", do = "hurt {self} 1" }', "for ever"),
        ('{ name = "X", on = "fatigued", fatigue = 1 }', "for ever"),
        ('{ name = "Again", on = "turn", do = "ability again" }', "for ever"),
    ],
)
def test_a_mistake_gets_its_line_and_the_likely_mend(written, mend):
    (problem,) = problems_in(f'[[combatants]]\nname = "Amra"\nabilities = [\n  "Hardy",\n  {written},\n]')
    assert problem.startswith("test.toml:5: ") and mend in problem


def test_a_mistake_in_a_files_own_ability_gets_its_line():
    (problem,) = problems_in('[[abilities]]\nname = "Knack"\non = "melee"\narmor = 1')
    assert problem.startswith("test.toml:4: ")


def echo(*names):
    return having({"name": "Echo", "on": "hit", "do": [f"hurt {name} 1" for name in names]}, vigor=999)


@pytest.mark.parametrize(
    ("cast", "line"),
    [
        ({"hero": echo("foe"), "foe": echo("hero")}, "hurt hero 1"),
        ({"hero": echo("foe", "other"), "foe": echo("hero", "other"), "other": echo("hero", "foe")}, "hurt hero 1"),
        ({"hero": having({"name": "Echo", "on": "turn-start", "do": ["end-round", "turn hero"]})}, "turn hero"),
        ({"hero": having({"name": "Echo", "on": "fatigued", "do": "hurt {self} 1 fatigue"})}, "hurt hero 1 fatigue"),
    ],
)
def test_one_that_sets_itself_off_in_play_is_refused_by_name_and_can_be_revoked(cast, line):
    game = arena(**cast)
    refusal = game.refused(line)
    assert (refusal.code, "Echo sets itself off" in refusal.message) == ("endless", True)
    assert "Echo" in game(refusal.message.split("`")[1])


def test_a_chain_that_ends_is_let_through():
    game = arena(hero=echo("ally"), ally=echo("foe"), foe=echo("other"))
    game(FOES_TURN, "hurt hero 1")
    assert [lost(game, who) for who in ("Hero", "Ally", "Foe", "Other")] == [1, 1, 1, 1]
