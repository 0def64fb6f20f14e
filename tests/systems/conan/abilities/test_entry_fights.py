"""The library's talents for a fight, each by its name alone, with typed dice."""

import pytest

from tests.systems.conan.abilities.bearers import (
    BOG,
    FOES_TURN,
    HIT,
    PARRIED,
    SHOT,
    STRUCK,
    TOGETHER,
    VOLLEY,
    damage_dice,
    hero_with,
    offered,
    shown,
    take,
)
from tests.systems.conan.abilities.marks import entries, entry
from tests.systems.conan.arena import SWORD, d20s, difficulty, lost


@entry("Blood on Steel")
def test_blood_on_steel():
    game = hero_with("Blood on Steel", momentum=1)
    game(HIT, "damage 5 6 3 3")
    take(game, "Blood on Steel")
    game("done")
    assert (lost(game, "Foe"), game["momentum"]) == (4, 0)


@entry("Killing Strike")
def test_killing_strike():
    game = hero_with("Killing Strike", momentum=2)
    game(HIT, "damage 2 2 3 3")
    assert not offered(game)
    game("undo; damage 2 2 1 3")
    take(game, "Killing Strike")
    game("done")
    assert (game["Foe.wounds"], game["momentum"]) == (2, 0)


@entries(
    ("name", "script", "dice"),
    ("Murder in the Eyes", f"condition foe prone; {HIT}", 6),
    ("Murder in the Eyes", HIT, 4),
    ("Murder in the Eyes", f"condition foe prone; {SHOT}", 4),
    ("Force of Presence", "turn hero; threaten foe; roll 1s", 3),
    ("Force of Presence", HIT, 4),
    ("Anatomist", HIT, 5),
    ("Anatomist", "turn hero; threaten foe; roll 1s", 3),
    ("Anatomist", SHOT, 4),
    ("Brutal Brawler", "turn hero; attack foe with unarmed; roll 2s", 3),
    ("Brutal Brawler", HIT, 4),
)
def test_more_damage_dice(name, script, dice):
    game = hero_with(name)
    game(script)
    assert damage_dice(game) == dice


def test_brutal_brawler_ignores_improvised():
    game = hero_with("Brutal Brawler")
    game("turn hero; attack foe with unarmed; roll 2s; damage 5 6 1; done")
    assert lost(game, "Foe") == 3


@pytest.mark.parametrize(("wounds", "expected"), [(1, 1), (3, 2)])
def test_anatomist_is_vicious_and_treats_wounds(wounds, expected):
    game = hero_with("Anatomist", ally={"now": {"wounds": wounds}})
    game(HIT, "damage 5 6 3 3 3; done; treat-harm ally by hero")
    assert (lost(game, "Foe"), difficulty(game)) == (4, expected)


@entry("Grappler")
def test_grappler():
    game = hero_with("Grappler", momentum=1)
    game(HIT, "damage 5 5 3 3")
    assert not offered(game)
    game("cancel; attack foe with unarmed; roll 2s; damage 5 5")
    take(game, "Grappler")
    assert "Grappled 2" in game("done")
    assert game["momentum"] == 0


@entry("Pugilist")
@pytest.mark.parametrize("taking", ["", "ability pugilist"])
def test_pugilist(taking):
    game = hero_with("Pugilist")
    game(HIT, "damage 5 3 3 3", taking, "done")
    assert ("prone" in game["Foe.conditions"]) == bool(taking)


@entry("Adaptable Combatant")
@pytest.mark.parametrize(
    ("script", "foe", "expected"),
    [
        ("turn hero; attack foe", {"attacks": [{**SWORD, "reach": 3}]}, (1, 2)),
        ("condition foe prone; turn hero; attack foe", {}, (1, 3)),
        (f"{FOES_TURN}; attack hero", {}, (2, 2)),
    ],
)
def test_adaptable_combatant_is_offered_the_way_that_helps(script, foe, expected):
    game = hero_with("Adaptable Combatant", foe=foe)
    game(script)
    take(game, "Adaptable Combatant")
    assert (difficulty(game), d20s(game)) == expected


@entry("Crowd Pleaser")
def test_crowd_pleaser():
    game = hero_with("Crowd Pleaser")
    game(HIT, *["ability crowd pleaser"] * 3)
    assert (damage_dice(game), game.refused("ability crowd pleaser").code) == (1, "used-up")
    assert "With Crowd Pleaser (-3 cd)." in game("damage 1; spend bonus-damage 3; done")
    assert (lost(game, "Foe"), game["momentum"]) == (4, 0)


@entries(
    ("name", "weapon", "answer", "skill", "doom"),
    ("Deflection", "sword", "defend", "Parry", 10),
    ("Deflection", "bow", "defend", "Acrobatics", 11),
    ("Pantherish Twist", "sword", "defend", "Parry", 11),
    ("Pantherish Twist", "sword", "defend with acrobatics", "Acrobatics", 10),
    ("Pantherish Twist", "sword", "ability pantherish twist", "Acrobatics", 10),
    ("Pantherish Twist", "sword", "defend; ability pantherish twist", "Acrobatics", 10),
    ("Reflexive Block", "bow", "defend with parry", "Parry", 11),
    ("Reflexive Block", "bow", "ability reflexive block", "Parry", 11),
)
def test_defences(name, weapon, answer, skill, doom):
    game = hero_with(name)
    game(FOES_TURN, f"attack hero with {weapon}", answer)
    assert (game.question.lines[1].split()[1], game["doom"]) == (skill, doom)


@entry("Riposte")
def test_riposte():
    game = hero_with("Riposte")
    game(PARRIED)
    take(game, "Riposte")
    game("roll 1s; damage 2 1 3 3; done")
    assert (game["doom"], lost(game, "Foe"), game["turn"]) == (12, 3, "Foe")


@entry("Savage Instincts")
@pytest.mark.parametrize(
    ("script", "expected"), [("move yard", 2), ("move hall", 3), ("move ally", 2), ("move yard; end-round", 1)]
)
def test_savage_instincts(script, expected):
    """The Bow is best at Medium, so it is 1 harder at the Gate and in the Hall."""
    game = hero_with("Savage Instincts")
    game("turn hero", script, FOES_TURN, "attack hero with bow")
    assert difficulty(game) == expected


@entry("Quick Release")
def test_quick_release():
    game = hero_with("Quick Release", hero=VOLLEY)
    game("turn hero; attack foe")
    take(game, "Quick Release")
    assert game.refused("volley").code == "no-volley"
    game("roll 5 5 15 15; damage 1 1 1 1 1 1; done; end-round; turn hero; attack foe")
    assert (lost(game, "Foe"), game.refused("ability quick release").code) == (6, "no-loads")


@entry("Hail of Arrows")
def test_hail_of_arrows():
    game = hero_with("Hail of Arrows", hero={**VOLLEY, "loads": 1}, momentum=2)
    game("turn ally; move foe", TOGETHER, "attack foe; roll 2s; damage 2 2 3 3")
    take(game, "Hail of Arrows")
    game("spend secondary-target other; spend secondary-target ally; done; end-round; turn hero; attack foe")
    assert (lost(game, "Other"), lost(game, "Ally"), game.refused("volley").code) == (2, 2, "no-loads")


@entry("Blot Out the Sun")
@pytest.mark.parametrize(("foe", "taken"), [({"tier": "minion", "mob": 3}, 4), ({}, 2)])
def test_blot_out_the_sun(foe, taken):
    game = hero_with("Blot Out the Sun", foe=foe, momentum=2)
    game(TOGETHER, "attack foe with bow; roll 2s; damage 2 2 3 3; spend secondary-target other; done")
    assert lost(game, "Other") == taken


@entry("Iron Grasp")
def test_iron_grasp():
    game = hero_with("Iron Grasp")
    game(STRUCK)
    assert game.refused("spend disarm").code == "immune"


@entries(("name", "least"), ("Just a Scratch", 6), ("Just a Scratch 3", 8), ("Monstrous Creature", 7))
def test_a_wound_needs_more(name, least):
    game = hero_with(name)
    game(f"hurt hero {least - 1}; hurt hero {least}")
    assert game["Hero.wounds"] == 1


@entry("Impervious")
def test_impervious():
    game = hero_with("Impervious")
    game(STRUCK, "damage 2 2 3 3")
    assert not offered(game)
    game("undo; damage 2 2 2 3")
    take(game, "Impervious")
    game("done")
    game.expect("Hero.vigor=14, Hero.wounds=0, Hero.fortune=2")


@entry("Resilient")
def test_resilient():
    game = hero_with("Resilient 2", foe={"attacks": [{**SWORD, "qualities": ["Knockdown"]}]})
    game(STRUCK, "damage 5 5 5 3; avoid knockdown; done")
    assert (game["doom"], game["Hero.conditions"]) == (11, [])


@entry("Indefatigable")
@pytest.mark.parametrize("tolls", [(3,), (2, 1)])
def test_indefatigable(tolls):
    game = hero_with("Indefatigable")
    game(*(f"hurt hero {toll} fatigue" for toll in tolls))
    for left in (2, 1, 0):
        take(game, "Indefatigable")
        game.expect(f"Hero.fatigue={left}, Hero.vigor={20 - left}, doom={13 - left}")
    assert not offered(game)


@entry("Iron Will")
def test_iron_will():
    game = hero_with("Iron Will")
    game("hurt hero 4; hurt hero 4 mental; turn hero; recover resolve; roll 1s; done")
    assert (lost(game, "Hero"), lost(game, "Hero", "resolve")) == (2, 2)


@entry("Inspiring Leader")
@pytest.mark.parametrize(("zone", "faces"), [("Gate", "1 3 3 3"), ("Roof", "1 3")])
def test_inspiring_leader(zone, faces):
    game = hero_with("Inspiring Leader", hero={"zone": zone})
    game(FOES_TURN, f"threaten ally; roll 1s; damage 2 2; cover {faces}; done")
    assert lost(game, "Ally", "resolve") == 3


@entry("Heed My Words")
def test_heed_my_words():
    game = hero_with("Heed My Words")
    game("turn hero; ability heed my words on foe")
    assert ("Command" in shown(game), difficulty(game)) == (True, 1)
    game("roll 1s; damage 5 2 3 3; done")
    game.expect("Foe.resolve=17, Other.resolve=17, Foe.conditions has staggered")
    game("end-round; turn hero")
    assert (game.refused("ability heed my words on foe").code, offered(game)) == ("used-up", False)


@entry("Strategist")
def test_strategist():
    game = hero_with("Strategist", hero={"zone": "Yard"}, zones=BOG)
    game(FOES_TURN, "attack hero with bow; roll 1s; damage 2 2 3 3; cover 2 1; done")
    assert lost(game, "Hero") == 1
    game = hero_with("Strategist", hero={"zone": "Yard"})
    game(FOES_TURN, "attack hero with bow; roll 1s; damage 2 2 3 3; done")
    assert lost(game, "Hero") == 4


@entry("Ritualist")
@pytest.mark.parametrize(("skill", "faces"), [("sorcery", "5 5"), ("lore", "1")])
def test_ritualist(skill, faces):
    game = hero_with("Ritualist")
    game(f"test ally {skill}; assist hero; roll 5 15 + {faces}; done")
    assert game["momentum"] == 2
