import re

import pytest
from click.testing import CliRunner

from encounter_tui import systems
from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from tests.playing import Game, scene_of


def new(*words):
    return CliRunner().invoke(encounter, ["new", *map(str, words)], catch_exceptions=False).stdout


@pytest.mark.parametrize("name", systems.NAMES)
def test_a_starter_is_a_fight_ready_to_play(name):
    state = Game(new(name)).table.state
    assert state.system == name
    assert {who.side for who in state.present()} >= {"heroes", "foes"}
    assert len(state.zones) > 1


@pytest.mark.parametrize("name", systems.NAMES)
def test_its_switches_are_at_their_defaults_when_uncommented(name):
    head, _, switches = new(name).partition("[options]\n")
    opened, changed = re.subn(r"(?m)^# (?=\w+ = )", "", switches)
    assert changed == len(systems.load(name).options)
    assert scene_of(f"{head}[options]\n{opened}") == scene_of(head)


def test_it_writes_over_nothing_unasked(tmp_path):
    path = tmp_path / "mine.toml"
    new("-o", path)
    with pytest.raises(Refusal, match="already there"):
        new("crom", "-o", path)
    assert scene_of(path).system == "conan"
    new("crom", "-o", path, "--overwrite")
    assert scene_of(path).system == "crom"
