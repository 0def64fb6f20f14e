import re

import pytest

from encounter_tui.store.library import Library
from tests.playing import Game, problems_in

SCENE = """
system = "gurps"
heroes = ["Ann"]
[[tables]]
name = "Night"
dice = "2d6"
rows = [
  { roll = "2-4", text = "{1d4+1} wolves", do = "add wolf {1d4+1}" },
  { roll = 5, text = "An owl" },
  "A fox",
  { roll = "7-11", text = "Quiet" },
  { roll = "12+", text = "A ghost" },
]
"""


@pytest.mark.parametrize(
    ("dice", "text"),
    [
        ("1 1", "wolves"),
        ("2 2", "wolves"),
        ("2 3", "An owl"),
        ("3 3", "A fox"),
        ("3 4", "Quiet"),
        ("5 6", "Quiet"),
        ("6 6", "A ghost"),
        ("5 6 plus 4", "A ghost"),
        ("1 2 plus -5", "wolves"),
    ],
)
def test_both_ends_of_each_row(dice, text):
    assert text in Game(SCENE)(f"table night {dice}")


def test_dice_in_a_row_come_to_one_figure():
    game = Game(SCENE)
    wolves = int(re.search("([2-5]) wolves", game("table night 1 1"))[1])
    assert len(game["combatants"]) == 1 + wolves


def test_a_result_is_secret_unless_the_table_says_otherwise():
    game = Game(SCENE)
    game("table night 2 3; table weather 6 6")
    told = game.seat("ann", "Ann").table.markdown()
    assert "Fog" in told and "owl" not in told


def test_one_made_up_on_the_spot():
    game = Game(SCENE)
    game("table-new Doors oak, iron, bead curtain")
    assert "Doors: bead curtain" in game("table doors 3")
    assert game.refused("table doors 4").code == "bad-face"


def test_the_librarys_tables_can_be_rolled():
    for name in Library("gurps").entries("tables"):
        assert f"{name}: " in Game(SCENE)(f"table {name}")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"7-11"', '"9-11"', ':11: The table "Night" has a gap: no row for 7-8 on 2d6'),
        ('"2-4"', '"3-4"', "no row for 2 on"),
        ('  { roll = "12+", text = "A ghost" },\n', "", "no row for 12 on"),
        ('"7-11"', '"6-11"', "two rows for 6"),
        ('"7-11"', '"11-7"', '"11-7" is no roll'),
        ("add wolf", "scene", "cannot give `scene`"),
    ],
)
def test_check(old, new, said):
    (problem,) = problems_in(SCENE.replace(old, new))
    assert said in problem


def test_several_dice_may_be_typed_as_their_total():
    rows = '[{ roll = "2-6", text = "low" }, { roll = "7+", text = "high" }]'
    game = Game(f'heroes = ["Ann"]\n[[tables]]\nname = "Tide"\ndice = "2d6"\nrows = {rows}')
    assert ("Tide: low" in game("table tide 6"), "Tide: high" in game("table tide 7")) == (True, True)
    assert game.refused("table tide 13").message == "2d6 comes to 2 to 12, not 13."
