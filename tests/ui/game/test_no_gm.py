"""Playing with no GM by keys: from the home screen, and how many a round of CROM takes."""

from collections import Counter

import pytest

from encounter_tui.table.offers.offering import Offering
from tests.table.alone import alone
from tests.table.test_onward import fight
from tests.ui.sitting import Sitting

MOST_KEYS = 30


def as_advised(sitting):
    return "<enter>"


def by_hand(sitting):
    """Strikes whoever is at hand, or else moves, choosing from every list and question that comes up."""
    state = sitting.table.state
    if sitting.page.dialog or state.stack or not (who := state.acting):
        return "<enter>"
    if any(each.side == "foes" and each.zone == who.zone for each in state.able()):
        return "a" if who.available("combat") else "n"
    return "m" if who.available("movement") else "n"


@pytest.mark.parametrize("style", [as_advised, by_hand])
def test_a_round_of_three_heroes_takes_few_keys(style):
    game, keys = alone("dark-citadel", seed=2), Counter()
    with Sitting(game.table, size=(120, 36)) as sitting:
        while (round := game.table.state.round) <= 3 and any(who.hero for who in game.table.state.able()):
            sitting(style(sitting))
            keys[round] += 1
            assert keys[round] <= MOST_KEYS
    told = game.table.markdown()
    assert "defends with" in told
    assert "is dead" in told


def test_advice_rests_on_no_secret():
    game = alone("snake-cult-raid")
    while not game.table.state.acting or game.table.state.stack:
        game(Offering(game.table).default.line)
    advised = Offering(game.table).default
    game("chair take; fresh; each foes set combat 0; chair leave")
    assert Offering(game.table).default == advised


def test_the_home_screen_starts_a_game_with_no_gm_and_the_foes_deeds_are_shown():
    with Sitting(None) as sitting:
        sitting("no gm<enter>knives<enter>")
        assert "no GM" in sitting.lines[0]
        assert "Hill bowman" not in sitting.screen
        sitting("<enter>nnn")
        assert "» Red Harl" in sitting.screen
        assert "Hill bowman" in sitting("[<enter>")
        assert "Hill bowman" not in sitting("[<enter>")


@pytest.mark.parametrize(("key", "ripostes"), [("<enter>", True), ("r", True), ("n", False)])
def test_a_riposte_is_offered_once(key, ripostes):
    game = fight("basic")
    game("attack amra; roll 40; dodge; chair leave; roll critical")
    with Sitting(game.table) as app:
        assert "enter Amra ripostes" in app.screen and "r Riposte" not in app.screen
        assert "Amra ripostes  " not in app(key)
        assert any("Amra ripostes against Wolf" in each.text for each in game.table.transcript()) == ripostes
