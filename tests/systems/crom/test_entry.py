"""Where the heroes come into a scene."""

import pytest

from encounter_tui.engine.base.refusal import Refusal
from tests.playing import Game
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, scene
from tests.ui.sitting import Sitting

ZONES = 'zones = [{ name = "Keep" }, { name = "North" }, { name = "South" }]\n'


def entering(entry, seed=1):
    return scene(HERO, f'{FRIEND}, zone = "Keep"', GUARDS, top=f"{ZONES}entry = {{ {entry} }}", seed=seed)


@pytest.mark.parametrize(("name", "zone"), [("desert-town", "Bridge"), ("prison", "Market"), ("in-the-tomb", "Entry")])
def test_the_dark_citadels_fixed_entries(name, zone):
    game = Game(f"dark-citadel/{name}")
    assert game["Valeria.zone"] == zone
    assert game.refused(f"enter {zone}").code == "not-now"


def test_an_entry_is_for_heroes_with_no_zone_of_their_own():
    entering('zones = ["south"]').expect("Conan.zone=South, Sonja.zone=Keep, Guard 1.zone=Keep")


def test_a_player_chooses_an_edge_until_the_first_turn():
    game = entering('zones = ["North", "South"]')
    player = game.seat("one", "Conan")
    assert player.refused("enter keep").code == "no-way"
    player("enter south")
    game("turn guard1")
    game.expect("Conan.zone=South, Sonja.zone=Keep")
    assert game.refused("enter north").code == "not-now"


def test_a_random_edge_may_be_any_and_is_not_chosen():
    games = [entering('zones = ["North", "South"], random = true', seed) for seed in range(12)]
    assert {game["Conan.zone"] for game in games} == {"North", "South"}
    assert games[0].refused("enter north").code == "not-now"


def test_an_unknown_entry_is_the_files_mistake():
    with pytest.raises(Refusal, match='Zone "West" is not in this file'):
        entering('zones = ["West"]')


def test_an_entry_with_no_zones_is_the_files_mistake():
    with pytest.raises(Refusal, match="zones must list at least 1"):
        entering("zones = []")


def test_all_who_are_carried_on_enter_together_by_keys_and_the_captive_stays():
    game = Game("dark-citadel")
    game("add Subotai; condition valeria captive; scene 3")
    with Sitting(game.table) as sitting:
        assert "e Another edge" in sitting.screen
        sitting("e2")
    game.expect("Subotai.zone=Far bank, Bêlit.zone=Far bank, Valeria.zone=Wagons")
