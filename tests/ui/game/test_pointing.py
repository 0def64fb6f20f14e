"""What is under the mouse."""

import re

import pytest

from tests.playing import Game
from tests.ui.tables import YARD


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (50, 20)])
def test_every_name_in_a_pane_points_to_its_owner(sit, size):
    game = Game(YARD)
    game("turn amra; place guard1 gate")
    app = sit(game, size=size)
    desk = app.page.play.desk
    meant = {name: ("who", game[f"{name}.id"]) for name in ("Amra", "Bran", "Guard 1", "Guard 2", "Lurker")}
    meant |= {name: ("zone", name) for name in ("Yard", "Gate")}
    seen = set()
    for y, line in enumerate(app.lines[1:]):
        for found in re.finditer("|".join(meant), line):
            if place := desk.place_at(found.start(), y):
                assert desk.pointed(found.start(), y) == desk.pointed(found.end() - 1, y) == meant[found[0]]
                seen.add((place.panel.title, found[0]))
    assert seen >= {("Zones", "Yard"), ("Zones", "Amra"), ("Initiative", "Amra"), ("Transcript", "Gate")}
    assert desk.pointed(0, 0) is None and desk.pointed(5, size[1] - 2) is None


def test_a_box_is_its_zone_and_a_row_its_combatant(sit):
    game = Game(YARD)
    app = sit(game, size=(120, 36))
    for text, meant in (("Cover 2", ("zone", "Gate")), ("12/12", ("who", game["Amra.id"]))):
        y = next(y for y, line in enumerate(app.lines) if text in line)
        assert app.page.play.desk.pointed(app.lines[y].index(text), y - 1) == meant
