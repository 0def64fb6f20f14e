import pytest

from tests.playing import problems_in
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, VILLAIN, scene, toml_of
from tests.ui.sitting import Sitting

MAP = """zones = [
  { name = "Gate", inches = { Yard = 8 } },
  { name = "Yard", adjacent = ["Cell", "Tomb"] },
  { name = "Tower 2", climb = { Gate = 12 } },
  { name = "Cell", door = "locked" },
  { name = "Tomb", needs = "Snake crown", door = "one-way" },
]"""


def test_on_the_table_movement_is_the_total_in_inches():
    game = scene(HERO)
    assert "13 inches" in game("turn conan; move 2 burn 1; roll 3 4")
    assert "0 movement dice free, not 1" in game.refused("move 1").message


def test_inches_towards_a_zone_add_up():
    game = scene(HERO, top=MAP)
    assert '3" short of Yard' in game("turn conan; move yard 1; roll 5")
    assert game["Conan.zone"] == "Gate"
    game("move yard 1; roll 3")
    assert game["Conan.zone"] == "Yard"


def test_a_move_goes_on_through_zones_as_far_as_its_inches():
    game = scene(f'{HERO}, items = ["Snake crown"]', top=MAP)
    game("turn conan; move tomb 3; roll 6 6 1")
    assert game["Conan.zone"] == "Yard"
    game("end; turn conan; move tomb 1; roll 1")
    assert game["Conan.zone"] == "Tomb"
    assert "Nobody can leave" in game.refused("move yard 1").message


def test_a_tower_takes_twelve_inches_in_one_move():
    game = scene(f'{HERO}, items = ["Horse"]', top=MAP)
    game("turn conan; move tower 2 2; roll 6 5; move tower 1; roll 6")
    assert game["Conan.zone"] == "Gate"
    game("move tower 2 2; roll 6 6")
    assert game["Conan.zone"] == "Tower 2"
    game("end; turn conan; move gate 1; roll 6")
    assert game["Conan.zone"] == "Gate"


def test_breaking_a_lock_is_a_simple_action_beside_it():
    game = scene(HERO, top=MAP)
    game("turn conan")
    assert game.refused("unlock cell 1").code == "out-of-reach"
    game("place conan yard")
    assert "locked" in game.refused("move cell 1").message
    game("unlock cell 2; roll 2 4; move cell 1; roll 6")
    assert game["Conan.zone"] == "Cell"


def test_the_crown_passes_the_barrier_and_is_thrown_back():
    game = scene(f'{HERO}, zone = "Yard", items = ["Snake crown", "Wine"]', f'{FRIEND}, zone = "Yard"', top=MAP)
    game("turn sonja")
    assert "Snake crown" in game.refused("move tomb 1").message
    game("turn conan; move tomb 1; roll 6; give crown to sonja")
    assert game.refused("give wine to sonja").code == "out-of-reach"
    game("end; turn sonja; move tomb 1; roll 6")
    assert game["Sonja.zone"] == "Tomb"


def test_a_group_marches_on_its_own_dice_and_can_still_act():
    game = scene(HERO, GUARDS, top='zones = [{ name = "A", inches = { B = 2 } }, { name = "B" }]')
    game("turn guard1; march b; next")
    game.expect("Guard 1.zone=B, Guard 2.zone=B, turn=Guard 2, Guard 2.used=2")


@pytest.mark.parametrize(
    ("level", "faces", "word"),
    [
        ("simple", "3 3", "success"),
        ("simple", "1 4", "failure"),
        ("difficult", "6 6", "success"),
        ("difficult", "6 5", "failure"),
    ],
)
def test_a_simple_action_needs_six_and_a_difficult_one_twelve(level, faces, word):
    assert word in scene(HERO)(f"turn conan; test {level} 2; roll {faces}")


def test_a_burnt_die_makes_a_simple_action_sure():
    game = scene(HERO)
    assert "1: 17%, 2: 72%, 3: 95%" in game("turn conan; test simple; odds")
    assert "success" in game("commit 0 burn 1")
    assert (game["pending"], game["Conan.dice"]) == (None, 11)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            toml_of(HERO, top='zones = [{ name = "Gate", inches = { Yrad = 8 } }, { name = "Yard" }]'),
            'Did you mean "Yard"',
        ),
        (toml_of(HERO, top='zones = [{ name = "Tomb", needs = "Snake crwon" }]'), 'Did you mean "Snake crown"'),
        (toml_of('name = "Guard", dice = "2/2"'), "is not a split"),
        (toml_of('name = "Guard", side = "foes"'), "needs dice"),
        (toml_of(f'{HERO}, items = ["Hrose"]'), 'Did you mean "Horse"'),
        (toml_of(f'{VILLAIN}, harmed_by = ["magick"]'), 'Did you mean "magic"'),
        (toml_of('name = "Dealer", dice = 4, split = "3/3/3"'), "9 dice, of 4"),
        (toml_of(HERO, rest='[[markers]]\nfigure = "Owlbare"'), 'Did you mean "Owlbear"'),
        (toml_of(HERO, rest="[[markers]]\nlast = true"), "hides nothing"),
        (toml_of(VILLAIN, rest='[summoning]\ncreature = "Ghost"\nsummoners = { Deeler = 2 }'), 'Did you mean "Dealer"'),
        (toml_of(HERO, rest='[[scenery]]\nname = "Fire"'), "already a card"),
    ],
)
def test_a_bad_file_is_told_how_to_mend_it(text, words):
    (problem,) = problems_in(text)
    assert words in problem


def test_the_map_shows_each_distance():
    roof = '{ name = "Roof", climb = { Yard = 12 } }'
    game = scene(HERO, top=f'zones = [{{ name = "Gate", inches = {{ Yard = 8 }} }}, {{ name = "Yard" }}, {roof}]')
    assert [zone.spans for zone in game.seat("one", "Conan").table.board().zones] == [('8"',), ('8"', '12"'), ('6"',)]
    with Sitting(game.table) as sitting:
        assert '8"' in sitting.screen


def test_initiative_shows_the_inches_that_are_left():
    game = scene(HERO, top='zones = [{ name = "Gate", inches = { Yard = 8 } }, { name = "Yard" }]')
    game("turn conan; move yard 1; roll 3")
    for table in (game.table, game.seat("one", "Conan").table):
        assert table.board().panes[0].rows[0].cells[-1].text == '5" to Yard'
