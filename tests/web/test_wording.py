"""Refusals as a phone shows them."""

import pytest

from encounter_tui.web.page.wording import for_a_thumb
from tests.engine.test_secretly import YARD
from tests.playing import Game


@pytest.mark.parametrize(
    ("typed", "tapped"),
    [
        ("It is nobody's turn. `next` starts the next one.", "It is nobody's turn. “Next turn” starts the next one."),
        ("Guard is in Gate. `move Guard` first.", "Guard is in Gate. “Move” first."),
        ("Amra has no Loads. `set Amra loads 1` gives one.", "Amra has no Loads. The GM can change that."),
        ("`hurt` is for the GM.", "“Hurt” is for the GM."),
        ("Call it out, like `damage 7d 2e`.", "Call it out, like “7d 2e”."),
        ("Type the result, or `?` for the app's dice.", "Type the result, or “?” for the app's dice."),
        ("Old `set` Tom is away.", "Old `set` Tom is away."),
    ],
)
def test_commands_are_called_as_their_buttons_are(typed, tapped):
    game = Game(YARD)
    game('create "Old `set` Tom" side=foes')
    assert for_a_thumb(game.seat("ana", "Amra").table.guide(), typed) == tapped
