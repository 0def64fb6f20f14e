"""A plain attack, and the tactics that make it."""

from math import sqrt

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep.simulation import Simulation, figures
from encounter_tui.systems.gurps.arms import weapons
from encounter_tui.systems.gurps.characters import Character
from tests.playing import Game, scene_of

HEAD = 'title = "Yard"\nsystem = "gurps"\n'
ROAD = '[[zones]]\nname = "A"\nadjacent = ["B"]\n[[zones]]\nname = "B"\nadjacent = ["C"]\n[[zones]]\nname = "C"\n'


def person(name, side, dx, more="", skills="sword = 14", note="Sword 1d+2 cut."):
    scores = f'st = 20\ndx = {dx}\niq = 10\nht = 10\ndr = 2\nskills = {{ {skills} }}\nnotes = "{note}"'
    return f'[[combatants]]\nname = "{name}"\nside = "{side}"\n{scores}\n{more}\n'


def duel(ann="", bor="", head=""):
    game = Game(HEAD + head + person("Ann", "heroes", 12, ann) + person("Bor", "foes", 10, bor))
    game("option morale-checks off; next")
    return game


@pytest.mark.parametrize(
    ("note", "found"),
    [
        ("Shortsword 1d+1, short bow 1d-1.", [("shortsword", "1d+1"), ("bow", "1d-1")]),
        ("Longbow (14): 2d(2) pi+. Reach 1.", [("bow", "2d(2) pi+")]),
        ("Sword 2d6+1 cutting", [("sword", "2d6+1 cutting")]),
        ("He hates the bow. Owes 2d silver.", []),
    ],
)
def test_a_weapon_is_a_skill_that_a_note_gives_damage(note, found):
    who = Character(name="Ann", skills={"sword": 10, "shortsword": 12, "bow": 11}, notes=(note,))
    assert [(each.skill, each.damage) for each in weapons(who)] == found


def test_an_attack_goes_through_the_defence_and_dr():
    game = duel(ann='rolls = "table"')
    assert game.table.guide().prompt("attack Bor") is None  # with one weapon, there is none to pick
    game("attack bor; roll 14")
    assert "Bor rolls Parry at 10" in game.question.lines[0]
    game("roll 11")
    assert game.refused("damage lots").code == "bad-dice"
    game("damage 8")
    assert (game["Bor.hp"], game.question) == (20 - (8 - 2) * 3 // 2, None)
    assert game.refused("attack bor").code == "turn-spent"


def test_only_the_first_defence_is_a_parry_and_a_critical_allows_none():
    game = duel(bor='traits = ["Combat Reflexes"]')
    assert "Bor parries" in game("attack bor; roll 10; roll 11")
    game("force attack bor; roll 10")
    assert "Dodge at 9" in game.question.lines[0]
    assert "hits critically" in game("roll 9; force attack bor; roll 4")


def test_a_hero_with_only_a_name_attacks_and_defends_by_what_is_called():
    game = Game(HEAD + 'heroes = ["Ann"]\n' + person("Bor", "foes", 10))
    game("option morale-checks off; next; attack bor; roll 9 at 13; roll 16; damage 6 imp")
    assert game["Bor.hp"] == 12
    assert "Ann dodges" in game("next; attack ann; roll 10; roll 7 at 8")


def test_a_turn_crosses_one_zone():
    game = duel(bor='zone = "C"', head=ROAD)
    assert game.refused("attack bor").code == "out-of-reach"
    game("move b")
    assert game.refused("attack bor").code == "out-of-reach"
    assert "Bor moves to B" in game("auto")


def test_simulated_hits_agree_with_the_exact_odds():
    archer = person("Ann", "heroes", 12, skills="bow = 12", note="Bow 1d.")
    post = person("Bor", "foes", 10, 'traits = ["Unfazeable"]', note="Sword 1d-9.")
    row = figures(Simulation(scene_of(HEAD + archer + post), 40, 1).run(1))["combatants"]["Ann"]
    # Of 216 falls, 160 are at most 12, of which 4 are critical; and 56 are at most a Dodge of 8.
    chance = 4 / 216 + 156 / 216 * (1 - 56 / 216)
    assert row["attacks"] > 500
    assert abs(row["hits"] - row["attacks"] * chance) <= 3.5 * sqrt(row["attacks"] * chance * (1 - chance))


def test_the_bundled_fight_is_both_won_and_lost():
    tally = Simulation(scene_of("ogres-at-the-ford"), 40, 1).run(1)
    assert tally.winners["heroes"] and tally.winners["foes"] and tally.winners["nobody"] < 2


def test_missing_figures_are_named():
    source = HEAD + person("Ann", "heroes", 8) + person("Bor", "foes", 10, note="Unarmed.")
    with pytest.raises(Refusal, match=r"Bor has no weapon \(a skill, and a note of its damage"):
        Simulation(scene_of(source))
    assert "cannot attack for Bor" in Game(source)("auto")


@pytest.mark.parametrize(("rolls", "asked"), [("app", False), ("table", True)])
def test_the_tactics_stop_at_a_defence_only_for_real_dice(rolls, asked):
    game = Game(f"""title = "Pier"
system = "gurps"
combatants = [
  {{ name = "Ines", side = "heroes", st = 10, dx = 10, ht = 10, hp = 90, rolls = "{rolls}" }},
  {{ name = "Thug", st = 10, dx = 14, ht = 14, skills = {{ axe = 14 }}, notes = "Axe 1d cut." }},
]""")
    said = game("auto")
    assert bool(game.question) == asked
    assert ("Ines rolls Dodge" in said) != asked
