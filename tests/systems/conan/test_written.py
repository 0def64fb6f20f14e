"""Every key of a stat block survives being built and written out again."""

import msgspec
import pytest
import tomli_w

from encounter_tui.engine.conform import fields_of
from encounter_tui.engine.edges.shelf import EmptyShelf
from encounter_tui.engine.specs import StatBlock
from encounter_tui.prep.party import written
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.spent import Spent, read, saved
from encounter_tui.systems.conan.figures.things import Ship, Thing
from encounter_tui.systems.conan.sheet.weapons import Weapon
from tests.playing import Game

AXE = {"name": "Axe", "reach": 3, "damage": 5, "qualities": ["Vicious 2"], "size": "2H"}
DISPLAY = {"name": "Sneer", "kind": "threaten", "skill": "society", "if": "seen", "cost": ["1 doom"], "uses": "day"}
BOW = {"name": "Bow", "range": "long", "damage": 3}
PERSON = {
    "tier": "nemesis",
    "attributes": {"brawn": 11},
    "skills": {"melee": "13/2"},
    "inhuman": {"brawn": 1},
    "vigor": 12,
    "resolve": 9,
    "armor": {"head": 1, "torso": 3},
    "courage": 2,
    "fortune": 2,
    "loads": 4,
    "attacks": [AXE, BOW, DISPLAY],
    "followers": {"count": 3, "vigor": 4, "resolve": 5, "skills": {"melee": "9/1"}, "attacks": [AXE], "armor": 1},
    "fear": 1,
    "quick": True,
    "powers": [{"name": "Roar", "cost": 2, "text": "Loud.", "do": ["doom +1"]}],
    "abilities": ["Strong Back 2", "Heed My Words", {"name": "Low cut", "on": "melee", "if": "low", "dice": 1}],
    "spells": [{"name": "Hex", "difficulty": 1, "cost": 1, "damage": 2, "spends": [{"name": "More", "damage": 1}]}],
    "talents": ["Knows the marsh", "Agile: as the book has it"],
    "now": {
        "vigor": 3,
        "resolve": 2,
        "wounds": 1,
        "trauma": 2,
        "treated_wounds": 1,
        "fatigue": 1,
        "members": 2,
        "used": ["Sneer"],
        "under": [{"name": "Ward", "lasts": "day", "grants": [{"armor": 1}], "text": "Cold."}],
    },
}
DOOR = {"structure": 9, "breaks": 4, "soak": 2, "now": {"structure": 3, "breaks": 1, "non_lethal_breaks": 2}}
SHIP = {
    **DOOR,
    "maneuver": 1,
    "crew": 9,
    "qualities": ["Ram"],
    "skills": {"sailing": "9/1"},
    "stations": [{"role": "marines", "name": "Archers", "support": 2, "skills": {"command": "8/1"}}],
    "engines": [BOW],
    "class": "Galley",
    "range": "Coastal",
    "stowage": "20",
}
SAMPLES = [("combatants", PERSON), ("objects", DOOR), ("ships", SHIP)]
OTHER_WAYS = {"fields", "mob", "aboard"}
"""Keys that only say in another way what the sample says, and one that needs a ship and is in test_aboard.py."""
OF_THE_SCENE = {
    Person: {
        "spent_words",
        "extra",
        "exploited",
        "sacrificed",
        "faced",
        "ducked",
        "footing",
        "readied",
        "aboard",
        "armor",
    },
    Thing: {"spent_words", "treated", "tended"},
    Ship: {"spent_words", "treated", "tended", "grapples", "moored"},
    Weapon: {"listed", "dropped"},
}
"""What no party file holds. A new field goes in a sample above, or here."""


def built(cast, table):
    game = Game(tomli_w.dumps({cast: [{"name": "It", "side": "heroes", **table}]}))
    return game, game.table.state.present()[0]


def left_at_default(records):
    fields = msgspec.structs.fields(type(records[0]))
    defaults = {f.name: f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory() for f in fields}
    return {name for name, default in defaults.items() if all(getattr(each, name) == default for each in records)}


@pytest.mark.parametrize(("cast", "table"), SAMPLES)
def test_a_combatant_written_out_builds_the_same_again(cast, table):
    game, who = built(cast, table)
    _, again = written(game.table.system, game.table.state, who, EmptyShelf())
    assert built(cast, again)[1] == who


@pytest.mark.parametrize(("cast", "table"), SAMPLES)
def test_the_samples_use_every_key_and_fill_every_field(cast, table):
    game, who = built(cast, table)
    keys = {field.key for field in fields_of(game.table.system.casts[cast]).values()}
    assert keys - {field.key for field in fields_of(StatBlock).values()} - OTHER_WAYS == set(table)
    shared = set(Person.__mro__[2].__struct_fields__)
    assert left_at_default([who]) - shared == OF_THE_SCENE[type(who)]


def test_the_sample_attacks_fill_every_field():
    assert left_at_default(built(*SAMPLES[0])[1].attacks[:3]) == OF_THE_SCENE[Weapon]


@pytest.mark.parametrize("name", ["Helmsman", "swift", "turn", "passed", "swift oars", "station:1"])
def test_a_station_of_any_name_is_not_taken_for_a_flag(name):
    spent = Spent(stations=(name,), hurried=("Lookout",))
    assert read(saved(spent), True) == spent


def test_what_a_released_save_says_was_spent_is_read():
    assert read(("minor", "move", "standard", "standard", "passed"), False) == Spent(
        standard=True, minor=True, free=("move",), passed=True
    )
    assert read(("Lookout", "swift", "swift Helmsman", "turn"), True) == Spent(
        stations=("Lookout",), hurried=("Helmsman",), swift=True, ended=True
    )
