"""No key of an ability goes untested."""

from encounter_tui.systems.conan.sheet.abilities import Ability
from tests.systems.conan.abilities.marks import KEYS, load


def test_every_key_has_a_test():
    load("test_key_*")
    assert set(Ability.__struct_encode_fields__) == KEYS
