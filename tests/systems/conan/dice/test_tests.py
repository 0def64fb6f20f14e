"""Tests, helpers, struggles, and what talents may do to them."""

import pytest

from tests.systems.conan.arena import arena, d20s, difficulty

PHYSICAL = ["acrobatics", "melee", "stealth", "athletics", "resistance", "parry", "ranged-weapons", "sailing"]
MENTAL = [
    "insight",
    "observation",
    "survival",
    "thievery",
    "alchemy",
    "craft",
    "healing",
    "linguistics",
    "lore",
    "warfare",
    "animal-handling",
    "command",
    "counsel",
    "persuade",
    "society",
    "discipline",
    "sorcery",
]
ATTRIBUTES = {
    "agility": (7, "acrobatics melee stealth"),
    "brawn": (8, "athletics resistance"),
    "coordination": (9, "parry ranged-weapons sailing"),
    "awareness": (10, "insight observation survival thievery"),
    "intelligence": (11, "alchemy craft healing linguistics lore warfare"),
    "personality": (12, "animal-handling command counsel persuade society"),
    "willpower": (13, "discipline sorcery"),
}
SCORES = {name: score for name, (score, _) in ATTRIBUTES.items()}
FIELDS = {
    "combat": "melee parry ranged-weapons warfare",
    "movement": "acrobatics athletics sailing stealth",
    "fortitude": "discipline resistance survival",
    "knowledge": "alchemy craft healing linguistics lore sorcery",
    "social": "animal-handling command counsel persuade society",
    "senses": "insight observation thievery",
}


@pytest.mark.parametrize(("faces", "successes"), [("2 11", 2), ("3 11", 1), ("10 11", 1), ("11 20", 0), ("1 2", 4)])
def test_a_die_scores_one_at_the_target_number_and_two_at_focus(faces, successes):
    game = arena()
    game(f"test hero lore D0; roll {faces}; done")
    assert game["momentum"] == successes


def test_with_no_focus_a_natural_one_is_one_success():
    game = arena(hero={"skills": {"lore": "10/0"}})
    game("test hero lore D0; roll 1 15; done")
    assert game["momentum"] == 1


def test_a_pass_needs_as_many_successes_as_the_difficulty():
    game = arena()
    assert "Hero fails" in game("test hero lore D3; roll 1 15; done")
    assert "Hero passes" in game("test hero lore D3; roll 1 5; done")
    assert game["momentum"] == 0


@pytest.mark.parametrize(
    ("training", "span", "face", "complications"),
    [(1, 1, 20, 1), (1, 1, 19, 0), (0, 1, 19, 1), (0, 1, 18, 0), (1, 3, 18, 1), (1, 3, 17, 0)],
)
def test_the_complication_range(training, span, face, complications):
    sheet = {"attributes": {"intelligence": 9}, "skills": {"lore": {"expertise": training}}}
    game = arena(hero=sheet, options={"complication_range": span})
    said = game(f"test hero lore; roll 5 {face}")
    assert said.count("1 Complication") == complications
    assert "Hero passes" in game("done")
    assert game["doom"] == 10


def test_one_roll_can_widen_the_range():
    assert "2 Complications" in arena()("test hero lore; adjust complication-range +1; roll 19 19")


@pytest.mark.parametrize(("who", "doom"), [("hero", 12), ("foe", 8)])
def test_a_complication_is_traded_once_for_two_doom(who, doom):
    game = arena()
    game(f"test {who} lore; roll 20 15; complication")
    assert game["doom"] == doom
    assert game.refused("complication").code == "no-complication"


@pytest.mark.parametrize("skill", PHYSICAL + MENTAL)
def test_wounds_raise_physical_skills_and_trauma_the_rest(skill):
    game = arena(hero={"now": {"wounds": 1, "trauma": 2}})
    game(f"test hero {skill}")
    assert difficulty(game) == (2 if skill in PHYSICAL else 3)


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_the_target_number_is_the_attribute_plus_expertise(attribute):
    score, skills = ATTRIBUTES[attribute]
    game = arena(
        hero={"attributes": SCORES, "skills": {skill: {"expertise": 2, "focus": 1} for skill in skills.split()}}
    )
    for skill in skills.split():
        assert f"{score + 2}/1" in game(f"test hero {skill}; roll 15 15")


@pytest.mark.parametrize("field", FIELDS)
def test_a_field_is_both_expertise_and_focus_for_its_skills(field):
    game = arena(foe={"attributes": SCORES, "skills": None, "fields": {field: 2}})
    for score, skills in ATTRIBUTES.values():
        for skill in skills.split():
            rating = f"{score + 2}/2" if skill in FIELDS[field].split() else f"{score}/0"
            assert f" {rating} " in game(f"test foe {skill}; roll 18 18")


def test_three_bonus_dice_at_most_from_all_sources():
    game = arena(momentum=3)
    game("test hero lore; buy 1 momentum; buy 1 doom; buy 1 fortune")
    assert game.refused("buy 1 doom").code == "dice-cap"
    assert "4 dice" in game.refused("roll 1 2 3 4 5").message
    game("roll 15 15 15 15; done")
    assert (game["momentum"], game["doom"], game["Hero.fortune"]) == (3, 11, 2)


def test_force_overrules_the_cap():
    game = arena()
    assert "The GM overrules" in game("test hero lore; force buy 4 doom")
    assert d20s(game) == 6


@pytest.mark.parametrize(
    ("rule", "faces", "momentum"),
    [("score", "15 15 + 1", 0), ("score", "5 15 + 1", 1), ("pass", "5 15 + 1", 0), ("pass", "5 5 + 1", 2)],
)
def test_when_helpers_count(rule, faces, momentum):
    game = arena(options={"helpers": rule})
    game(f"test hero lore D2; assist ally counsel; roll {faces}; done")
    assert game["momentum"] == momentum


def test_a_helper_is_outside_the_cap_and_buys_nothing():
    game = arena()
    game("test hero lore; buy 3 doom; assist ally lore")
    assert game.refused("buy 1 doom for ally").code == "not-testing"
    game("roll 5 15 15 15 15 + 5; done")
    assert game["momentum"] == 1


def test_helping_an_action_takes_a_standard_but_a_called_test_does_not():
    game = arena()
    game("test hero lore; assist ally lore; roll 0s; turn hero; use lore; assist ally lore; roll 0s; turn ally")
    assert game.refused("attack foe").code == "no-action"


@pytest.mark.parametrize(
    ("roll", "verdict", "momentum", "doom"),
    [
        ("4s vs 2s", "Hero wins", 2, 10),
        ("2s vs 4s", "Foe wins", 0, 12),
        ("4s vs 0s", "Hero wins", 3, 10),
        ("0s vs 3s", "Foe wins", 0, 12),
        ("0s vs 0s", "Nobody wins", 0, 10),
        ("2s vs 2s", "Hero wins", 0, 10),
        ("2s vs 2s; tiebreak", "Foe wins", 0, 9),
    ],
)
def test_a_struggle(roll, verdict, momentum, doom):
    game = arena()
    assert verdict in game(f"test hero athletics; oppose foe athletics; roll {roll}; done")
    assert (game["momentum"], game["doom"]) == (momentum, doom)


def test_a_tie_within_one_side_goes_to_whoever_started_it():
    game = arena()
    game("test other athletics; oppose foe athletics; roll 1s vs 1s")
    assert game.refused("tiebreak").code == "no-tie"
    assert "Other wins" in game("done")


def test_inhuman_gives_automatic_successes_with_its_attribute():
    game = arena(foe={"inhuman": {"brawn": 2}})
    game("test foe athletics; roll 15 15; test foe lore; roll 15 15; done")
    assert game["doom"] == 11


@pytest.mark.parametrize(
    ("script", "momentum"),
    [
        ("adjust difficulty -1; roll 5 5", 2),
        ("roll 5 5; adjust difficulty +1", 0),
        ("buy 3 doom; adjust dice +1; roll 5 5 5 5 5 5", 5),
        ("roll 15 15; adjust successes +2", 1),
        ("roll 5 15; adjust momentum +2", 2),
        ("roll 15 15; adjust momentum +2", 0),
        ("roll 5 15; reroll-d20 15 to 1", 2),
    ],
)
def test_talents_bend_any_roll(script, momentum):
    game = arena()
    game(f"test hero lore; {script}; done")
    assert game["momentum"] == momentum


def test_why_itemises_the_difficulty():
    game = arena(hero={"now": {"wounds": 2}, "conditions": ["dazed"]})
    assert "D4: base 1, Wounds +2, Dazed +1" in game("test hero melee; why")


def test_enter_never_rolls_for_someone_at_the_table():
    game = arena(hero={"rolls": "table"})
    game("interrupt foe; attack hero; defend; continue")
    assert game.question.default is None
    assert game.refused("done").code == "table-rolls"
    assert "Hero: Parry 10/2 at D1, called: 9 successes" in game("roll 9s")


def test_each_roller_can_be_given_separately():
    game = arena()
    game("test hero lore; assist ally lore; oppose foe lore; roll 1 for ally; roll 5 15 for foe")
    assert game.question.owner == game["Hero.id"]
    game("roll 2s for hero; done")
    assert game["momentum"] == 3


def test_dice_can_be_paid_for_after_a_called_result():
    game = arena()
    game("test hero lore; roll 3s 1c; buy 2 doom; done")
    assert (game["momentum"], game["doom"]) == (2, 12)


def test_an_unknown_skill_is_asked_for_once_and_never_guessed():
    game = arena(foe={"skills": None})
    game("test foe lore")
    assert (game.question.default.line, game.refused("done").code) == ("rating Foe", "unknown-stat")
    game("roll 12 1")
    assert (game.question.typed, game.refused("done").code) == ("rating", "unknown-stat")
    game("rating 12/1; done; test foe lore; roll 12 12; done")
    assert game["doom"] == 10 + 2 + 1
    game("test foe melee; roll 9 9; set foe melee 9/0; done")
    assert game["doom"] == 14


def test_an_attribute_that_is_set_moves_what_is_derived_from_it():
    sheet = {"attributes": {"brawn": 9}, "skills": {"resistance": {"expertise": 2}}, "vigor": None}
    game = arena(hero=sheet)
    assert "Resistance 14/0" in game("set hero brawn 12; test hero resistance; roll 0s")
    game("turn hero; attack foe with unarmed; roll 2s")
    assert (game["Hero.vigor"], "5 dice" in game.refused("damage 1").message) == (14, True)


@pytest.mark.parametrize("line", ["roll 5", "roll 5 5 5", "roll 5 21", "roll 5 5 + 5", "roll 5 5 vs 5 5", "roll x y"])
def test_wrong_dice_are_refused(line):
    game = arena()
    game("test hero lore")
    assert game.refused(line).code in ("dice-count", "bad-face")


def test_a_free_roll_knows_combat_dice():
    said = arena()("roll 4cd")
    faces = [int(face) for face in said.split("(")[1].split(")")[0].split()]
    assert (
        f"= {sum({1: 1, 2: 2, 5: 1, 6: 1}.get(face, 0) for face in faces)}, {sum(face > 4 for face in faces)} Effect"
        in said
    )
