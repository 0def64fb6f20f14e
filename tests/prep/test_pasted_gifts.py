"""A pasted creature's own abilities and Doom spends come up in play."""

import json

import pytest

from tests.playing import Game
from tests.prep.test_pasting import SEVEN, one


def priest(gifts):
    return one(f"Priest (Nemesis)\n{SEVEN}\nVigor 9, Resolve 9\n{gifts}")


def facing(reading):
    game = Game('doom = 5\ncombatants = [{ from = "Brenna" }]')
    game.table.submit(f"bring {json.dumps(reading.table)}")
    return game


def test_an_unknown_ability_is_recalled_at_the_moment_that_its_words_suggest():
    game = facing(priest("Special Abilities\n• Slick Skin: Attacks against him are harder in water."))
    game("turn brenna; attack priest")
    assert "Slick Skin: Attacks against him" in " ".join(game.table.guide().question().lines)


def test_a_bare_name_or_a_second_of_one_name_is_a_line_on_the_sheet():
    reading = priest("Special Abilities\n• Oily\n• Slick: When hit, he slides.\n• Slick: When hit, he shines.")
    assert reading.table["talents"] == ["Oily", "Slick: When hit, he shines."]


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (
            "Everyone in his zone must pass a Hard (D2) Athletics test or be knocked prone and suffer 3§ damage.",
            "test-each heroes near {self} athletics D2 or 3cd and prone",
        ),
        (
            "All who hear it make a Discipline test (D3) or suffer 4 cd mental damage and 1 Despair.",
            "test-each heroes discipline D3 or 4cd mental and 1 despair",
        ),
        ("Each enemy must pass a D1 Animal Handling test. Horses bolt.", "test-each heroes animal-handling D1"),
        ("One victim must pass a D2 Athletics test or fall prone.", None),
        ("Everyone must pass an Athletics test.", None),
    ],
)
def test_a_doom_spend_calls_for_the_test_that_its_words_give(words, line):
    reading = priest(f"Doom Spends\n• Undertow: For 2 Doom. {words}")
    assert reading.table["powers"][0].get("do") == (line and [line])
    assert any("calls for" in guess for guess in reading.guessed) == bool(line)
    game = facing(reading)
    game("power priest undertow")
    assert (game["doom"], bool(game["pending"])) == (3, bool(line))
