"""Taking one's own party into a scene that was written for another."""

import pytest

from encounter_tui.store import encounters
from tests.playing import Game, scene_of

OURS = ["Ash", "Birch"]


def party(system="conan", names=OURS):
    return Game(f'system = "{system}"\nheroes = {names}')


def heroes(game):
    return [who.name for who in game.table.state.present() if who.hero]


@pytest.mark.parametrize(
    ("keys", "expected"), [("<enter>", OURS), ("2", ["Odo", "Brenna", "Ishkel", *OURS])], ids=["ours", "both"]
)
def test_a_bundled_scene_asks_about_its_heroes_and_enter_leaves_them_out(sit, keys, expected):
    game = party()
    app = sit(game)
    assert "Door of Runes: it is for Odo, Brenna and Ishkel" in app(">door<enter>")
    app(keys)
    assert heroes(game) == expected


def test_a_script_still_gets_both_parties():
    game = party()
    game("scene door-of-runes")
    assert heroes(game) == ["Odo", "Brenna", "Ishkel", *OURS]


def test_nothing_is_asked_where_the_scene_was_written_for_this_party(sit):
    game = Game("door-of-runes")
    sit(game)(">skirm<enter>")
    assert game["scene"] == 2


def test_in_ones_own_file_enter_keeps_an_ally(sit, tmp_path):
    (path := tmp_path / "inn.toml").write_text('heroes = ["Guide"]')
    game = party()
    sit(game)(f">{path}<enter><enter>")
    assert heroes(game) == ["Guide", *OURS]


@pytest.mark.parametrize("each", encounters.bundled(), ids=lambda each: each.name)
def test_ours_can_play_every_bundled_scene(each):
    game = party(each.system)
    game(f"scene {each.name} heroes=ours")
    belonging = {"Gannet", "Promise of Ishtar", "Yasmela"}
    assert [name for name in heroes(game) if name not in belonging] == OURS
    assert belonging & set(heroes(game)) == belonging & {who.name for who in scene_of(each.name).present()}


def test_they_take_the_others_zones_and_stations():
    game = party()
    game("scene door-of-runes heroes=ours")
    assert (game["Ash.zone"], game["Birch.zone"]) == ("Door", "Corridor")
    game = party(names=[*OURS, "Cedar", "Dock"])
    game("scene grapples-at-dawn heroes=ours")
    state = game.table.state
    ship = next(who for who in state.present() if who.name == "Gannet")
    assert {state.combatants[id].name for id in ship.voices()} == {*OURS, "Cedar", "Gannet"}
    assert [who.name for who in state.present() if who.carrier == ship.id] == [*OURS, "Cedar", "Dock"]


def test_heroes_who_come_to_a_scene_at_sea_are_aboard_and_not_swimming():
    game = party()
    game("scene sea-fight")
    state = game.table.state
    assert {state.combatants[who.carrier].name for who in state.present() if who.name in OURS} == {"Promise of Ishtar"}


def test_a_bundled_campaigns_heroes_stay_out_of_its_later_scenes():
    game = party()
    game("scene ash-road heroes=ours; scene; scene")
    assert (game["scene"], heroes(game)) == (4, OURS)


def test_a_slip_is_refused():
    assert "heroes=ours or heroes=both" in party().refused("scene skirmish heroes=mine").message
