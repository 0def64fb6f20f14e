"""A stat block builds a combatant, who is written to a party file and read back whole.

The samples must use every key and fill every field, so a new stat fails here until it is in one of them.
"""

import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields

from encounter_tui import systems
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.files import stock
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant
from encounter_tui.prep.party import written
from encounter_tui.store import encounters
from encounter_tui.store.text import tidy, toml
from tests.playing import scene_of

SAMPLES = {
    "basic": """
[[combatants]]
name = "Priest"
people = "Stygian"
profession = "Sorcerer"
characteristics = { str = 9, con = 10, siz = 11, dex = 12, app = 13, int = 14, pow = 15 }
hp = 20
mp = 25
skills = { dodge = 45, darts = 30 }
shield = "small"
armor = "mail"
spells = ["Heal"]
now = { hp = 7, mp = 3, armor = 5 }
[[combatants.weapons]]
name = "Sting"
from = "short sword"
damage = "1d4+1"
structure = 3
skill = "darts"
chance = 35
missile = true
parries = false
venom = { name = "numb", rounds = 3 }

[[combatants]]
name = "Corpse"
hp = 5
now = { dead = true }
""",
    "crom": """
[[combatants]]
name = "Horror"
dice = 12
split = "3/6/3"
hits = 14
items = ["Riches"]
powers = ["Fire bolt"]
harmed_by = ["magic"]
immune = ["poison"]
daunts = 2
regenerates = 3
feeds = 4
strikes = ["Tower"]
captures = "holds"
wanders = true
summoner = "Priest"
wild = true
now = { dice = 6, burnt = 1, magic = 2 }

[[combatants]]
name = "Rabble"
dice = 3
minion = true
card = "Mob"

[[combatants]]
name = "Named only"
side = "heroes"
""",
    "gurps": """
[[combatants]]
name = "Ogre"
st = 20
dx = 11
iq = 7
ht = 13
will = 9
per = 8
hp = 25
speed = 4.75
sm = 1
dr = 2
skills = { stealth = 6 }
traits = ["Fearlessness 2"]
now = { hp = 11 }
""",
}
NOT_WRITTEN = {
    "basic": {"influences", "last_blow", "days_dead", "until_sunrise", "master", "kind"},
    "crom": {
        *("chosen", "bid", "initiative", "busy", "newcomer", "shield", "shield_used"),
        *("heading", "inches", "short", "hunts"),
    },
    "gurps": {"stunned_turns"},
}
"""What only play sets, and a weapon's `kind`, which only the making of a character reads."""
every_game = pytest.mark.parametrize("game", SAMPLES)


def blocks_in(game, text):
    kind = systems.load(game).casts["combatants"]
    return [conformed(table, kind) for table in toml.parse(text, "party.toml").tables["combatants"]]


def unused(records):
    """The fields that all of these leave at their defaults."""
    kind = type(records[0])
    defaults = {f.name: f.default if f.default_factory is NODEFAULT else f.default_factory() for f in fields(kind)}
    return {name for name, default in defaults.items() if all(getattr(each, name) == default for each in records)}


@every_game
def test_the_samples_use_every_key(game):
    blocks = blocks_in(game, SAMPLES[game])
    assert unused(blocks) <= set(StatBlock.__struct_fields__)
    assert not unused([block.now for block in blocks])
    assert game != "basic" or not unused(blocks[0].weapons)


@every_game
def test_every_field_comes_from_a_key_or_is_known_not_to(game):
    people = [block.build(encounters.FileShelf(game)) for block in blocks_in(game, SAMPLES[game])]
    assert unused(people) <= {*Combatant.__struct_fields__, *NOT_WRITTEN[game]}
    assert game != "basic" or unused(people[0].weapons) <= NOT_WRITTEN[game]


@every_game
def test_a_combatant_is_the_same_after_a_party_file(game):
    system, shelf, empty = systems.load(game), encounters.FileShelf(game), scene_of(f'system = "{game}"')
    for block in blocks_in(game, SAMPLES[game]):
        who = stock.built(block, shelf)
        cast, table = written(system, empty, who, shelf)
        (read,) = blocks_in(game, tidy.dumps({cast: [table]}))
        if game == "basic":
            who = who.but(weapons=tuple(weapon.but(kind="") for weapon in who.weapons))
        assert stock.built(read, shelf) == who
