"""Dice as people type them, and dice in place of a number."""

import re

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.expressions import fall, labelled, reach, read_expression
from encounter_tui.engine.dice.faces import percentile
from tests.playing import Game

YARD = """
system = "conan"
[[combatants]]
name = "Brana"
side = "heroes"
vigor = 10
skills = { melee = "12/2" }
attacks = [{ name = "Axe", damage = 2 }]
[[combatants]]
name = "Rat"
count = 3
vigor = 30
"""
BOAR = 'system = "gurps"\n[[combatants]]\nname = "Boar"\nhp = 40\ndr = 2\n'
DUEL = 'system = "basic"\n[[combatants]]\nname = "Brana"\nside = "heroes"\nskills = { dodge = 43 }\n'


@pytest.mark.parametrize(
    ("text", "faces", "sides", "total"),
    [
        ("4d6kh3", [1, 5, 3, 6], 6, 14),
        ("4d6 k3", [1, 5, 3, 6], 6, 14),
        ("4d6dl1", [1, 5, 3, 6], 6, 14),
        ("4d6dh", [1, 5, 3, 6], 6, 9),
        ("2d20kl1+3", [17, 4], 20, 7),
        ("3d6!", [6, 2, 6, 6, 1, 3], 6, 24),
        ("2d20<=12", [12, 13], 20, 1),
        ("2d20 ≤ 12", [12, 1], 20, 2),
        ("5d6>4", [4, 5, 6, 1, 5], 6, 3),
        ("1d6x10", [4], 6, 40),
        ("1d6 × 10 + 1", [4], 6, 41),
        ("10*d6", [4], 6, 40),
        ("(2d6+6)x5", [1, 2], 6, 45),
        ("20-(1d4+1)", [3], 4, 16),
        ("2 d 6", [1, 2], 6, 3),
        ("1d6−1", [4], 6, 3),
        ("1d4 + -1", [4], 4, 3),
        ("3W6", [1, 2, 3], 6, 6),
        ("d00", [73], 100, 73),
        ("d%", [73], 100, 73),
    ],
)
def test_what_some_faces_come_to(text, faces, sides, total):
    left = list(faces)

    def draw(number, asked):
        assert asked == sides
        return tuple(left.pop(0) for _ in range(number))

    assert (fall(read_expression(text), draw).total, left) == (total, [])


@pytest.mark.parametrize(
    "text", ["2d6 3", "2d6+", "d0", "1d1!", "2d6kh3", "2d6k0", "1d20+4>=15", "3d", "3cd", "((1d6))", "1d6x", "x"]
)
def test_what_is_not_dice(text):
    with pytest.raises(Refusal) as caught:
        read_expression(text)
    assert caught.value.code == "bad-dice"


def test_an_explosion_comes_to_an_end():
    assert fall(read_expression("d2!"), lambda number, sides: (2,) * number).total == 800


@pytest.mark.parametrize(("text", "ends"), [("4d6kh3", (3, 18)), ("2d20<=9", (0, 2)), ("1d6x10-1d4", (6, 59))])
def test_the_least_and_the_most(text, ends):
    assert reach(read_expression(text)) == ends


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("2d20 loose slate", ("2d20", "loose slate")),
        ("2 d 6 + 1 damage to rat 2", ("2 d 6 + 1", "damage to rat 2")),
        ("1d6+1 # sand, 2d6 deep", ("1d6+1", "sand, 2d6 deep")),
        ("2d6 kick", ("2d6", "kick")),
    ],
)
def test_words_after_a_roll_are_its_label(text, parts):
    assert labelled(text) == parts


@pytest.mark.parametrize("line", ["dice 2d6 fire + 1d4 cold", "dice 2d6 3", "dice 1d20 to hit +4", "dice 1d20+4 >= 15"])
def test_a_label_never_swallows_figures_that_were_meant_to_count(line):
    assert Game(YARD).refused(line).code == "bad-dice"


def test_a_free_roll_shows_its_label_and_its_working():
    game = Game(YARD)
    assert game("roll 2d1x3 loose slate") == "Roll 2d1x3 (loose slate): (1 1) × 3 = 6."
    assert game("roll 1W1 for weather") == "Roll 1W1 (for weather): (1) = 1."
    assert game("dice 3d1kh2") == "Roll 3d1kh2: (1 1 1, keeping 1 1) = 2."


@pytest.mark.parametrize(
    ("typed", "read"),
    [("40 3", "43"), ("4 3", "43"), ("00 7", "7"), ("00 0", "100"), ("90, 10", "90"), ("43 3", "43 3")],
)
def test_two_d10s_make_a_d100(typed, read):
    assert percentile(typed) == read


def test_two_d10s_answer_a_test():
    game = Game(DUEL)
    assert "43, a success" in game("test brana dodge; roll 40 3")
    assert "44, a failure" in game("test brana dodge; roll 4 4")


def test_the_real_faces_of_dice_that_explode():
    game = Game(DUEL + '[[timers]]\nname = "Tide"\nrounds = "1d4!"\nwaits = true\n')
    assert game.refused("timer tide start 4").code == game.refused("timer tide start 3 1").code == "dice-count"
    assert "6 rounds" in game("timer tide start 4 2")


@pytest.mark.parametrize(
    ("line", "injury"),
    [
        ("injure boar 7", 5),
        ("injure boar 7 cut", 7),
        ("injure boar 7 Impaling", 10),
        ("injure boar 7 pi-", 2),
        ("injure boar 3 pi-", 1),
        ("injure boar 2 imp", 0),
        ("injure boar 7(2) pi++", 12),
        ("injure boar 6d1+1cut", 7),
        ("hurt boar 7 pi-", 2),
        ("hurt boar 7 pi+", 7),
        ("hurt boar 7 cutting", 7),
        ("hurt boar 7 d", 7),
    ],
)
def test_gurps_damage_types_multiply_what_gets_past_dr(line, injury):
    game = Game(BOAR)
    game(line)
    assert game["Boar.hp"] == 40 - injury


def test_gurps_dice_need_no_sides():
    game = Game(BOAR)
    *faces, total = map(int, re.fullmatch(r"Roll 3d-1: \((\d) (\d) (\d)\) - 1 = (\d+)\.", game("roll 3d-1")).groups())
    assert total == sum(faces) - 1
    assert re.search(r"2d\+1 cut: \d \d, for", game("injure boar 2d+1 cut"))
    assert "cut, imp" in game.refused("injure boar 2d+1 slashing").message


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hurt rat1 2d1+1", "Rat 1.vigor=27"),
        ("hurt rat1 2 d 1 + 1", "Rat 1.vigor=27"),
        ("hurt rat1 1d1-5", "Rat 1.vigor=30"),
        ("set rat1 vigor -3d1", "Rat 1.vigor=27"),
        ("set rat1 vigor −3", "Rat 1.vigor=27"),
        ("set rat1 vigor 3d1", "Rat 1.vigor=3"),
        ("add rat 2d1", "Rat 5.vigor=30"),
        ("add rat 1d1-4", "Rat 4.vigor=30"),
        ("doom 0; doom +4d1; doom -1d1", "doom=3"),
        ("hurt brana 4; heal brana 1d1 + 2", "Brana.vigor=9"),
    ],
)
def test_dice_stand_for_a_number(line, expected):
    game = Game(YARD)
    game(line)
    game.expect(expected)


def test_dice_that_are_taken_away_do_no_damage():
    assert Game(YARD).refused("hurt rat1 -1d6").code == "out-of-range"


def test_a_weapons_damage_is_set_and_not_rolled():
    game = Game(DUEL + 'weapons = ["dagger"]\n')
    assert "→ 1d8+1" in game("set brana damage 1d8+1")


def test_players_do_not_read_the_dice_that_move_a_foes_figure():
    game = Game(YARD)
    game("set rat1 vigor 17d1")
    assert not any("17" in entry.text for entry in game.seat("p", "Brana").table.transcript())


@pytest.mark.parametrize(
    ("fallen", "late", "left"), [("1 2", "+1 2", 25), ("1 2", "+2 5 3 from above", 26), ("2d", "+1 2", 26)]
)
def test_a_damage_die_that_is_remembered_late(fallen, late, left):
    game = Game(YARD)
    game(f"turn brana; attack rat1; roll 1s; damage {fallen}; adjust damage-dice {late}; done")
    assert game["Rat 1.vigor"] == left
