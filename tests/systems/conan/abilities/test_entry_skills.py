"""The library's talents that bear on tests, each by its name alone, with typed dice."""

import pytest

from encounter_tui.systems.conan.sheet.skills import SKILLS
from tests.systems.conan.abilities.bearers import (
    BALLISTA,
    BOG,
    CURSE,
    FOES_TURN,
    HIT,
    SHOT,
    at_sea,
    check_idle,
    damage_dice,
    expert_in,
    hero_with,
    offered,
    offers,
    shown,
    take,
)
from tests.systems.conan.abilities.marks import entries, entry, unranked
from tests.systems.conan.arena import BOW, SWORD, d20s, difficulty, lost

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
