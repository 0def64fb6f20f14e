"""A released library entry keeps its results, since GMs' files build on it.

The fixture holds, for each entry, a script with typed dice, and the figures that the first release came to.
"""

import json
from pathlib import Path

import pytest

from encounter_tui.store.library import Library
from tests.playing import Game, scene_of

RELEASED = json.loads((Path(__file__).parents[2] / "fixtures" / "conan-library-1.json").read_text())
POST = (
    '{ name = "Post", side = "neutral", tier = "hero", vigor = 400, resolve = 400, armor = 1, courage = 1, '
    'skills = { melee = "12/2", persuade = "12/2" }, '
    'attacks = [{ name = "Club", reach = 3, damage = 6 }, { name = "Roar", kind = "threaten", damage = 6 }] }'
)


def source(name):
    return f'system = "conan"\ndoom = 9\ncombatants = [{{ name = "It", from = "{name}" }}, {POST}]'


def figures(name, script):
    game = Game(source(name))
    game(script)
    tracks = [game[f"{who}.{key}"] for who in ("It", "Post") for key in ("vigor", "resolve", "wounds", "trauma")]
    return [*tracks, game["It.members"], game["momentum"], game["doom"], game["pending"] is not None]


@pytest.mark.parametrize("name", RELEASED)
def test_it_rolls_as_it_did(name):
    assert {script: figures(name, script) for script in RELEASED[name]} == RELEASED[name]


@pytest.mark.parametrize("name", RELEASED)
def test_it_has_gained_nothing_that_acts_unasked_or_makes_a_blow_wait(name):
    who = scene_of(source(name)).present()[0]
    rows = [row for ability in who.abilities for row in ability.rows]
    assert not any(row.automatic or {"hit", "attacked", "defend", "parried"} & set(row.on) for row in rows)
    assert not (who.spells or any(ability.attack for ability in who.abilities))


def test_the_fixture_is_of_the_bundled_library():
    assert len(RELEASED) == 23
    assert set(RELEASED) < set(Library("conan").entries("combatants"))
