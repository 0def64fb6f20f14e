"""Every ability of the library, by its name alone, with typed dice."""

import ast
import re
from pathlib import Path

import pytest

import encounter_tui
from encounter_tui.store.library import Library
from encounter_tui.systems.conan.files.ability_lists import named
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.modifiers import EFFECTS
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, SKILLS
from tests.systems.conan.abilities.bearers import (
    CURSE,
    FOES_TURN,
    HIT,
    PARRIED,
    SHOT,
    STRUCK,
    at_sea,
    damage_dice,
    having,
    hero_with,
    offered,
    offers,
    shown,
)
from tests.systems.conan.arena import BOW, SWORD, arena, d20s, difficulty, lost

TESTED = set()
BOG = {"Yard": {"hindrance": {"skill": "acrobatics", "difficulty": 3}}}
VOLLEY = {"attacks": [{**BOW, "qualities": ["Volley"]}], "loads": 3}
BALLISTA = {"ours": {"engines": [{"name": "Ballista", "range": "medium", "damage": 3}]}, "theirs": {"zone": "Ocean"}}
TOGETHER = "force turn other; move foe; force turn hero"


def unranked(name):
    return re.sub(r" \d$", "", name)


def entry(*names):
    TESTED.update(names)
    return lambda test: test


def entries(fields, *rows):
    """A table whose rows begin with an entry's name."""
    TESTED.update(unranked(row[0]) for row in rows)
    return pytest.mark.parametrize(fields, rows, ids=[f"{row[0]}-{at}" for at, row in enumerate(rows)])


def take(game, name):
    """By its key."""
    (choice,) = offers(game)
    assert unranked(name) in choice.label
    game.table.submit(choice.line)


def check_idle(game, *skills):
    """It neither applies to tests of these nor is offered at them."""
    for skill in skills:
        game(f"test hero {skill} D3")
        assert (len(game.question.lines), d20s(game), difficulty(game), offered(game)) == (1, 2, 3, False), skill
        game("roll 5 15")
        assert not offered(game), skill
        game("cancel")


# Rerolls


@entries(
    ("name", "skill"),
    ("Agile", "acrobatics"),
    ("Alchemist", "alchemy"),
    ("Captain", "command"),
    ("Courageous", "discipline"),
    ("Bind Wounds", "healing"),
    ("Sixth Sense", "insight"),
    ("Sharp Senses", "observation"),
    ("Sailor", "sailing"),
    ("Master Thief", "thievery"),
)
def test_one_d20_is_rerolled(name, skill):
    game = hero_with(name)
    check_idle(game, "lore")
    game(f"test hero {skill}; roll 15 16")
    assert offered(game, name)
    assert game.refused(f"ability {name} 15 16 to 1 1").code == "too-many"
    game(f"ability {name} 16 to 1; done")
    assert game["momentum"] == 1


def test_courageous_adds_the_focus_of_discipline_to_courage():
    game = hero_with("Courageous", hero={"skills": {"discipline": "12/3"}, "courage": 1})
    game("hurt hero 6 mental; hurt hero 2")
    assert (lost(game, "Hero", "resolve"), lost(game, "Hero")) == (2, 2)


@entries(("name", "skill"), ("Hardy", "resistance"), ("Quiet Wisdom", "counsel"), ("Blessed", "discipline"))
def test_the_failed_d20s_are_rerolled(name, skill):
    game = hero_with(name)
    check_idle(game, "lore")
    game(f"test hero {skill}; buy 1 doom; roll 5 15 16; ability {name} to 1 1; done")
    assert game["momentum"] == 4


def test_blessed_against_a_spell():
    game = hero_with("Blessed", foe={"spells": [CURSE]})
    game(FOES_TURN, "cast curse on hero; roll 1s vs 15 16")
    assert len(offers(game)) == 1
    assert "Hero resists" in game("ability blessed to 1 1; done")


@entry("Wise Veteran")
@pytest.mark.parametrize(("leader", "helper"), [("hero", "ally"), ("ally", "hero")])
def test_wise_veteran(leader, helper):
    game = hero_with("Wise Veteran")
    game(f"test {leader} lore; assist {helper}; roll 5 15 + 16; ability wise veteran to 1 1; done")
    assert game["momentum"] == 4
    game("test ally lore; roll 15 15")
    assert not offered(game)


@entries(("name", "fitting", "other"), ("No Mercy 2", HIT, SHOT), ("Accurate 2", SHOT, HIT))
def test_damage_dice_are_rerolled(name, fitting, other):
    game = hero_with(name)
    game(other, "damage 3 3 3 3")
    assert not offered(game)
    game("cancel; end-round", fitting, f"damage 3 3 3 3; ability {unranked(name)} to 2 2; done")
    assert lost(game, "Foe") == 4


@entry("Artillerist")
def test_artillerist():
    game = at_sea("marines", "Artillerist 2", "Accurate", **BALLISTA)
    game("siege shark with ballista; roll 3s; damage 3 3 3")
    assert not offered(game, "Accurate")
    game("ability artillerist to 2 2; done")
    assert game["Shark.structure"] == 12 - (4 - 1)


# More dice


@entries(
    ("name", "script", "judged"),
    ("Deft Blade", "turn hero; attack foe", False),
    ("An Ear to Listen", "hurt ally 1 mental; turn hero; move ally; treat ally resolve", False),
    ("An Ear to Listen", "hurt ally 5 mental; treat-harm ally trauma by hero", False),
    ("Seducer", "test hero persuade", True),
    ("Wary", "test hero discipline", True),
    ("Voice of Jhebbal Sag", "test hero animal-handling", True),
)
def test_two_d20s_for_each_point(name, script, judged):
    game = hero_with(name)
    check_idle(game, "melee", "counsel")
    game(script)
    if judged:
        take(game, name)
    game("buy 1 doom")
    assert (d20s(game), game["doom"]) == (4, 11)


@entries(
    ("name", "skills"),
    ("Might 2", "athletics"),
    ("Remorseless 2", "persuade command"),
    ("Strong-arm Tactics 2", "persuade command"),
)
def test_bonus_d20s(name, skills):
    game = hero_with(name)
    check_idle(game, "lore")
    for skill in skills.split():
        game(f"test hero {skill}")
        take(game, name)
        game("roll 5 5 5 5; done")
    assert game["momentum"] == 3 * len(skills.split())


@entry("Journeyman")
@pytest.mark.parametrize(("part", "expected"), [("die", (3, 2, 10)), ("ease", (2, 1, 11))])
def test_journeyman(part, expected):
    game = hero_with("Journeyman")
    game(f"test hero craft D2; ability journeyman {part}")
    assert (d20s(game), difficulty(game), game["doom"], offered(game)) == (*expected, False)


# More successes, and bonus Momentum


@entry("Strong Back")
def test_strong_back():
    game = hero_with("Strong Back 2")
    game("test hero athletics; roll 15 15; done; test hero lore; roll 5 15; done; test hero athletics; roll 5 15; done")
    assert game["momentum"] == 2


@entries(
    ("name", "script", "judged", "bonus"),
    ("Naturally Charming 2", "test hero persuade; roll 5 15", False, 2),
    ("Living Shadow 2", "test hero stealth; roll 5 15", True, 2),
    ("Motivate 2", "hurt ally 1 mental; turn hero; move ally; treat ally resolve; roll 5 15", False, 2),
    ("Healthy Paranoia", "surprise foe hero; roll 15 15 vs 5 15", False, 2),
    ("Protective Superstitions 2", f"{FOES_TURN}; cast curse on hero; roll 0s vs 5 15", False, 2),
    ("Marksman", SHOT, True, 1),
    ("Trick Shot", SHOT, False, 1),
)
def test_bonus_momentum(name, script, judged, bonus):
    game = hero_with(name, foe={"spells": [CURSE]})
    check_idle(game, "discipline", "counsel", "ranged-weapons", "observation")
    game(script)
    if judged:
        take(game, name)
    assert f"{bonus} Momentum ({unranked(name)} +{bonus} Momentum)" in shown(game)


def test_marksman_takes_the_minor_action():
    game = hero_with("Marksman")
    game(SHOT, "ability marksman; damage 3 3 3 3; done")
    assert game.refused("move yard").code == "no-action"


def test_trick_shots_note_is_shown_while_its_momentum_is_spent():
    game = hero_with("Trick Shot")
    game(SHOT, "damage 3 3 3 3")
    assert "not for damage" in shown(game)


# Less difficulty


@entries(
    ("name", "skill", "steps"),
    ("Nimble as a Cat 2", "acrobatics", 2),
    ("Born Swimmer 2", "athletics", 2),
    ("Human Spider", "athletics", 1),
    ("Catch the Wind 2", "sailing", 2),
    ("Sage 2", "lore", 2),
    ("Tracker 2", "survival", 2),
    ("Born Wild", "survival", 1),
    ("Garrulous 2", "society", 2),
    ("Sabotage!", "craft", 1),
    *((name, "survival", 1) for name in ("Desert-born", "Winter-born", "Homesteader", "Survivor", "Vagabond")),
    ("Sea Raider", "sailing", 1),
    ("Salt for Blood", "athletics", 1),
    ("Keen Senses", "observation", 2),
)
def test_less_difficulty_if_the_gm_agrees(name, skill, steps):
    game = hero_with(name)
    check_idle(game, "melee")
    game(f"test hero {skill} D3")
    assert difficulty(game) == 3
    take(game, name)
    game("roll 1 1; done")
    assert game["momentum"] == 1 + steps


@entry("Message Runner")
def test_message_runner():
    game = hero_with("Message Runner 2", zones=BOG)
    check_idle(game, "acrobatics")
    game("turn hero; move yard; roll 5 15; done")
    assert game["Hero.zone"] == "Yard"


def test_catch_the_wind_applies_by_itself_at_a_ships_helm():
    game = at_sea("helmsman", "Catch the Wind")
    game("full-sail sound")
    assert (difficulty(game), offered(game)) == (0, False)


def test_sabotage_applies_by_itself_to_a_repair():
    game = hero_with("Sabotage!", objects=[{"name": "Door", "structure": 9, "breaks": 4, "now": {"breaks": 2}}])
    game("treat-harm door by hero")
    assert (difficulty(game), offered(game)) == (1, False)


@entry("Shoot for the Horizon")
@pytest.mark.parametrize(("zone", "expected"), [("Yard", 1), ("Roof", 2)])
def test_shoot_for_the_horizon(zone, expected):
    game = hero_with("Shoot for the Horizon", foe={"zone": zone})
    game("turn hero; attack foe with bow")
    assert difficulty(game) == expected


@entry("Ballistics")
@pytest.mark.parametrize(("rank", "expected"), [(1, 2), (3, 1)])
def test_ballistics(rank, expected):
    game = at_sea("marines", f"Ballistics {rank}", **BALLISTA)
    game("siege shark with ballista")
    assert difficulty(game) == expected
    game("roll 2s")
    assert damage_dice(game) == 3 + rank
    game("cancel; arrows shark; roll 4s")
    assert damage_dice(game) == 4


# One skill in place of another


def expert_in(skill, name, **changes):
    return hero_with(name, hero={"skills": {**dict.fromkeys(SKILLS, "10/2"), skill: "16/5"}, **changes})


def all_but(skill):
    return " ".join(each for each in SKILLS if each not in (skill, "alchemy", "sorcery"))


@entries(
    ("name", "used", "replaced", "doom"),
    ("Accent", "linguistics", "persuade", 0),
    ("Body Language", "linguistics", "insight", 0),
    ("Commanding Men", "command", "linguistics persuade", 0),
    ("Guardsman's Eye", "command", "observation insight", 0),
    ("Sophist", "counsel", "persuade society", 0),
    ("Calming Oratory", "counsel", "command discipline persuade", 0),
    ("Chirurgeon", "healing", "command", 0),
    ("Avoid Danger", "healing", "survival", 0),
    ("Eyes in the Forest", "animal-handling", "observation", 0),
    ("See the Soul", "insight", "society thievery", 0),
    ("The Enemy of My Enemy", "lore", "command counsel persuade", 0),
    ("Play the Part", "lore", "stealth", 0),
    ("Sea Legs", "sailing", "acrobatics athletics resistance", 0),
    ("Alone at Sea", "sailing", "craft", 0),
    ("Old Salt", "sailing", all_but("sailing"), 1),
    ("Delver in the Dark", "sorcery", "insight lore thievery", 0),
    ("Remedies and Rewards", "survival", "healing alchemy", 0),
    ("Appraisal", "thievery", "insight lore", 0),
    ("Easy Money", "thievery", "observation", 0),
    ("Walk In, Walk Out", "thievery", "stealth", 0),
    ("Thief", "thievery", "society", 0),
    ("Burglar", "thievery", all_but("thievery"), 1),
    ("General", "warfare", "command counsel persuade", 0),
)
def test_one_skill_in_place_of_another(name, used, replaced, doom):
    game = expert_in(used, name)
    (ability,) = game.table.state.combatants[game["Hero.id"]].abilities
    for row in ability.rows:
        assert set(row.skills or SKILLS) - set(row.except_) == set(replaced.split())
    game(f"test hero {replaced.split()[0]}")
    take(game, name)
    game("roll 5 16; done")
    assert (game["momentum"], game["doom"]) == (2, 10 + doom)


@entry("Animal Healer")
@pytest.mark.parametrize(("tags", "expected"), [(["beast"], 1), ([], 2)])
def test_animal_healer(tags, expected):
    game = hero_with("Animal Healer", ally={"tags": tags})
    game("hurt ally 1; turn hero; move ally; treat ally vigor; ability animal healer")
    assert ("Animal Handling" in shown(game), difficulty(game)) == (True, expected)


@pytest.mark.parametrize(("part", "expected"), [("animal", 1), ("person", 2)])
def test_animal_healer_with_no_patient_in_the_scene(part, expected):
    game = hero_with("Animal Healer")
    game(f'test hero healing; ability "animal healer" {part}')
    assert difficulty(game) == expected


@entry("Stubborn as a Mule")
def test_stubborn_as_a_mule():
    game = expert_in("resistance", "Stubborn as a Mule")
    check_idle(game, "discipline")
    game("hurt hero 5; test hero discipline")
    take(game, "Stubborn")
    assert "Resistance 16/5" in shown(game)


@entry("Death Dealer")
def test_death_dealer():
    game = expert_in("stealth", "Death Dealer", attacks=[{**SWORD, "qualities": ["Hidden 1"]}, BOW])
    game("turn hero; attack foe with bow")
    assert not offered(game)
    game("with sword")
    take(game, "Death Dealer")
    game("roll 16 17")
    assert damage_dice(game) == 5


# In a fight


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


# Creatures


@entry("Fear", "Inured to Fear")
def test_fear():
    game = arena(foe=having("Fear 3"), ally=having("Inured to Fear"))
    assert "Inured to Fear" in game.refused("fear ally").message
    game("fear hero")
    assert difficulty(game) == 3


@entries(
    ("name", "skill"), *{each: (f"Inhuman {each.title()} 2", skill) for skill, each in ATTRIBUTE_OF.items()}.values()
)
def test_inhuman(name, skill):
    game = arena(foe=having(name))
    game(f"test foe {skill}; roll 15 15; done")
    assert game["doom"] == 11


@entry("Dread Creature")
def test_dread_creature():
    assert arena(foe=having("Dread Creature 3"))["doom"] == 13


@entries(
    ("name", "condition"),
    ("Inured to Pain", "dazed"),
    ("Inured to Pain", "staggered"),
    ("Inured to Poison", "poisoned"),
)
def test_inured(name, condition):
    game = arena(foe=having(name))
    assert name in game(f"condition foe {condition}; condition foe hindered")
    assert game["Foe.conditions"] == ["hindered"]


@entry("Fast Recovery")
def test_fast_recovery():
    game = arena(foe=having("Fast Recovery 3"))
    game("hurt foe 4", FOES_TURN)
    assert lost(game, "Foe") == 1
    game("end-round", FOES_TURN)
    assert lost(game, "Foe") == 0


@entry("Incorporeal")
def test_incorporeal():
    game = arena(foe=having("Incorporeal 3"))
    game(HIT, "damage 2 2 2 3; cover 2 2 1; done")
    assert lost(game, "Foe") == 1


REMINDERS = (
    ("Inured to Cold", "test hero resistance"),
    ("Inured to Heat", "test hero resistance"),
    ("Inured to Disease", "test hero resistance"),
    ("Night Vision", "test hero observation"),
    *((name, "turn hero; move yard") for name in ("Flight", "Amphibious", "Unliving")),
)


@entries(("name", "script"), *REMINDERS)
def test_a_reminder_is_shown_at_its_roll(name, script):
    game = hero_with(name, zones=BOG)
    check_idle(game, "lore")
    game(script)
    assert f"{name}: " in shown(game)


@entry("Jaded")
def test_jaded_is_a_note_on_the_sheet():
    game = hero_with("Jaded 2")
    lines = dict(line for section in game.table.sheet(game["Hero.id"]) for line in section.lines)
    assert ("Resolve is 2 higher" in lines["Jaded 2"], game["Hero.max_resolve"]) == (True, 20)


# The library as a whole


@pytest.fixture
def library():
    shelf = Library("conan")
    return {name: named(name, shelf) for name in shelf.entries("abilities")}


def test_every_entry_has_a_test(library):
    assert set(library) == TESTED


def test_nine_in_ten_work_in_full(library):
    wordy = {name for name, ability in library.items() if any(row.text for row in ability.rows)}
    assert wordy == {*(name for name, _ in REMINDERS), "Jaded", "Trick Shot"}
    for name in library.keys() - wordy:
        ability = library[name]
        assert ability.fear or ability.inhuman or ability.attack or all(row.given & EFFECTS for row in ability.rows)
    assert len(wordy) * 10 <= len(library)


def test_every_entry_has_a_description(library):
    assert all(re.fullmatch(r"[^a-z{}][^{}]*\.", describe(ability)) for ability in library.values())


def _strings(path):
    """All in a source file but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docs = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    found = (node for node in nodes if isinstance(node, ast.Constant) and id(node) not in docs)
    return {node.value.casefold().replace("-", " ") for node in found if isinstance(node.value, str)}


def test_no_source_file_names_a_talent(library):
    # Fear is also a rule of the game, and Agile a ship's quality.
    names = {name.casefold().replace("-", " ") for name in library} - {"fear", "agile"}
    for path in (Path(encounter_tui.__file__).parent / "systems" / "conan").rglob("*.py"):
        assert not names & _strings(path), path
