import pytest

from tests.playing import Game

SCENE = 'system = "gurps"\nheroes = ["Ann"]\n'
BANDS = ("Close range: a Free move", "Medium range: a Minor move", "Long range: a Sprint", "Extreme range")


@pytest.mark.parametrize(
    ("setting", "marks"),
    [
        ("stick indoors", (1.5, 4.5, 7.5)),
        ("stick outdoors", (3, 9, 15)),
        ("option outdoors on", (3, 9, 15)),
        ("option stick move", (2.25, 4.5, 9)),
        ("option stick move; stick outdoors", (4.5, 9, 18)),
        ("stick 6.3", (2.1, 6.3, 10.5)),
    ],
)
def test_each_side_of_each_mark(setting, marks):
    game = Game(SCENE)
    game(setting)
    for at, mark in enumerate(marks):
        assert BANDS[at] in game(f"measure {mark}")
        assert BANDS[at + 1] in game(f"measure {mark + 0.01:.2f}")


def test_the_pane_comes_and_goes_and_a_player_may_measure():
    game = Game(SCENE + "stick_length = 6")
    assert [row.cells[1].text for row in game.table.board().panes[1].rows] == ["2 in", "6 in", "10 in"]
    assert "Medium" in game.seat("ann", "Ann")('measure 5"')
    game("stick off")
    assert len(game.table.board().panes) == 1


@pytest.mark.parametrize("line", ["measure far", "measure -2", "stick 0", "stick long"])
def test_refusals(line):
    assert Game(SCENE).refused(line).code in ("not-a-number", "out-of-range")
