"""Giving abilities and making them up, by keys at 80x24."""

import pytest

from encounter_tui import systems
from encounter_tui.prep.draft import Draft
from encounter_tui.ui.builder.actions import build
from tests.playing import Game
from tests.systems.conan.test_granting import PIT, held, person

LOW_CUT = "Low cut<enter>121221"


def test_low_cut_is_made_up_in_play_from_pick_lists(sit):
    app = sit(game := Game(PIT))
    app(f"K1{LOW_CUT}")
    (made,) = person(game, "Kerra").abilities
    assert (made.on, made.against, made.cost, made.damage_dice) == (("melee",), ("prone",), ("1 momentum",), 2)
    assert not app.page.dialogs


def test_a_few_letters_find_an_ability_and_a_digit_gives_its_rank(sit):
    app = sit(game := Game(PIT))
    assert "+1 success on Athletics" in app("K2strong b")
    app("<enter>2K2thi<enter>")
    assert held(game, "Ghoul") == ["Strong Back 2", "Thick Hide"]


def test_a_reminder_and_a_tag_are_typed(sit):
    app = sit(game := Game(PIT))
    app("K1Bane<enter>1undead<enter>9It's silver, so it bites.<enter>")
    (made,) = person(game, "Kerra").abilities
    assert (made.against, made.text) == (("undead",), "It's silver, so it bites.")


def builder(home):
    app = home()
    draft = Draft.new(systems.load("conan")).with_blocks([("combatants", {"name": "Kerra", "vigor": 9})])
    app.app.call_later(build, app.app.stage, draft)
    app.send()
    return app


def test_the_builder_picks_and_makes_up_with_the_same_lists(home):
    app = builder(home)
    app(f"k{LOW_CUT}kstrong b<enter>2kstrong b<enter>3")
    assert app.page.entry.whole["abilities"] == [
        {"name": "Low cut", "on": "melee", "against": "prone", "damage_dice": 2, "cost": "1 momentum"},
        "Strong Back 3",
    ]
    assert not app.page.dialogs and not app.page.draft.problems


def test_the_builders_form_leads_to_the_same_lists(home):
    app = builder(home)
    app("<enter>abil<enter><enter>defl<enter>")
    assert app.page.entry.whole["abilities"] == ["Deflection"] and "Add one" in app.screen


def test_one_key_leads_to_awards_healing_gear_and_rest(sit):
    game = Game(PIT)
    game("hurt kerra 4")
    app = sit(game)
    app("&11200<enter>1&61rope<enter>")
    game.expect("Kerra.xp=200, Kerra.gear has rope")
    app("^12<enter>1")
    assert game["Kerra.vigor"] == 10
    app("&31")
    assert game["Kerra.vigor"] == 12


def test_the_longest_description_is_read_whole_under_the_cursor(sit):
    app = sit(Game(PIT))
    app("K1")
    longest = max(app.page.dialog.items, key=lambda item: len(item.detail))
    app(longest.label)
    assert len(longest.detail) > 160 and longest.detail in app.words


@pytest.mark.parametrize(
    ("system", "typed", "told"),
    [
        ("basic", "Net", "Weapon: 1d2, missile, structure 3."),
        ("basic", "Hex", "Spell, Set, 2 MP. Milk turns."),
        ("gurps", "Dared", "+1 to morale."),
    ],
)
def test_the_other_games_say_what_each_grant_does(sit, system, typed, told):
    own = """weapons = [{ name = "Net", damage = "1d2", missile = true, structure = 3 }]
spells = [{ name = "Hex", school = "Set", cost = 2, text = "Milk turns." }]"""
    app = sit(Game(f'system = "{system}"\nheroes = ["Ann", "Bo"]\n' + own * (system == "basic")))
    assert told in app(f"K2{typed}")
