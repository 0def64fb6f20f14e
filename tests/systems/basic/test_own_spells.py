"""Spells that a GM writes."""

import pytest

from tests.playing import problems_in
from tests.systems.basic.arena import HEAD, block
from tests.systems.basic.test_spells import chance, coven, knowing


def test_a_spell_of_ones_own_in_a_stat_block():
    effect = '{ name = "Weak", skills = -5, per_point = true, rounds = 2 }'
    game = coven(f'{{ name = "Wither", cost = "2-4", resisted = true, drain = "1d6", effect = {effect} }}')
    game("cast wither on bor for 4; roll 80; damage 5; done")
    assert (game["Bor.mp"], chance(game, "bor climb")) == (5, 20)


def test_a_spell_of_ones_own_in_the_library(own_folders):
    folder = own_folders / "config" / "encounter" / "library"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(
        'system = "basic"\n[[spells]]\nname = "Frost"\nfrom = "Icy Touch"\ndamage = "3d6"'
    )
    game = knowing("Frost")
    game("cast frost on bor; damage 1 2 3")
    game.expect("Bor.hp=24, Mag.mp=14")


@pytest.mark.parametrize(
    ("spell", "problem"),
    [
        ('"Heel"', 'Did you mean "Heal"?'),
        ('{ name = "X", cost = "5-1" }', "is not a cost"),
        ('{ name = "X", damage = "lots" }', "is not dice"),
        ('{ name = "X", summons = { creature = "Wild Best" } }', 'Did you mean "Wild Beast"?'),
    ],
)
def test_a_bad_spell_is_found_with_its_line(spell, problem):
    (found,) = problems_in(HEAD + block("Mag", more=f"spells = [{spell}]"))
    assert found.startswith("test.toml:7:")
    assert problem in found
