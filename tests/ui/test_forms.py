"""The forms and figures that any game may ask for."""

import pytest

from encounter_tui.engine.views.pieces import Cell, Lane, Pane, Tick, Ticks, row
from encounter_tui.ui.game.answering.ticking import Ticking
from encounter_tui.ui.panes.rows import RowsPanel
from tests.playing import Game
from tests.ui.tables import POOLS


@pytest.mark.parametrize(
    ("keys", "splits"),
    [
        ("37<down>24", ["3 7 2", "2 4 2"]),  # the last share takes what is left
        ("010<down>17", ["0 10 2", "1 7 0"]),  # two digits, where the pool allows them
        ("19<down>08", ["1 9 2", "0 8 0"]),  # 19 is too many, so the 9 is the next cell's
        ("37<left>++<down>26", ["3 9 0", "2 6 0"]),
    ],
)
def test_every_pool_is_split_on_one_screen(sit, keys, splits):
    app = sit(Game(POOLS))
    app(f"<enter>{keys}<enter>")
    assert app.commands == ["split Amra {} 0 Bran {} 0".format(*splits)]
    assert not app.page.dialogs
    assert "Amra splits" not in app("u")


def test_a_row_with_too_many_is_refused_and_stays_to_be_mended(sit):
    app = sit(Game(POOLS))
    assert "2 too many" in app("<enter>37<down>55")
    app("<enter>")
    assert not app.commands and "2 too many" in app.screen
    app("<left>3<enter>")
    assert app.commands == ["split Amra 3 7 2 0 Bran 5 3 0 0"]


def test_a_player_splits_only_their_own_pool(sit):
    app = sit(Game(POOLS).seat("second", "Bran"))
    app("<enter>24<enter>")
    assert [command.split()[:5] for command in app.commands] == [["split", "Bran", "2", "4", "2"]]


def test_digits_space_and_a_filter_tick_and_enter_runs_one_command(sit):
    app, ran = sit(), []
    ticks = tuple(Tick(label=name, word=name.lower(), ticked=name == "Dark") for name in ("Dark", "Rain", "Mud", "Fog"))
    app.page.open(Ticking(app.page, Ticks(title="Weather", stem="tick", ticks=ticks), ran.append))
    screen = app("1<down> fo<enter>")
    assert all(box in screen for box in ("[ ] Dark", "[✓] Rain", "[ ] Mud", "[✓] Fog")) and not ran
    app("<enter>")
    assert ran == ["tick rain fog"]


@pytest.mark.parametrize(
    ("width", "drawn"), [(20, "Caught ├─┼─●─┤ Away"), (16, "Caught ├┼●┤ Away"), (8, "├─┼─●─┤"), (3, "├●┤")]
)
def test_a_track_is_as_long_as_there_is_room_for(width, drawn):
    lane = Lane(at=2, length=3, start="Caught", end="Away", posts=(1,))
    (line,) = RowsPanel(Pane(title="Chase", rows=(row(Cell(lane=lane)),))).draw(width, 1, False)
    assert "".join(text for text, _ in line) == drawn


def test_splits_taken_as_offered_are_undone_by_one_key(sit):
    app = sit(Game(POOLS))
    assert "Bran splits" in app("<enter><enter>") and not app.page.dialogs
    assert "Amra splits" not in app("u") and not app.commands
