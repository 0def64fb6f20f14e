"""What the first paint must not wait for. docs/speed.md says why."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from encounter_tui.store import encounters, folders
from encounter_tui.store.text import toml
from encounter_tui.table.opening import open_game

PAINT = """
import sys
import encounter_tui.cli.play
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table
from encounter_tui.ui.stage import Stage
import encounter_tui.ui.tty.opening

assert "Transcript" in Stage(Table(open_game(sys.argv[1]))).paint(120, 40)
print(*sys.modules)
"""
OURS = (
    "engine.preparing",
    "prep",
    "procedures.editing.edits",
    "ssh",
    "systems.basic",
    "systems.conan.checks.odds",
    "systems.conan.files.guesses",
    "systems.conan.files.paper",
    "systems.conan.foundry",
    "systems.conan.pasting",
    "systems.conan.tactics.survey",
    "systems.crom",
    "systems.gurps",
    "ui.builder",
    "ui.game.tools",
    "ui.home",
    "ui.sheet",
    "web",
)
OTHERS = (
    "asyncio",
    "asyncssh",
    "hashlib",
    "multiprocessing",
    "rich.console",
    "segno",
    "starlette",
    "textual",
    "tomlkit",
    "uvicorn",
)


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


@pytest.mark.parametrize("start", ["file", "save"])
def test_the_first_paint_imports_nothing_that_only_a_later_key_needs(start, tmp_path):
    encounter = "skirmish"
    if start == "save":
        encounter = tmp_path / "game.save"
        open_game("skirmish", save=encounter).close()
    loaded = subprocess.check_output([sys.executable, "-c", PAINT, encounter], text=True).split()
    assert "encounter_tui.systems.conan.system" in loaded
    unwanted = (*(f"encounter_tui.{name}" for name in OURS), *OTHERS)
    assert [module for module in loaded if any(within(module, package) for package in unwanted)] == []


@pytest.mark.parametrize("name", OURS)
def test_each_module_that_is_kept_out_is_still_there(name):
    assert find_spec(f"encounter_tui.{name}")


def test_a_bundled_encounter_or_theme_reads_the_same_without_tidying():
    for path in (*encounters.bundled_paths().values(), *folders.bundled("themes").glob("*.toml")):
        assert toml.read_bundled(path).tables == toml.read(path).tables
