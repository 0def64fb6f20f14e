"""Clicks in pick lists, wherever they are drawn."""

import pytest
from textual import events

from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.ui.game.ticking import Ticking


def click(app, text):
    """On the last place where the screen shows it."""
    y = max(at for at, line in enumerate(app.lines) if text in line)
    return app.send(events.MouseDown(None, app.lines[y].rindex(text), y, 0, 0, 1, False, False, False))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_one_click_moves_the_cursor_and_a_second_picks(sit, size):
    app = sit(size=size)
    app("na")
    assert "▶ 2 Guard 2" in click(app, "2 Guard 2")
    assert "Amra attacks Guard 2" in click(app, "2 Guard 2")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_help_takes_clicks_but_not_on_a_heading(sit, size):
    app = sit(size=size)
    before = app("n?")
    assert click(app, "Actions") == before
    click(app, "Skill test  ")
    assert app.page.dialog.current.label == "Skill test"


def test_a_list_in_columns_is_ticked_by_clicks(sit):
    app = sit()
    ticks = tuple(Tick(label=f"Omen {letter}", word=letter) for letter in "ABCDEFGHIJ")
    app.page.open(Ticking(app.page, Ticks(title="Omens", stem="tick", ticks=ticks), print))
    assert any("Omen A" in line and "Omen F" in line for line in app("<down>").splitlines())
    click(app, "Omen H")
    assert "[✓] Omen H" in click(app, "Omen H")


def test_the_home_screen_and_the_builder_take_clicks(home):
    app = home()
    for text in ("Build an encounter", "Build an encounter", "CROM", "CROM"):
        click(app, text)
    assert "CROM" in app.lines[0]
    second = app.page.dialog.shown[1]
    click(app, second.label)
    assert app.page.dialog.current is second
