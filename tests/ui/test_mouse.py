"""Clicks on hints, choices, names and zones, wherever they are drawn."""

import pytest
from textual import events

from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.game.answering.ticking import Ticking
from tests.playing import Game
from tests.ui.tables import POOLS, YARD


def click(app, text, which=max):
    """On the last place where the screen shows it, or with `min`, in the first such line."""
    y = which(at for at, line in enumerate(app.lines) if text in line)
    return app.send(events.MouseDown(None, app.lines[y].rindex(text), y, 0, 0, 1, False, False, False))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_turn_is_played_by_the_mouse_alone(sit, size):
    app = sit(size=size)
    click(app, "Next turn")
    click(app, "a Attack")
    assert "Amra attacks Guard 2" in click(app, "2 Guard 2")
    click(app, "Type")
    assert app.page.dialog.editor.text == "roll "
    click(app, "esc back")
    click(app, "Cancel")
    assert app.commands[-1] == "cancel"
    click(app, "undo")
    assert app.commands[-1].startswith("attack")


def test_hints_are_clicked_in_ascii_and_each_of_two_arrows_is_its_own_key(sit, monkeypatch):
    monkeypatch.setenv("ENCOUNTER_ASCII", "1")
    app = sit()
    app("ni")
    assert "(5 of 5)" in click(app, "<>")
    assert "(1 of 5)" in click(app, "> someone")


def test_a_menu_and_the_help_take_clicks_but_not_on_a_heading(sit):
    app = sit()
    before = app("n?")
    assert click(app, "Menus") == before
    click(app, "Rulings")
    click(app, "Hide")
    click(app, "Guard 1")
    assert app.commands[-1] == 'hide "Guard 1"'


def test_a_name_opens_the_sheet_from_a_pane_or_the_dialogue_and_changes_nothing(sit):
    app = sit()
    app("n")
    click(app, "Guard 2", min)
    assert app.page.dialog.title == "Guard 2"
    app("<escape>")
    click(app, "Amra's turn")
    assert (app.page.dialog.title, app.commands) == ("Amra", ["next"])


def test_a_name_in_a_pane_answers_the_list_that_offers_it(sit):
    app = sit()
    app("na")
    assert "Amra attacks Guard 2" in click(app, "Guard 2", min)


def test_a_name_that_the_list_does_not_offer_shows_the_sheet_and_leaves_the_list(sit):
    app = sit()
    before = app("na")
    click(app, "Amra", min)
    assert app.page.dialog.title == "Amra"
    assert app("<escape>") == before


def test_a_click_picks_a_friend_whom_enter_would_not(sit):
    app = sit()
    app(":remove guard1,guard2,lurker<enter>na")
    assert "No enemy is on this list" in app("<enter>")
    assert "Amra attacks Bran" in click(app, "1 Bran")


def test_a_click_on_a_group_opens_it(sit):
    app = sit(Game(YARD.replace("count = 2", "count = 5")))
    click(app, "Guard ×5")
    assert "Guard 4" in app.screen and not app.page.dialog


def test_a_zone_offers_what_can_be_done_there(sit):
    app = sit()
    app("n")
    click(app, "Gate", min)
    assert app.commands == ["next"]
    click(app, "Place in Gate")
    click(app, "Bran")
    assert app.commands[-1] == "place Bran Gate"
    click(app, "Gate", min)
    click(app, "Move: Gate")
    assert app.commands[-1] == "move Gate"


def test_a_zone_that_was_clicked_is_not_asked_for_again(sit):
    app = sit()
    click(app, "Gate", min)
    click(app, "New zone beside Gate")
    app("Road<enter>")
    assert app.commands == ["zone Road beside Gate"]


def test_a_name_narrows_a_list_whose_choices_end_in_names(sit):
    app = sit()
    app.page.open(
        Picker(app.page, "Attack", [Item(label, print) for label in ("Ram: Amra", "Ram: Bran", "Board: Bran")])
    )
    app("<down>")
    click(app, "Bran", min)
    assert [item.label for item in app.page.dialog.shown] == ["Ram: Bran", "Board: Bran"]


def test_an_entry_on_offer_under_a_sheet_is_clicked(sit):
    app = sit()
    app("nie")
    for _ in range(20):
        if (listing := app.page.dialog._here.listing) and listing.choices and not listing.single:
            break
        app("<tab>")
    app("s")
    second = app.page.dialog.filling.matches(listing, "s")[1].name
    click(app, f"  {second} ")
    assert any(second in entry.text for entry in app.page.dialog.filling.entries(listing))


def test_a_player_is_offered_no_ruling_and_nobody_hidden_in_a_zone(sit):
    app = sit(Game(YARD).seat("second", "Amra"))
    screen = click(app, "Gate", min)
    assert "Nobody is in Gate" in screen and "Place" not in screen


def test_the_command_line_takes_a_completion_and_a_name(sit):
    app = sit()
    app(":hu")
    click(app, "hurt")
    click(app, "Guard 2", min)
    assert app.page.dialog.editor.text == 'hurt "Guard 2" '


def test_a_list_in_columns_is_ticked_by_clicks(sit):
    app = sit()
    ticks = tuple(Tick(label=f"Omen {letter}", word=letter) for letter in "ABCDEFGHIJ")
    app.page.open(Ticking(app.page, Ticks(title="Omens", stem="tick", ticks=ticks), print))
    assert any("Omen A" in line and "Omen F" in line for line in app("<down>").splitlines())
    assert "[✓] Omen H" in click(app, "Omen H")


def test_a_cell_of_a_split_is_clicked(sit):
    app = sit(Game(POOLS))
    app("<enter>")
    y = max(at for at, line in enumerate(app.lines) if "Bran" in line)
    x = next(line for line in app.lines if "Combat" in line).index("Combat")
    app.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
    app("1<enter>")
    assert app.commands[-1].endswith("Bran 2 1 5 0")  # the last pool takes what is left of his 8


def test_the_home_screen_and_the_builder_take_clicks(home):
    app = home()
    click(app, "Build an encounter")
    click(app, "CROM")
    assert "CROM" in app.lines[0]
    click(app, "esc back")
    for name in ("Cellar", "Loft"):
        app(f"z{name}<enter>")
        app.page.dialogs.clear()
    app("<end>")
    click(app, "Cellar", min)
    assert app.page.row.name == "Cellar" and not app.page.dialog
    click(app, "Cellar", min)
    assert "Cellar" in app.page.dialog.title
