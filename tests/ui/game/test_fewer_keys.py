"""How many keys each common act takes, and that the keys of old habit do no harm."""

import re

import pytest

from tests.playing import Game
from tests.ui.sitting import presses
from tests.ui.tables import POOLS, YARD

# A skill of 19 hits and one of 1 misses, with the dice that the usual seed gives these foes.
SURE = YARD.replace('armor = 1\nskills = { melee = "14/3"', 'skills = { melee = "14/3"').replace(
    "damage = 12", "damage = 1"
)
FEEBLE = SURE.replace('"19/1"', '"1/1"')
MOBS = """
system = "conan"
combatants = [
  { name = "Amra", side = "heroes", vigor = 30, skills = { parry = "12/2" } },
  { name = "Rats", count = 3, mob = 3, skills = { melee = "1/1" }, attacks = [{ name = "Bite", damage = 1 }] },
]
"""


def after_the_heroes(source):
    game = Game(source)
    game("turn amra; turn bran; end")
    return game


@pytest.mark.parametrize(
    ("source", "keys", "count", "said"),
    [(FEEBLE, "a1<enter>", 3, "misses Amra"), (SURE, "a1<enter><enter>", 4, "hits Amra")],
)
def test_a_foes_whole_turn_takes_three_keys_for_a_miss_and_four_for_a_hit(sit, source, keys, count, said):
    game = after_the_heroes(source)
    app = sit(game)
    assert len(presses(keys)) == count
    for foe in ("Guard 1", "Guard 2"):
        assert f"a Attack as {foe}" in app.screen
        app(keys)
        assert (game["turn"], game["pending"]) == (None, None)
        assert f"{foe} {said}" in " ".join(app.lines[-8:])


@pytest.mark.parametrize(("source", "keys"), [(FEEBLE, "na1<enter><enter>"), (SURE, "na1<enter><enter><enter>")])
def test_the_longer_way_comes_to_the_same(sit, source, keys):
    game = after_the_heroes(source)
    app = sit(game)
    app(keys)
    assert game["turn"] is None
    app("n")
    assert game["turn"] == "Guard 2"


def test_all_the_foes_turns_take_one_key_and_one_for_each_stop(sit):
    game = Game(MOBS, seed=2)  # with which none has a Complication
    game("turn amra")
    app = sit(game)
    app("#")
    for mob in ("Rats 1", "Rats 2", "Rats 3"):
        assert game.question.title.startswith(f"{mob} attack Amra") and "defend" in game.choices
        app("<enter>")
        assert re.search(f"{mob} (hit|miss) Amra", " ".join(app.lines[-8:]))
    assert (game["round"], game["turn"], game["pending"]) == (2, None, None)


def test_a_heros_called_attack_with_two_spends_takes_ten_keys(sit):
    game = Game(YARD)
    game("turn bran")
    keys = "a23s7d2bp<enter>"
    sit(game)(keys)
    # 7, and 1 more, with the armor ignored. Both Momentum of 3 successes at D1 are spent.
    assert len(presses(keys)) == 10
    assert (game["Guard 2.vigor"], game["momentum"], game["pending"]) == (0, 2, None)


@pytest.mark.parametrize(
    ("keys", "said"), [("k2121<enter>", "fails"), ("k2122<enter>", "passes"), ("k211s<enter>", "passes")]
)
def test_a_plain_test_called_out_takes_six_keys(sit, keys, said):
    game = Game(YARD.replace("momentum = 2", "momentum = 0"))
    app = sit(game)
    app(keys)
    assert len(presses(keys)) == 6 and game["pending"] is None
    assert f"Bran {said}." in " ".join(app.lines[-8:])
    app("<enter>")
    assert game["turn"] is None


@pytest.mark.parametrize("system", ["conan", "basic", "crom", "gurps"])
def test_a_made_up_foe_in_the_right_zone_takes_four_keys_beyond_its_name(sit, system):
    game = Game(f'system = "{system}"\nzones = [{{ name = "Yard" }}, {{ name = "Old gate" }}]')
    keys = "MBravo<enter>22"
    sit(game)(keys)
    assert len(presses(keys)) - len("Bravo") == 4
    assert (game["Bravo.zone"], game["Bravo.side"]) == ("Old gate", "foes")


@pytest.mark.parametrize("test", ["test amra melee; roll 19 20", "test heroes melee; roll 19 20 for amra; roll 0s"])
def test_a_complication_never_slips_past_on_enter(sit, test):
    game = Game(YARD)
    game(test)
    app = sit(game)
    assert "Let it stand" in app("<enter>") and game["pending"]
    app("<enter><enter>")
    assert (game["doom"], game["pending"]) == (8, None)


def test_a_list_whose_one_answer_would_end_a_turn_is_shown(sit):
    game = Game(POOLS)
    game("turn amra")
    app = sit(game)
    assert "1 Bran" in app("t") and game["turn"] == "Amra"
    app("<enter>")
    assert game["turn"] == "Bran"


@pytest.mark.parametrize("key", "k=CH")
def test_a_list_starts_on_whoever_is_acting_and_keeps_its_numbers(sit, key):
    game = Game(YARD)
    game("interrupt guard2")
    assert "▶ 4 Guard 2" in sit(game)(key)
