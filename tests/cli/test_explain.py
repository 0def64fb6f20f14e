"""`encounter explain`, the reference for files' keys."""

import pytest
from click.testing import CliRunner

from encounter_tui import systems
from encounter_tui.cli import explain
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep import explaining


def explained(*words):
    return " ".join(CliRunner().invoke(explain.command, words, catch_exceptions=False).output.split())


def test_a_key_is_found_at_any_depth_with_its_tables_own_keys():
    said = explained("conan", "attacks")
    assert said.startswith("combatants.attacks (list of text or table)")
    assert "kind (one of melee, ranged or threaten)" in said and "name (text; needed)" in said
    assert "combatants.followers.attacks" in said and said.count("two_handed (") == 1


def test_a_key_that_is_named_in_full_stands_alone():
    said = explained("Conan", "Combatants.Armour")
    assert said.startswith("combatants.armor (") and "followers" not in said


def test_options_come_with_their_defaults():
    assert "simple (number from 1 to 1,000; 6 if not given)" in explained("crom", "options")


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_top_level_key_is_listed_and_explained(name):
    listing = explained(name)
    for key in explaining.top_keys(systems.load(name)):
        assert f"{key.name} (" in listing and explained(name, key.name).startswith(f"{key.name} (")


@pytest.mark.parametrize(("typed", "meant"), [("atacks", "attacks"), ("zones.covr", "cover")])
def test_a_slip_is_answered_with_the_nearest_key(typed, meant):
    with pytest.raises(Refusal, match=f'Did you mean "{meant}"'):
        explained("conan", typed)


def test_a_word_to_type_is_not_split_at_its_hyphen():
    assert [line for line in explained("conan", "triggers").splitlines() if line.endswith("-")] == []


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_key_says_what_it_means(name):
    bare = [".".join(key.name for key in path) for path in explaining.paths(systems.load(name)) if not path[-1].help]
    assert not bare, "give each a docstring under its field"
