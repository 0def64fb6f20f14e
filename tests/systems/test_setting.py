"""`set` in every game: where a figure stops, and that a party file can hold whatever it takes."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.prep.party import party_of
from encounter_tui.store.text import tidy
from tests.playing import Game, scene_of

HERO = '[[combatants]]\nname = "Brana"\nside = "heroes"\n'
AXE = 'attacks = [{ name = "Axe", damage = 4 }]\n'
SHIP = '[[ships]]\nname = "Brana"\nside = "heroes"\nstructure = 10\nbreaks = 3\ncrew = 10\n'
FILES = {
    "person": f'system = "conan"\n{HERO}vigor = 10\nresolve = 10\nskills = {{ melee = "12/2" }}\n{AXE}',
    "mob": f'system = "conan"\n{HERO}tier = "minion"\nmob = 3\nvigor = 10\nresolve = 10\n{AXE}',
    "ship": f'system = "conan"\n{SHIP}',
    "basic": f'system = "basic"\n{HERO}hp = 10\nmp = 10\nweapons = ["dagger"]\narmor = "mail"\nshield = "small"\n',
    "crom": f'system = "crom"\n{HERO}dice = 10\n',
    "gurps": f'system = "gurps"\n{HERO}hp = 10\nskills = {{ stealth = 12 }}\n',
    **{f"bare {system}": f'system = "{system}"\n{HERO}' for system in ("conan", "basic", "crom", "gurps")},
}
POOLS = [
    *(("person", "vigor"), ("person", "resolve"), ("mob", "vigor"), ("ship", "structure"), ("ship", "crew")),
    *(("basic", "hp"), ("basic", "mp"), ("crom", "dice"), ("gurps", "hp")),
]


def stats(game):
    return game.table.system.stats(game.table.state.present()[0])


@pytest.mark.parametrize(("file", "field"), POOLS)
def test_a_relative_change_stops_at_the_maximum(file, field):
    game = Game(FILES[file])
    assert "8 → 10." in game(f"set brana {field} -2; set brana {field} +5")
    assert (stats(game)[field], stats(game)[f"max-{field}"]) == (10, 10)


@pytest.mark.parametrize(("file", "field"), POOLS)
def test_a_figure_above_the_maximum_says_that_it_raises_it(file, field):
    game = Game(FILES[file])
    said = game(f"{'force ' * (file == 'basic')}set brana {field} 13")
    assert "10 → 13" in said
    assert "maximum from 10 to 13." in said


def test_a_relative_change_stops_at_what_fatigue_leaves():
    game = Game(FILES["person"])
    game("set brana fatigue 3; set brana vigor +5; set brana fatigue 0")
    assert (stats(game)["vigor"], stats(game)["max-vigor"]) == (7, 10)


def test_a_figure_that_no_file_may_have_is_refused():
    game = Game(FILES["person"])
    game("set brana gold 999999")
    refusal = game.refused("set brana gold +2")
    assert (refusal.code, "up to a million" in refusal.message) == ("out-of-range", True)


def set_and_read_back(file, changes):
    game = Game(FILES[file])
    for field, value in changes:
        with suppress(Refusal):
            game(f"set brana {quoted(field)} {value}")
    table = game.table
    (who,) = scene_of(tidy.dumps(party_of(table.system, table.state, table.shelf))).present()
    assert who.name == "Brana"


VALUES = ("0", "1", "7", "101", "999999", "+999999", "-999999", "99/99", "1d8", "true")


@cache
def fields_of(file):
    return [*stats(Game(FILES[file])), "morale", "gold"]


@pytest.mark.parametrize("file", FILES)
@settings(max_examples=15, deadline=None)
@given(data=st.data())
def test_whatever_set_accepts_the_party_file_reads_back(file, data):
    change = st.tuples(st.sampled_from(fields_of(file)), st.sampled_from(VALUES))
    set_and_read_back(file, data.draw(st.lists(change, min_size=1, max_size=12)))
