"""A duel of sorcerers, played at random."""

import pytest

from tests.systems.conan.sorcery.barrow import begun
from tests.wandering import Wanderer, look

SPELLS = '"Grave Chill", "Black Whisper", "Ember Swarm", "Hide of Bronze", "Serpent Bonds", "Veil of Dust"'


@pytest.mark.parametrize("cast", ["ember swarm on wight", "serpent bonds on wight", "hide of bronze; consequences"])
def test_nothing_breaks(cast):
    game = begun(SPELLS, wight=f"spells = [{SPELLS}]")
    game(f"focus-cast {cast}")
    wanderer, player = Wanderer(game.table, 1), game.seat("Ann", "Ilvane").table
    for _ in range(25):
        wanderer.move()
        player.refresh()
        assert look(game.table) and look(player)
    assert wanderer.played
