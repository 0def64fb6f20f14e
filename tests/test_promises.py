"""What a release has promised: its saves and encounters still open, and its commands and keys are still there.

Each folder of tests/fixtures is a save format. Add to them, and never remake them.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from encounter_tui import cli, systems
from encounter_tui.engine.base.records import TAGGED
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game

FIXTURES = Path(__file__).parent / "fixtures"
SAVES = sorted(FIXTURES.glob("*/*.save"))
every_save = pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")


def promised(state):
    """The `state` answer, without what is only wording."""
    return {**state, "pending": state["pending"] and {"owner": state["pending"]["owner"]}}


def lost(old, new, path=""):
    """What the old has and the new does not. The new may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [gone for key in old for gone in lost(old[key], new.get(key, "gone"), f"{path}/{key}")]
    return [] if old == new else [f"{path}: {old} is now {new}"]


def surface():
    """Every name that a script or a save may hold."""
    games = {name: systems.load(name) for name in systems.NAMES}
    subcommands = {name: cli.encounter.get_command(None, name) for name in cli.encounter.list_commands(None)}
    return {
        "subcommands": {
            name: sorted(flag for each in it.params for flag in each.opts if flag[0] == "-")
            for name, it in subcommands.items()
        },
        "commands": {name: sorted(game.commands) for name, game in games.items()},
        "options": {name: sorted(game.options) for name, game in games.items()},
        "records": {
            tag: [each.encode_name for each in msgspec.structs.fields(kind)] for tag, kind in sorted(TAGGED.items())
        },
    }


def test_every_system_has_a_fixture():
    assert {save.stem for save in SAVES} == set(systems.NAMES)


@every_save
def test_a_released_save_opens_whole_plays_on_and_undoes_to_its_start(save, tmp_path):
    game = Game(table=Table(Save.open(Path(shutil.copy(save, tmp_path)))))
    expected = json.loads(save.with_suffix(".json").read_text("utf-8"))
    assert lost(expected["state"], promised(game.state)) == []
    assert [entry.text for entry in game.table.transcript()] == expected["transcript"]
    game("done")
    assert game["pending"] is None
    while game.table.save.head > 1:
        game("undo")
    assert lost(expected["opening"], promised(game.state)) == []


@every_save
def test_a_released_encounter_and_script_still_play(save):
    game = Game(save.with_suffix(".toml"))
    expected = json.loads(save.with_suffix(".json").read_text("utf-8"))
    assert lost(expected["opening"], promised(game.state)) == []
    game(save.with_suffix(".play").read_text("utf-8"))
    assert lost(expected["state"], promised(game.state)) == []


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/names.json")), ids=lambda path: path.parent.name)
def test_no_released_name_is_gone(path):
    released, now = json.loads(path.read_text("utf-8")), surface()
    gone = [
        f"{kind} {owner} {name}"
        for kind, owners in released.items()
        for owner, names in owners.items()
        for name in names
        if name not in now[kind].get(owner, ())
    ]
    assert gone == []
