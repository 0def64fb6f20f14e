"""Reading names, commands and dice."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounter_tui.engine.base import patches
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.dice.faces import read_faces
from tests.playing import Game

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 3) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text("abc", max_size=1), inner, max_size=4),
    max_leaves=12,
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("YASME", "Yasmé"),
        ("yas", "Yasmé"),
        ("guard2", "Guard 2"),
        ("guard 2", "Guard 2"),
        ('"Guard 2"', "Guard 2"),
        ("2", "Guard 2"),
    ],
)
def test_a_name_is_matched_ignoring_case_spaces_and_accents(typed, name):
    assert Game("well.toml")(f"AWAY {typed}") == f"{name} is away."


@pytest.mark.parametrize(
    ("line", "code", "mend"),
    [
        ("away guard", "ambiguous", "Guard 1 or Guard 2"),
        ("away amar", "unknown-name", 'Did you mean "Amra"?'),
        ("atack amra", "unknown-command", 'Did you mean "attack"?'),
        ("hurt amra", "missing-argument", "hurt WHO AMOUNT"),
        ("hurt amra lots", "not-a-number", "whole number"),
        ("note \x1b[2J", "bad-text", "U+001B"),
        ("roll 100000d6", "too-many", "up to"),
    ],
)
def test_a_refusal_names_the_cause_and_the_mend(line, code, mend):
    refusal = Game("well.toml").refused(line)
    assert (refusal.code, mend in refusal.message) == (code, True)


@pytest.mark.parametrize(
    ("line", "completions"),
    [
        ("interr", ["interrupt"]),
        ("hurt g", ['hurt "Guard 1"', 'hurt "Guard 2"', "hurt Gate"]),
        ("place amra ro", ["place amra Roof"]),
    ],
)
def test_completion(line, completions):
    assert Game("well.toml").table.guide().complete(line) == completions


@pytest.mark.parametrize(("dice", "low", "high"), [("1D20+4", 5, 24), ("d6", 1, 6), ("2d1 - 5", -3, -3)])
def test_a_free_roll(dice, low, high):
    assert low <= int(Game("well.toml")(f"roll {dice}").split("= ")[1].rstrip(".")) <= high


@given(st.text("0123456789dDc%+- x,²", max_size=12))
def test_any_dice_are_read_or_refused(text):
    try:
        assert all(term.number >= 0 for term in read_expression(text, ("cd",)))
        assert all(1 <= face <= 20 for face in read_faces(text, 20))
    except Refusal as refusal:
        assert refusal.code in ("bad-dice", "bad-face", "too-many")


@given(JSON, JSON)
def test_a_patch_goes_both_ways(one, other):
    before, after = {"it": one}, {"it": other}
    patch = patches.diff(before, after)
    assert patches.apply(before, patch) == after
    assert patches.apply(after, patches.reverse(patch)) == before
