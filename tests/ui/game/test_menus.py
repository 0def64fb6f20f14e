"""The few hints, the menus that have the rest, and the help."""

import pytest

from encounter_tui import systems
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table
from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.menus import contents
from encounter_tui.ui.pages.keys import APP, MENUS
from tests.playing import Game
from tests.ui.sitting import Sitting
from tests.ui.tables import YARD

FIGHTS = ("skirmish", "sea-fight", "temple-of-the-coil", "snake-cult-raid", "ogres-at-the-ford")


def hints(app):
    """The keys in the dialogue."""
    sight, keys = app.page.play.sight, app.app.settings.keys
    lines = [*dialogue.answers(sight, keys, 500, 4, str), *dialogue.tools(sight, keys, 500, 4)]
    return [text for line in lines for text, role in line if role == "key"]


@pytest.mark.parametrize("name", FIGHTS)
def test_every_moment_has_eight_to_ten_hints_and_the_menus_have_every_command(name):
    with Sitting(Table(open_game(name, new=True, seed=1))) as app:
        play = app.page.play

        def check():
            shown = hints(app)
            assert len(set(shown)) == len(shown) and (1 if play.sight.question else 8) <= len(shown) <= 10, app.screen
            menus = contents(play, []).values()
            for items in menus:
                assert len({item.key for item in items} - {""}) == len(items)
            listed = {item.label for items in menus for item in items}
            offered = {choice.line for choice in play.sight.choices}
            usable = [each for each in play.sight.commands if not each.blocked and each.id not in APP]
            assert {each.label for each in usable if each.line not in offered} <= listed

        check()
        for line in (*["next"] * 6, "conclude", "scene", "create Ann side=heroes"):
            play.submit(f"force {line}", play.sight.moment)
            check()


def test_the_hints_follow_the_moment(sit):
    app = sit()
    assert hints(app)[0] == "enter" and "a" not in hints(app)
    app("n")
    assert {"a", "m", "f", "n"} <= set(hints(app))
    app("a1")
    assert len(hints(app)) <= 10 and {"enter", "d", "j", "space", "esc"} <= set(hints(app))
    app("<escape>:force turn guard1<enter>")
    assert {"a", "*"} <= set(hints(app)) and "f" not in hints(app)


def test_playing_the_foes_is_hinted_once_they_are_next(sit):
    app = sit()
    app("n")
    assert "#" not in hints(app)
    app("n")
    assert "#" in hints(app)
    app("n")
    assert "#" in hints(app)


@pytest.mark.parametrize("game", systems.NAMES)
def test_no_command_has_the_key_of_a_menu_or_the_label_of_another(game):
    commands = [each for each in systems.load(game).commands.values() if not each.answers]
    assert not {each.key for each in commands} & {APP[id].key for id in MENUS}
    labels = [(each.label or each.name).casefold() for each in commands]
    assert len(set(labels)) == len(labels) and "make up" not in labels


def test_a_menu_shows_direct_keys_and_has_letters_for_the_rest(sit):
    app = sit()
    screen = app("n;")
    assert "H Hurt" in screen and "h Hide" in screen
    app("h1")
    assert app.commands[-1] == "hide Amra" and not app.page.dialog
    app(";u")
    assert app.commands == ["next"]
    app(";;")
    assert not app.page.dialog


def test_a_letter_stays_as_the_moment_changes(sit):
    app = sit()

    def letters(keys):
        app(keys)
        menus = contents(app.page.play, [])
        return {item.label: item.key for id in ("scene-menu", "rulings") for item in menus[id]}

    before = letters("")
    for keys in ("n", "a1"):
        now = letters(keys)
        assert {"Hide", "Rename", "Timer"} <= now.keys()
        assert all(now[label] == before[label] for label in now.keys() & before.keys())


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_tab_goes_round_the_menus_and_the_arrows_reach_the_last_item(sit, size):
    app = sit(size=size)
    app("n ")
    for title in ("Actions", "Rulings", "Scene", "Table", "Actions"):
        screen = app("<end>")
        assert app.page.dialog.title == title and f"▶{app.page.dialog.items[-1].key} " in screen
        app("<tab>")


def test_the_menus_of_a_player_have_no_ruling(sit):
    app = sit(Game(YARD).seat("second", "Amra"))
    assert "rulings" not in app.screen
    assert "Note" in app("-") and "Secret" not in app.screen


def test_the_help_fits_a_small_screen_and_typing_finds_the_rest(sit):
    app = sit()
    screen = app("n?")
    assert "Command" in screen and "↓" not in "".join(app.lines[:-1]) and "Rename" not in screen
    assert "Rename" in app("rena")
    assert app("<ctrl+u>") == screen
    assert "Make someone up" in app("create")
    assert "✗" in app("<ctrl+u>full sail")


def test_a_capital_is_carried_out_with_a_word_on_caps_lock(sit):
    app = sit()
    assert "Caps Lock? A is Add, and a is Attack." in app("nA")
    assert app.page.dialog.title.startswith("Add")
    assert "Caps Lock? X is Remove, and x is export." in app("<escape>X")
    assert "Caps Lock" not in app("<escape>Z")
    assert "and d is Guard 1 Defends" in app("<escape>a1D")


def test_a_word_on_caps_lock_does_not_turn_an_answer_into_a_refusal(sit):
    app = sit()
    app("na1W")
    assert "Caps Lock? W is Why" in app.words and app.page.notice.role != "bad"


def test_a_foe_is_asked_for_doom_and_a_hero_for_momentum():
    game = Game(YARD)
    for who, pool in (("Amra", "Momentum"), ("guard1", "Doom")):
        game.table.submit(f"force turn {who}")
        assert game.table.guide().prompt("spend-other").title.endswith(f"how much {pool}")


def test_the_rulings_do_not_open_on_giving_up_the_chair(sit):
    screen = sit(Game("first-fight"))(";")
    assert "▶= Set" in screen and "The GM's chair" in screen
