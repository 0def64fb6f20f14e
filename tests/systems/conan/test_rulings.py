"""`adjust`, free attacks, the spends that are only words, and attacks with terms of their own."""

import pytest

from tests.playing import problems_in
from tests.systems.conan.arena import BOW, SWORD, arena, arena_text, armed, difficulty, lost

DISPLAY = {"name": "Trophy", "kind": "threaten", "skill": "melee", "range": "close", "damage": 3}


def picked(game, line, *answers):
    """Follows pick lists as the keys do. An answer that is no label is typed."""
    for answer in answers:
        guide = game.table.guide()
        prompt = guide.prompt(line)
        choice = next((each for each in prompt.choices if each.label == answer), None)
        line = choice.line if choice else guide.typed(prompt, answer)
        if choice and not choice.asks:
            return game(line)
    assert game.table.guide().prompt(line) is None
    return game(line)


@pytest.mark.parametrize("stage", range(3))
@pytest.mark.parametrize(
    ("ruling", "taken"),
    [("flat-damage +2", 5), ("flat-damage -1", 2), ("soak +2", 1), ("soak -5", 5), ("quality vicious 1", 4)],
)
def test_a_blow_is_adjusted_at_any_stage(stage, ruling, taken):
    game = arena(foe={"armor": 2})
    lines = ["roll 1s", "damage 2 2 5 3", "done"]
    lines.insert(stage, f"adjust {ruling} from the balcony")
    assert "(from the balcony)." in game("turn hero; attack foe", *lines)
    assert lost(game, "Foe") == taken


def test_a_quality_added_after_the_dice_acts_on_their_effects():
    game = armed()
    game("damage 5 3 3 3; adjust quality knockdown; done")
    assert game["Foe.conditions"] == ["prone"]


def test_a_hazard_is_adjusted_too():
    game = arena(zones={"Yard": {"hazard": {"kind": "fire", "damage": 2}}})
    game("turn hero; move yard; adjust soak +1; adjust flat-damage +2; roll 0s; adjust damage-dice +1")
    game("damage 2 2 1; done")
    assert lost(game, "Hero") == 6


def test_short_forms_mean_what_they_did():
    game = armed()
    game("adjust damage +1; adjust dam +1; adjust s +2; damage 1 1 1 1 1 1; done")
    assert (lost(game, "Foe"), game["momentum"]) == (6, 2)
    game("test ally stealth; spend ob")
    assert difficulty(game) == 2


def test_damage_is_flat_once_its_dice_have_fallen():
    game = armed()
    game("damage 1 1 3 3")
    assert game.refused("adjust damage-dice -1").code == "not-now"
    game("adjust damage +2; done")
    assert lost(game, "Foe") == 4


@pytest.mark.parametrize(
    ("line", "code"),
    [("adjust soak +1", "not-now"), ("adjust quality sharp", "unknown-name"), ("adjust dice +1 for x", "unknown-name")],
)
def test_what_cannot_be_adjusted(line, code):
    game = arena()
    game("test hero stealth")
    assert game.refused(line).code == code


def test_a_reason_may_hold_for_and_is_asked_for_by_keys():
    game = arena()
    game("turn hero; attack foe; defend")
    assert game("adjust difficulty +1 blind for a moment") == "Hero: difficulty +1 (blind for a moment)."
    said = picked(game, "adjust", "with a reason", "difficulty", "+2", "off guard for a moment", "Foe")
    assert said == "Foe: difficulty +2 (off guard for a moment)."
    assert (difficulty(game), difficulty(game, 1)) == (2, 3)


def test_a_free_attack_costs_no_action_and_no_reaction():
    game = arena()
    said = picked(game, "adjust-attack", "Hero", "Foe", "caught with his back turned")
    assert "Hero has a free attack (caught with his back turned)." in said
    game("with bow; roll 3s; damage 1 1 1 1; done")
    game("turn hero; attack foe; roll 1s; damage 1 1 1 3; done")
    assert (lost(game, "Foe"), game.table.state.acting.reactions, game["doom"]) == (7, 0, 10)


def test_a_free_attack_finishes_what_is_rolled_and_takes_a_missile_from_afar():
    game = armed(other={"zone": "Yard"})
    game("damage 1 1 3 3; adjust attack other hero")
    assert (lost(game, "Foe"), game.question.title) == (2, "Other attacks Hero with Bow")
    assert "(an ambush)" in game("cancel; adjust attack foe ally an ambush with bow")
    assert game.question.title == "Foe attacks Ally with Bow"


def test_obtain_information_is_a_regular_spend_of_one_a_question():
    game = arena()
    game("test hero lore; roll 0s")
    assert game.refused("spend obtain-information").code == "not-passed"
    assert "Hero asks: who built it?" in game("done; test hero lore; roll 4s; spend obtain-information 2 who built it?")
    game("done")
    assert game["momentum"] == 1


def test_change_stance_stands_or_drops():
    game = arena()
    game("test hero acrobatics; roll 3s; spend change-stance")
    assert game["Hero.conditions"] == ["prone"]
    game("spend change-stance; done")
    assert (game["Hero.conditions"], game["momentum"]) == ([], 0)


@pytest.mark.parametrize(
    ("words", "told", "pools"),
    [
        ("2 bars the door for a while", "Hero: bars the door for a while", (1, 10)),
        ("2 bars the door doom", "Hero: bars the door", (3, 12)),
        ('1 "foretells his doom"', "Hero: foretells his doom", (2, 10)),
        ('1 shouts "run"', 'Hero: shouts "run"', (2, 10)),
        ('1 "waits for Ally"', "Hero: waits for Ally", (2, 10)),
        ("3 slips away for foe", "Foe: slips away", (3, 7)),
    ],
)
def test_momentum_buys_whatever_is_agreed(words, told, pools):
    game = arena(momentum=3)
    assert told in game(f"turn hero; spend other {words}").splitlines()
    assert (game["momentum"], game["doom"]) == pools


def test_the_keys_ask_who_spends_when_it_is_nobodys_turn():
    game = arena(momentum=3)
    assert "Ally: a rope" in picked(game, "spend", "Something else", "2", "a rope", "Ally")
    assert game["momentum"] == 1


def test_fortune_adds_to_the_story():
    game = arena()
    assert game.refused("fortune story a rope").code == "ambiguous"
    said = picked(game, "fortune", "story", "a boat waits for us", "Ally")
    assert said.splitlines() == ["Ally spends Fortune on the story: Fortune 3 → 2.", "a boat waits for us"]
    game.seat("a", "Hero")("fortune story the guard owes me")
    assert game.seat("a", "Hero").refused("fortune story more for ally").code == "not-yours"
    game("test hero lore; fortune story I have read this; cancel")
    assert (game["Hero.fortune"], game["Ally.fortune"]) == (1, 2)


def test_a_display_is_a_threat_with_its_own_skill():
    game = arena(hero={"skills": {"melee": "15/5", "persuade": "5/0"}, "attacks": [SWORD, DISPLAY]})
    game("turn hero; threaten foe; defend")
    assert [line.split(" at ")[0] for line in game.question.lines] == ["Hero: Melee 15/5", "Foe: Discipline 10/2"]
    game("roll 15 16 vs 0s; damage 1 2 3; done")
    assert (lost(game, "Foe", "resolve"), lost(game, "Foe")) == (3, 0)


@pytest.mark.parametrize(("uses", "too_soon", "back"), [("round", "", "round"), ("scene", "round", "scene")])
def test_an_attacks_cost_and_uses_are_paid_and_refunded(uses, too_soon, back):
    waits = {"": "", "round": "turn hero; end; next; next; next; end", "scene": "scene; create Foe"}
    game = arena(hero={"attacks": [SWORD, {**DISPLAY, "cost": ["2 doom"], "uses": uses, "if": "a foe is slain"}]})
    attack = "adjust attack hero foe with trophy"
    assert "if a foe is slain" in game(attack)
    game("with sword")
    assert game["doom"] == 10
    game("with trophy; roll 0s; done", waits[too_soon])
    assert (game["doom"], game.refused(attack).code) == (12, "used-up")
    game(waits[back], attack)
    assert game["doom"] == 14


def test_an_attack_with_terms_is_not_spent_unasked():
    game = arena(hero={"attacks": [{**BOW, "name": "Bomb", "uses": "scene"}, {**DISPLAY, "if": "a kill"}, SWORD]})
    assert "with Sword" in game("turn hero; attack foe")
    assert "with Glare" in game("cancel; threaten foe")


@pytest.mark.parametrize(
    ("size", "price"), [({"size": "2H"}, 3), ({"qualities": ["2h, Stun"]}, 3), ({"size": "1H"}, 2)]
)
def test_a_size_of_2h_is_two_handed(size, price):
    game = armed(foe={"attacks": [{**SWORD, **size}]}, momentum=3)
    game("spend disarm")
    assert game["momentum"] == 3 - price


@pytest.mark.parametrize(
    ("keys", "told"),
    [({"size": "1H", "qualities": ["2H"]}, "Keep one size"), ({"skill": "mele"}, '"melee"'), ({"uses": "x"}, "scene")],
)
def test_a_mistake_in_an_attack_is_named(keys, told):
    (problem,) = problems_in(arena_text(hero={"attacks": [{**SWORD, **keys}]}))
    assert told in problem


def test_called_shot_is_refused_once_armor_is_given_up():
    game = armed(foe={"armor": 1}, momentum=2)
    game("damage 2 2 2 2; location torso; sacrifice armor")
    assert game.refused("spend called-shot head").code == "too-late"
    game("undo; spend called-shot head")
    assert game["momentum"] == 0
