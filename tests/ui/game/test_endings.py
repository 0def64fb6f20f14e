"""What follows the end of a campaign."""

import pytest

from encounter_tui.table.offers.offering import Offering
from tests.playing import Game
from tests.table.alone import alone


@pytest.mark.parametrize(("outcome", "healed"), [("won", True), ("lost", False)])
def test_no_heal_follows_a_defeat(outcome, healed):
    game = Game("dark-citadel")
    game(f"hurt Valeria 6; ending {outcome}")
    assert ("Partial Heal" in game("scene")) == healed


@pytest.mark.parametrize("begun", [Game, alone])
def test_the_recap_and_leaving_take_the_place_of_the_fights_hints(sit, begun):
    game = begun("dark-citadel")
    game("ending lost; scene" if begun is Game else "chair take; ending lost; chair leave; press-on")
    app = sit(game)
    assert "Here ends The Dark Citadel. The heroes have lost." in app.screen
    assert "x Export the recap  q Leave the game" in app.screen
    assert not any(hint in app.screen for hint in ("Split the pools", "n Next", "Auto foes", "Waiting", "Still to act"))
    assert "For players, a recap" in app("x")


@pytest.mark.parametrize("line", ["undo", "force turn Valeria", "scene", "ending undecided"])
def test_a_gm_may_play_on_after_the_end(line):
    game = Game("dark-citadel")
    game("ending won; scene")
    assert Offering(game.table).ended
    game(line)
    assert not Offering(game.table).ended
