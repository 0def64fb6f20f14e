"""Pictures of the screen, each beside what must be true of the game. `--snapshot-update` takes them anew."""

import pytest

from encounter_tui.ui.app import EncounterApp
from tests.playing import Game
from tests.ui.preparing.test_sheet import NEW_PARTY, TESHKA
from tests.ui.sitting import presses
from tests.ui.tables import POOLS, YARD

both_sizes = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
STRUCK = "<enter>a13 14<enter>1 2 2 1 1 3<enter>"


@pytest.fixture
def pictured(snap_compare):
    def compare(game, keys, size, theme=None):
        async def play(pilot):
            for key in presses(keys):
                pilot.app.page.press(key)
            await pilot.press("left_shift")  # does nothing, and is painted
            await pilot.app.workers.wait_for_complete()
            await pilot.pause()
            pilot.app.canvas.refresh()

        return snap_compare(EncounterApp(game and game.table, theme=theme), terminal_size=size, run_before=play)

    return compare


@both_sizes
def test_home(pictured, size):
    assert pictured(None, "", size)


@both_sizes
def test_a_struggle_waits_for_its_dice(pictured, size):
    game = Game(YARD)
    assert pictured(game, "<enter>a1dm", size)
    assert (game["momentum"], game["doom"], game["Guard 1.vigor"]) == (1, 5, 8)


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "16-colour"])
def test_damage_is_shown_before_it_is_applied(pictured, theme):
    game = Game(YARD)
    assert pictured(game, STRUCK, (80, 24), theme)
    assert game["Guard 1.vigor"] == 8 and game["pending"]


@both_sizes
def test_a_sheet_after_a_wound(pictured, size):
    game = Game(YARD)
    assert pictured(game, f"{STRUCK}<enter>i<right><right>", size)
    assert (game["Guard 1.vigor"], game["Guard 1.wounds"], game["momentum"]) == (2, 1, 4)


@both_sizes
def test_a_boarding(pictured, size):
    game = Game("sea-fight.toml")
    game("place fury open; turn ishtar; coordinate; roll 9 17 + 19; done; turn fury")
    game("grapple ishtar; roll 1 2 + 3 4 5 6; done; next; end; turn fury")
    assert pictured(game, "aboard<enter>", size)
    assert game["round"] == 2 and "grappled" in game["Fury of Set.conditions"] and game["pending"]


def test_the_largest_scene_of_the_dark_citadel(pictured):
    game = Game("dark-citadel")
    game("scene 8; hurt snakeman5 2")
    assert pictured(game, "", (120, 36))
    assert game["title"] == "The Citadel"


def test_an_investigation_has_no_round(pictured):
    game = Game("empty-village")
    assert pictured(game, "", (120, 36))
    assert game["turn"] is None


def test_a_large_screen_adds_the_acting_sheet(pictured):
    game = Game("grapples-at-dawn")
    assert pictured(game, "n", (200, 50))
    assert game["turn"] == "Gannet"


def test_splitting_the_pools(pictured):
    game = Game(POOLS)
    assert pictured(game, "<enter>37<down>2", (80, 24))
    assert not game.table.save.standing()


def test_a_sheet_is_filled_in(pictured):
    assert pictured(None, f"{NEW_PARTY}Teshka{TESHKA.partition('agi<enter>')[0]}sha", (80, 24))
