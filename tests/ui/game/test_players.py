"""A player's own screen: their hero, the story, the company, and what they missed."""

import pytest

from encounter_tui.engine.edges.seats import Seat
from encounter_tui.table import absence, company
from encounter_tui.table.offers.offering import Offering
from tests.playing import Game
from tests.ui.game.test_seats import apart
from tests.ui.tables import YARD

NARROW = (45, 24)


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("encounter_tui.ui.game.page._COMPANY_SECONDS", 0)
    return Game(YARD, path=tmp_path / "yard.save")


@pytest.mark.parametrize("size", [NARROW, (80, 24), (160, 50)])
def test_the_screen_leads_with_my_hero_whoever_is_acting(sit, game, size):
    game("turn bran; hurt amra 4")  # her Armor stops 1
    app = sit(game.seat("ana", "Amra"), size=size)
    assert "You: Amra" in app.lines[2] and "Vigor 9/12" in app.lines[3]
    assert "Attacks: Axe" in app.screen and "Rain on the cobbles." in app.screen
    assert "Tier" in app("<tab>")


def test_of_two_heroes_it_follows_the_one_who_acts(sit, game):
    app = sit(game.seat("ana", "Amra", "Bran"))
    assert "You: Amra" in app.screen
    assert "You: Bran" in app(":turn bran<enter>")


@pytest.mark.parametrize(
    ("source", "hero"),
    [
        ("skirmish", "Brenna"),
        ("temple-of-the-coil", "Brother Aldo"),
        ("snake-cult-raid", "Conan"),
        ("ogres-at-the-ford", "Ysolde"),
    ],
)
def test_at_45_columns_nothing_is_cut_off_and_tab_brings_the_other_panes(sit, source, hero):
    app = sit(Game(source).seat("ana", hero), size=NARROW)
    desk = app.page.play.desk
    assert "…" not in app.screen and desk.places[-1].height > 5
    for panel in desk.panels:
        assert f" {panel.title} " in app("<tab>")


@pytest.mark.parametrize("keys", ["<space>", "-", "?", "?e", "f", "w", "a<enter><space>"])
def test_at_45_columns_the_chosen_row_of_a_list_or_a_menu_is_given_whole(sit, keys):
    game = Game("first-fight")
    game("next")
    app = sit(game.seat("ana", "Brenna"), size=NARROW)
    app(keys)
    dialog = app.page.dialog
    items = getattr(dialog, "shown", dialog.items)
    for item in items[:25]:
        assert item.label in app.words and app.page.host.settings.prose(item.blocked or item.detail) in app.words
        assert "▶" in app.screen and "…╮" not in app.screen
        app("<down>")


def test_at_45_columns_the_lines_under_an_open_sheet_are_whole(sit):
    app = sit(Game("first-fight").seat("ana", "Brenna"), size=NARROW)
    assert "esc close" in app("i")
    assert "Still to act: Brenna, Ishkel, Toll-taker, Cutpurse 1 and 1 more." in app.words


def test_a_player_sees_who_is_connected_and_the_gm_at_the_machine_is_one(sit, game):
    path, ana = game.table.save.path, game.seat("ana", "Amra")
    app = sit(apart(ana), size=NARROW)
    assert "Nobody else is connected." in app.screen
    with (
        company.seated(path, ana.table.seat, guest=True),
        company.seated(path, Seat(name="ben", role="player"), guest=True),
    ):
        gm = sit(apart(game))
        assert "Connected: ana and ben." in gm.until("ben joined") + gm(":who<enter>")
        app.until("Connected: GM, ben")
        gm.page.leave()
        app.until("Connected: ben")


def test_a_gm_who_is_alone_leaves_no_card_beside_the_save(sit, game):
    sit(apart(game)).page.poll()
    assert company.seats(game.table.save.path) == []


def test_a_seat_exports_to_the_screen_with_no_clipboard(sit, game, monkeypatch):
    printed = []
    monkeypatch.setattr("encounter_tui.ui.game.story.exporting.print_and_wait", printed.append)
    ana = game.seat("ana", "Amra")
    assert "scrollback" in sit(ana)("x11")
    assert printed == [ana.table.markdown(players=True)]


def test_coming_back_shows_what_was_missed_and_whose_go_it_is(sit, game):
    ana, ben = game.seat("ana", "Amra"), game.seat("ben", "Bran")
    ana("say Back soon")
    ben("say Farewell")
    game("note Seen already; note Taken back")
    absence.leave(game.table.save, ana.table.seat)
    assert "Since you left" not in sit(apart(ana)).screen

    game("undo; note A horn sounds; whisper ana For you; whisper ben For another; hurt lurker 1; turn bran")
    app = sit(apart(ana), size=NARROW)
    assert "Since you left Bran's turn" in app.words
    assert "A horn sounds" in app.words and "For you" in app.words
    assert not any(word in app.words for word in ("Back soon", "Farewell", "Seen already", "For another", "Lurker"))
    assert "You: Amra" in app("<enter>")
    assert "Since you left" not in sit(apart(ben)).screen


def test_every_screen_says_who_has_stepped_away(sit, game):
    ana, ben = game.seat("ana", "Amra"), game.seat("ben", "Bran")
    ana("step-away")
    with company.seated(game.table.save.path, ana.table.seat, guest=True):
        for seat, said in ((ana, "you (away)"), (ben, "ana (away)"), (game, "ana (away)")):
            app = sit(apart(seat), size=(120, 30))
            app.page.poll()
            assert said in app("<escape>")


def test_a_player_is_called_as_soon_as_the_next_turn_is_theirs_to_start(game):
    ben = game.seat("ben", "Bran")
    game("turn amra")
    assert Offering(ben.table).call == ""
    game("end")
    assert Offering(ben.table).call == "Your turn"


def test_at_45_columns_the_way_to_type_dice_is_given_whole(sit, game):
    game("turn amra; attack guard1; roll 1 1")
    assert "with 2 Effects)" in sit(game.seat("ana", "Amra"), size=NARROW).words


@pytest.mark.parametrize("key", ["<space>", ";", ".", "-"])
def test_at_80_columns_a_menu_explains_its_chosen_row_whole(sit, key):
    app = sit()
    app(f"n{key}")
    for item in app.page.dialog.items:
        assert app.page.host.settings.prose(item.detail) in app.words and "▶" in app.screen
        app("<down>")
