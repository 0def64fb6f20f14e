"""The library's abilities as a whole."""

import ast
import re
from pathlib import Path

import pytest

import encounter_tui
from encounter_tui.store.library import Library
from encounter_tui.systems.conan.files.ability_lists import named
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.modifiers import EFFECTS
from tests.systems.conan.abilities.marks import ENTRIES, load
from tests.systems.conan.abilities.test_entry_creatures import REMINDERS


@pytest.fixture
def library():
    shelf = Library("conan")
    return {name: named(name, shelf) for name in shelf.entries("abilities")}


def test_every_entry_has_a_test(library):
    load("test_entry_*")
    assert set(library) == ENTRIES


def test_nine_in_ten_work_in_full(library):
    wordy = {name for name, ability in library.items() if any(row.text for row in ability.rows)}
    assert wordy == {*(name for name, _ in REMINDERS), "Jaded", "Trick Shot"}
    for name in library.keys() - wordy:
        ability = library[name]
        assert ability.fear or ability.inhuman or ability.attack or all(row.given & EFFECTS for row in ability.rows)
    assert len(wordy) * 10 <= len(library)


def test_every_entry_has_a_description(library):
    assert all(re.fullmatch(r"[^a-z{}][^{}]*\.", describe(ability)) for ability in library.values())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Deft Blade", "In melee: each Momentum or Doom buys 2d20."),
        ("Grappler", "In melee with bare hands: the blow gains Grappling. Costs 1 Momentum."),
        ("Marksman", "1 bonus Momentum on a ranged attack. Costs a Minor action."),
        ("Pantherish Twist", "On Defend or Protect: use Acrobatics in place of Parry, -1 Doom to react."),
        ("Sea Legs", "Use Sailing in place of Acrobatics, Athletics or Resistance, if aboard a ship."),
        ("Catch the Wind", "-1 difficulty on Sailing, if at the helm."),
    ],
)
def test_a_description_keeps_the_occasion_the_effect_and_the_cost_apart(library, name, words):
    assert describe(library[name]) == words


def _strings(path):
    """All in a source file but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docs = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    found = (node for node in nodes if isinstance(node, ast.Constant) and id(node) not in docs)
    return {node.value.casefold().replace("-", " ") for node in found if isinstance(node.value, str)}


def test_no_source_file_names_a_talent(library):
    # Fear is also a rule of the game, and Agile a ship's quality.
    names = {name.casefold().replace("-", " ") for name in library} - {"fear", "agile"}
    for path in (Path(encounter_tui.__file__).parent / "systems" / "conan").rglob("*.py"):
        assert not names & _strings(path), path
