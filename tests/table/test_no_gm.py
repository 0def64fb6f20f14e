"""With no GM the app stands in, keeps the secrets, and leaves nobody waiting."""

from contextlib import ExitStack

import pytest

from encounter_tui.store import encounters, folders
from encounter_tui.store.save import Save
from encounter_tui.table import company
from encounter_tui.table.awaiting import marked_away
from encounter_tui.table.no_gm.meanwhile import meanwhile
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.table.alone import Heroes, alone

SCENES = sorted((folders.bundled("encounters") / "dark-citadel").glob("*.toml"))
BUNDLED = [each.path for each in encounters.bundled()]
DUEL = """
title = "Duel"
system = "conan"
doom = 4
secrets = "The well is poisoned."

[[combatants]]
name = "Amra"
side = "heroes"
vigor = 30
resolve = 9
skills = { melee = "12/2", parry = "12/2" }
attacks = [{ name = "Sword", damage = 4 }]

[[combatants]]
name = "Thug"
tier = "toughened"
vigor = 30
resolve = 9
skills = { melee = "12/2", parry = "12/2" }
attacks = [{ name = "Club", damage = 4 }]
"""
HALL = """
title = "Hall"
system = "crom"
combatants = [
  { name = "Ana", side = "heroes", dice = 10 },
  { name = "Bel", side = "heroes", dice = 10 },
  { name = "Rat", dice = "2/2/0" },
]
markers = [{ item = "Riches" }]
"""


def press_enter(game):
    return game(Offering(game.table).default.line)


def told(game):
    return [entry.text for entry in game.table.transcript()]


def turn_of(game, name):
    for _ in range(20):
        acting = game.table.state.acting
        if acting and acting.hero and not game.table.state.stack:
            if acting.name == name:
                return
            game("end")
        else:
            press_enter(game)
    raise AssertionError(f"{name}'s turn never came")


@pytest.fixture
def together(tmp_path):
    """The host, and a connected seat that plays one hero."""
    with ExitStack() as stack:

        def sit(source, hero=None, seed=1):
            host = alone(source, path=tmp_path / "game.save", seed=seed)
            first = next(who.name for who in host.table.state.present() if who.hero and who.voices() == (who.id,))
            guest = host.seat("Ann", hero or first)
            for each in (host, guest):
                stack.enter_context(company.seated(host.table.save.path, each.table.booked, guest=True))
            return host, guest

        yield sit


def wander(tables, moves):
    heroes = Heroes(tables, seed=3)
    for _ in range(moves):
        if any(who.hero for who in tables[0].state.able()):
            heroes.move()
    assert "cancel" not in (saved.move.command for saved in tables[0].save.standing())


@pytest.mark.parametrize("path", [*BUNDLED, *SCENES], ids=lambda path: path.stem)
def test_random_heroes_are_never_left_without_a_move(path):
    wander([alone(path).table], 25)


@pytest.mark.parametrize("name", ["grapples-at-dawn", "temple-of-the-coil", "snake-cult-raid", "first-fight"])
def test_nor_are_two_seats(together, name):
    wander([each.table for each in together(name)], 20)


def test_a_resumed_game_has_no_gm_and_exports_no_secret(tmp_path):
    alone(DUEL, path=tmp_path / "game.save").table.close()
    game = Game(table=Table(Save.open(tmp_path / "game.save")))
    assert game["Thug.vigor"] is None
    assert "poisoned" not in game.table.markdown()
    assert "`chair take`" in game.refused("hurt Thug 3").message


def test_the_chair_allows_rulings_and_is_noted():
    game = alone(DUEL)
    game("chair take; hurt Thug 3")
    assert game["Thug.vigor"] == 27
    game("chair leave")
    assert "The player takes the GM's chair, and sees the secrets." in told(game)
    assert game["Thug.vigor"] is None
    assert game.refused("undo").code == "nothing-to-undo"


def test_undo_does_not_hide_that_the_chair_was_taken():
    game = alone(DUEL)
    game("chair take; undo")
    assert told(game)[-1] == "The player took back a step that had shown a secret."


def test_only_a_host_takes_the_chair_and_only_the_app_stands_in(together):
    host, guest = together(HALL)
    assert guest.refused("chair take").code == host.refused("stand-in next").code == "not-yours"
    assert Game(DUEL).seat("Ann", "Amra").refused("go-on").code == "not-now"


def test_a_foe_defends_in_a_heros_turn():
    game = alone(DUEL)
    game("go-on")
    assert "Thug Defends" in game("attack Thug")


def test_a_heros_complication_becomes_two_doom():
    game = alone(DUEL)
    game("go-on; test Amra melee d1")
    doom = game["doom"]
    game("roll 20 19")
    while game.question:
        press_enter(game)
    assert game["doom"] == doom + 2


def test_the_foes_turn_stops_for_a_defence_and_one_undo_takes_it_all_back():
    game = alone(DUEL)
    game("go-on")
    before = game.table.state
    game("end")
    assert game.question.title == "Thug attacks Amra with Club"
    assert "Thug attacks Amra with Club." in meanwhile(game.table)[-1].text
    game("undo")
    assert game.table.state == before
    assert not any("secret." in text for text in told(game))


def test_one_who_strikes_from_hiding_is_revealed():
    game = alone(DUEL + "hidden = true\n")
    game("go-on; end")
    assert game.question.title == "Thug attacks Amra with Club"


def test_undoing_a_turned_marker_is_told():
    game = alone(HALL)
    turn_of(game, "Ana")
    assert "Riches" not in game.table.markdown()
    assert "Riches" in game("take a 0 burn 1")
    game("undo")
    assert told(game)[-1] == "The player took back a step that had shown a secret."


def test_the_host_plays_whom_no_connected_seat_plays(together):
    host, guest = together(HALL, "Bel")
    assert [each.table.guide().seat.plays for each in (host, guest)] == [("Ana",), ("Bel",)]
    guest("step-away")
    assert host.table.guide().seat.plays == ("Ana", "Bel")


def test_with_no_host_a_player_has_the_other_heroes():
    assert alone(HALL).seat("Ann", "Bel").table.seat.plays == ("Bel", "Ana")


def test_the_round_waits_for_every_seats_split(together):
    host, guest = together(HALL, "Bel")
    host("split")
    assert not host.table.state.acted
    assert Offering(host.table).default is None
    guest("split")
    assert host.table.state.acted


def test_players_go_on_to_the_next_scene_knowing_what_follows():
    game = alone("dark-citadel")
    leave = next(each for each in Offering(game.table).commands if each.key == ">").options[0]
    assert leave.label == "Go on to The Prison"
    assert leave.detail.startswith("The scene's goal is not reached. Slaver ×")
    game(leave.line)
    assert (game.table.state.title, game.table.state.acted) == ("The Prison", ())
    assert "garrison waits" not in game.table.markdown()


def test_players_reach_the_ending():
    game = alone("dark-citadel")
    game("chair take; ending lost; chair leave")
    assert "Here ends The Dark Citadel. The heroes have lost." in press_enter(game)
    assert meanwhile(game.table)[-1].text.endswith("The heroes have lost.")
    assert Offering(game.table).default is None
    assert Offering(game.table).choices == ()
    assert game.refused("press-on").code == "not-now"


def test_those_whose_reaction_is_peaceful_hold_off_until_struck():
    game = alone(DUEL + "reaction = 20\n")
    assert "Thug holds off." in game("go-on")
    game("end")
    assert (game.table.state.round, game.question) == (2, None)
    game("attack Thug; roll 1 1")
    while game.question:
        press_enter(game)
    game("end")
    assert "Thug attacks Amra with Club." in told(game)


SPENT = {
    "basic": 'characteristics = { dex = 18 }, hp = 90, weapons = [{ name = "Club", damage = "1", chance = 50 }]',
    "gurps": 'st = 10, dx = 18, ht = 18, hp = 90, skills = { club = 12 }, notes = "Club 1d-3 cr."',
    "conan": 'vigor = 90, resolve = 9, skills = { melee = "12/2" }, attacks = [{ name = "Club", damage = 1 }]',
}


@pytest.mark.parametrize("system", SPENT)
def test_enter_ends_a_turn_only_once_its_deed_is_done(system):
    both = f'{{ name = "Ana", side = "heroes", {SPENT[system]} }}, {{ name = "Rat", {SPENT[system]} }}'
    game = alone(f'title = "Pit"\nsystem = "{system}"\ncombatants = [{both}]')
    turn_of(game, "Ana")
    assert Offering(game.table).default is None
    game("attack Rat")
    while game.question:
        press_enter(game)
    assert (game.table.state.acting.name, Offering(game.table).default.label) == ("Ana", "End turn")
    assert "Rat's turn" in press_enter(game)


CAMP = """
title = "Camp"
system = "crom"
zones = [{ name = "Camp", inches = { Fort = 40 } }, { name = "Fort" }]
combatants = [
  { name = "Ana", side = "heroes", dice = 10, now = { dice = 5 } },
  { name = "Bel", side = "heroes", dice = 10, now = { dice = 8 } },
  { name = "Rat", dice = "2/2/0", zone = "Fort" },
]
aims = [{ to = "slay", who = "foes" }, { to = "hold", zone = "Fort", by = "Rat" }]
"""


def test_one_key_rests_until_all_are_healed_and_one_undo_takes_it_back():
    game = alone(CAMP)
    game(next(each.line for each in Offering(game.table).choices if each.key == "r"))
    game.expect("round=6, Ana.dice=10, Bel.dice=10")
    assert not game.table.state.acted
    assert game.refused("rest-up").code == "not-now"
    game("undo")
    game.expect("round=1, Ana.dice=5")


@pytest.mark.parametrize("event", ["note A horn sounds.", "hurt Ana 1", "place Rat Camp", "condition Bel poisoned"])
def test_a_rest_ends_when_something_happens(event):
    game = alone(CAMP + f'triggers = [{{ when = "round-start", round = 3, do = ["{event}"] }}]')
    game("rest-up")
    assert game["round"] == 3


def test_a_secret_does_not_end_a_rest():
    game = alone(CAMP + 'triggers = [{ when = "round-start", round = 3, do = ["secret A spy watches."] }]')
    game("rest-up")
    assert game["round"] == 6


def test_nobody_rests_with_a_foe_upon_them_or_for_another_seat(together):
    assert alone(CAMP.replace(', zone = "Fort" },', " },")).refused("rest-up").code == "not-now"
    host, _ = together(CAMP, "Bel")
    assert host.refused("rest-up").code == "not-yours"


def test_the_advice_does_not_wait_for_foes_who_stay_at_their_post():
    game, labels = alone(CAMP), []
    game("split; end; end; split")
    while len(labels) < 6 and not any("moves for" in each for each in labels):
        labels.append(Offering(game.table).default.label)
        press_enter(game)
    assert labels[0] == "Rest until healed"
    assert "moves for" in labels[-1]


def test_whoever_takes_on_an_absent_players_hero_is_not_marked_as_away(together):
    host, guest = together(HALL, "Bel")
    guest("step-away")
    seats = host.table.connected()
    assert marked_away(host.table.state, host.table.seat, seats, ["Ann"]) == ("Ann (away)",)
