"""What a release has promised: its saves and encounters still open, and its commands and keys are still there.

Each folder of tests/fixtures is a save format. Add to them, and never remake them. tests/promised.py tells how to
add a release's names.
"""

import json
import shutil
from pathlib import Path

import pytest

from encounter_tui import systems
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.promised import LISTS, freeze, refusal_codes, surface

FIXTURES = Path(__file__).parent / "fixtures"
SAVES = sorted(FIXTURES.rglob("*.save"))
every_save = pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
NEW_CODES = set()
"""The refusal codes that no release has yet."""


def promised(state):
    """The `state` answer, without what is only wording."""
    return {**state, "pending": state["pending"] and {"owner": state["pending"]["owner"]}}


def lost(old, new, path=""):
    """What the old has and the new does not. The new may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [gone for key in old for gone in lost(old[key], new.get(key, "gone"), f"{path}/{key}")]
    return [] if old == new else [f"{path}: {old} is now {new}"]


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


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("names.json")), ids=lambda path: path.parent.name)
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


def listed(name, folder=FIXTURES):
    return {line for path in folder.rglob(f"{name}.txt") for line in path.read_text("utf-8").splitlines()}


@pytest.mark.parametrize("name", LISTS)
def test_nothing_on_a_released_list_is_gone(name):
    assert listed(name)
    assert sorted(listed(name) - set(LISTS[name]())) == []


def test_a_new_refusal_code_is_meant():
    """A code that is raised in several places would otherwise be renamed in one of them unseen."""
    assert set(refusal_codes()) - listed("refusal-codes") - NEW_CODES == set()


def test_a_releases_lists_are_written_once(tmp_path):
    freeze(tmp_path / "next")
    assert "conan.person/body/treated" in listed("saved-keys", tmp_path)
    with pytest.raises(SystemExit, match="never remade"):
        freeze(tmp_path / "next")
