"""The plumbing that every game's dice share. Expected odds come from counting every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from encounter_tui.engine.dice import ways
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.dice.typed import Callout, groups_of, sides_of


def falls(*sides):
    return list(product(*(range(1, each + 1) for each in sides)))


@pytest.mark.parametrize(("number", "sides", "drop"), list(product(range(5), (1, 5, 6), range(4))))
def test_the_ways_without_the_highest_dice(number, sides, drop):
    counted = Counter(sum(sorted(faces, reverse=True)[drop:]) for faces in falls(*[sides] * number))
    assert dict(ways.each(ways.less_highest(number, sides, drop))) == counted


@pytest.mark.parametrize(("goal", "of_36"), [(-3, 36), (2, 36), (7, 21), (12, 1), (13, 0)])
def test_the_chance_of_reaching_a_total(goal, of_36):
    assert ways.at_least(ways.plain(2, 6), goal) == Fraction(of_36, 36)


def test_an_expression_may_take_dice_away():
    counted = Counter(a - b - c + 1 for a, b, c in falls(6, 4, 4))
    assert ways.chances(read_expression("1d6-2d4+1")) == {total: Fraction(n, 96) for total, n in counted.items()}


def test_a_line_is_parted_into_sides_and_groups():
    assert sides_of("3 14 + 9 VS 2s") == ["3 14 + 9", "2s"]
    assert sides_of("vs 1 vs 2", most=2) == ["", "1 vs 2"]
    assert groups_of("3 14 + + ?") == ["3 14", "", "?"]


def test_a_number_left_out_of_a_called_result_is_0():
    total = Callout("([0-9]+)t(?: ([0-9]+)s)?")
    assert [total.read(typed) for typed in (" 14T 1s ", "14t", "14", "14t 1")] == [(14, 1), (14, 0), None, None]
