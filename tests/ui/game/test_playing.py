"""Actions by keys: how few they take, and what is shown on the way."""

import re

from tests.playing import Game
from tests.ui.sitting import presses
from tests.ui.tables import YARD


def test_a_foes_plain_attack_takes_five_keys(sit):
    game = Game(YARD)
    game("interrupt guard1")
    app, keys = sit(game), "a1<enter><enter><enter>"
    app(keys)
    assert len(presses(keys)) == 5
    assert game["Amra.vigor"] < 12 and game["pending"] is None


def test_a_heros_attack_from_called_results_takes_ten_keys(sit):
    game = Game(YARD)
    game("turn bran")
    app, keys = sit(game), "a23s<enter>7d2<enter><enter>"
    app(keys)
    assert len(presses(keys)) == 10
    # 7 less 1 of armor, which is also the 5 that make a Wound. 3 successes at D1 leave 2 Momentum.
    assert (game["Guard 2.vigor"], game["Guard 2.wounds"], game["momentum"], game["pending"]) == (2, 1, 4, None)


def test_the_dialogue_shows_the_dice_owed_the_odds_and_the_damage_before_it_is_applied(sit):
    game = Game(YARD)
    app = sit(game)
    app("<enter>a1")
    assert "Melee 14/3 at D1" in app.screen and "2d20" in app.screen
    assert "Hit 91%" in app.screen  # 1 - (6/20)²
    app("3 14<enter>1 2 2 1 1 3<enter>")
    assert "Vigor 8 → 2" in app.words and game["Guard 1.vigor"] == 8
    assert "8/8" in next(line for line in app.lines if "Guard 1" in line and "■" in line)
    app("b<enter>")
    assert game["Guard 1.vigor"] == 1
    assert "1/8" in next(line for line in app.lines if "Guard 1" in line and "■" in line)
    assert "Amra ↔ Guard 1" in app.screen


def test_a_wrong_count_of_dice_stays_to_be_mended(sit):
    app = sit()
    app("<enter>a13<enter>")
    assert "✗" in app.screen and ": roll 3" in app.screen
    app(" 14<enter>")
    assert app.commands[-1] == "roll 3 14"


def test_escape_goes_back_a_list_and_then_cancels_with_a_refund(sit):
    game = Game(YARD)
    app = sit(game)
    assert "Set › Amra" in app("<enter>=1")
    assert "Set: who" in app("<escape>")
    app("<escape>a1m")
    assert game["momentum"] == 1
    app("<escape>")
    assert (game["momentum"], game["pending"]) == (2, None)


def test_a_choice_that_the_rules_refuse_says_why_and_can_be_overruled(sit):
    game = Game(YARD)
    game("turn amra; attack guard1; roll 19 19; done")
    app = sit(game)
    app("a2")
    assert (
        "has used this round's Standard action" in app.words and "overrules" in app.screen and game["pending"] is None
    )
    app("!")
    assert game["pending"] and app.commands[-1].startswith('force attack "Guard 2"')


def test_a_key_that_cannot_be_used_says_why(sit):
    app = sit()
    assert "nobody's turn" in app("m")
    assert "} does nothing now" in app("}")
    assert not app.commands


def test_undo_and_redo_by_command_and_by_action(sit):
    game = Game(YARD)
    app = sit(game)
    app("<enter>")
    before = game.state
    app("a13 14<enter>1 2 2 1 1 3<enter><enter>")
    after = game.state
    assert "Undid" in app("u") and game["Guard 1.vigor"] == 8 and game["pending"]
    app("yU")
    assert game.state == before and "attacks" not in "\n".join(app.lines[:-7])
    app("Y")
    assert game.state == after


def test_a_digit_between_actions_begins_a_free_roll(sit):
    app = sit()
    app("2d6+4<enter>")
    assert app.commands == ["roll 2d6+4"] and "Roll 2d6+4" in app.screen


def test_help_lists_what_can_be_done_and_runs_it(sit):
    game = Game(YARD)
    app = sit(game)
    assert "What can be done now" in app("?")
    assert "nobody's turn" in app("move")
    app("<ctrl+u>rename<enter>1Conan<enter>")
    assert "Conan" in game.state["combatants"] and not app.page.dialogs


def test_a_sheet_is_one_key_away_and_the_arrows_walk_through_everyone(sit):
    app = sit()
    assert "Melee 14/3" in app("i")
    assert "Melee 19/1" in app("<right><right>")
    assert "Melee 19/1" in app("<escape><tab><down><down><enter>")


def test_a_large_screen_shows_the_sheet_of_whoever_is_acting(sit):
    app = sit(size=(160, 60))
    assert "Melee 14/3" not in app.screen
    assert "Melee 14/3" in app("<enter>")


def test_the_command_line_completes_and_remembers_across_a_restart(sit):
    game = Game(YARD)
    app = sit(game)
    assert ": hurt Amra " in app(":hur<tab>am<tab>")
    app("3<enter>")
    assert game["Amra.vigor"] == 10
    sit(game)(":<up><enter>")
    assert game["Amra.vigor"] == 8


def test_pasted_lines_run_as_far_as_the_first_refusal(sit):
    app = sit()
    app(":")
    app.paste("doom +1\n# why not\nhurt nobody 1\ndoom +1\n")
    assert app.commands == []
    assert ": hurt nobody 1" in app("<enter>")
    assert app.commands == ["doom +1"]


def test_no_pane_changes_sides_when_a_long_list_opens(sit):
    app = sit()

    def sides():
        return {place.panel.title: place.x for place in app.page.play.desk.places}

    before = sides()
    assert "more" in app("A")
    assert sides() == before


def test_initiative_follows_the_turn_and_returns_to_the_top_with_the_round(sit):
    game = Game(YARD)
    game("add guard 20; force turn guard22")
    app = sit(game)
    app("<tab><up><enter><escape>")  # opens the group
    assert "▶ Guard 22" in app.screen and "12/12" not in app.screen
    assert "12/12" in app(":end-round<enter>")


def test_with_no_enemy_left_a_friend_is_not_attacked_unasked(sit):
    game = Game(YARD)
    game("remove guard1; remove guard2; remove lurker; turn amra")
    app = sit(game)
    assert "▶ 1 Bran" in app("a") and game["pending"] is None
    assert "No enemy is on this list" in app("<enter>") and game["pending"] is None
    assert "Amra attacks Bran" in app("1")


def test_a_plural_name_takes_a_bare_apostrophe(sit):
    game = Game(YARD)
    game('rename guard1 "Shrine wardens"; interrupt shrine')
    assert "Shrine wardens' turn: " in sit(game).screen


def test_choices_without_a_key_are_counted_where_their_names_would_be_cut(sit):
    game = Game(YARD)
    game("turn amra; attack guard1; roll 1 2; damage 1 1 3 3 4 4")
    hints = sit(game, size=(200, 40)).screen.partition("enter Apply")[2]
    assert re.search(r"space \d more", hints) and "…" not in hints
