"""A flipped bit in any stored column is caught, or leaves the game exactly as it was."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.save import DAMAGED_HERE, Save
from encounter_tui.store.saving import seals
from encounter_tui.table.opening import open_game
from tests.playing import Game
from tests.store.test_faults import reopened

RELEASED = Path(__file__).parents[1] / "fixtures" / "1"


@pytest.fixture
def path(tmp_path):
    """It has an action of several steps, a correction, a step to redo, and something read from the library."""
    game = Game("skirmish", path=tmp_path / "game.save")
    game("doom +1", "doom +2", "correct 2 doom +3", "add Ulmar", "next", "note Twelve gates", "doom +4", "undo")
    game.table.close()
    return tmp_path / "game.save"


def altered(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def everything(path):
    """All that a save can be asked, or None if it says that it is damaged."""
    try:
        summary = Save.summary(path)
        with closing(Save.open(path)) as save:
            steps = [save.step(number) for number in range(1, save.head + 2)]
            read = [save.shelved(mark) for step in steps if step for mark in (step.move.read or {}).values()]
            states = save.plain, save.plain_at(1), save.plain_at(len(list(filter(None, steps))))
            told = [*save.entries(gm=True), *save.entries(gm=False)]
            found = summary, save.head, save.source, save.standing(), steps, read, states, told
            return None if any(entry.text == DAMAGED_HERE for entry in told) else found
    except Refusal as refusal:
        assert refusal.code == "damaged-save"
        return None


def flips(value):
    if isinstance(value, int):
        return [value ^ 1, value ^ 2]
    if value is None:
        return [0]  # a bit of the row's header tells the two apart
    data = bytearray(value.encode() if isinstance(value, str) else value)
    if not data:
        return [b""]  # the same bit tells text from bytes
    data[len(data) // 2] ^= 1
    return [data.decode(errors="replace") if isinstance(value, str) else bytes(data)]


def test_a_flip_in_each_column_of_each_table(path):
    whole, sound = path.read_bytes(), everything(path)
    with closing(sqlite3.connect(path)) as db:
        cells = [
            (table, column, row, value)
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,)).fetchall()
            # A struck step, a replayed one, and the last that stands; or a small table's first row.
            for row, value in db.execute(f"SELECT rowid, {column} FROM {table}")
            if row in {"steps": (2, 6, 10), "entries": (1, 8)}.get(table, (1,))
        ]
    caught = set()
    for table, column, row, value in cells:
        for wrong in flips(value):
            path.write_bytes(whole)
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                db.execute("PRAGMA synchronous = OFF")
                db.execute(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE rowid = ?", (wrong, row))
            found = everything(path)
            assert found in (None, sound), (table, column, row, wrong)
            caught |= {(table, column)} if found is None else set()
    missed = {(table, column) for table, column, *_ in cells} - caught
    assert sound and {column for _, column in missed} <= {"revision"}  # which only tells a seat to look again


@pytest.mark.parametrize("column", ["action", "batch"])
def test_undo_does_not_follow_a_flipped_step(path, column):
    altered(path, f"UPDATE steps SET {column} = 9 WHERE number = 10")
    assert reopened(path).refused("undo action").code == "damaged-save"


def test_a_step_struck_in_its_row_but_not_in_the_index_is_caught_with_no_seal(path):
    schema = "UPDATE sqlite_master SET sql = 'CREATE INDEX struck ON steps (struck_by) WHERE {}' WHERE name = 'struck'"
    altered(path, "DROP TABLE seal", "PRAGMA writable_schema = ON", schema.format("0"))
    altered(path, "UPDATE steps SET struck_by = 0 WHERE number = 10")
    altered(path, "PRAGMA writable_schema = ON", schema.format("struck_by IS NOT NULL"))
    assert everything(path) is None


def test_a_save_with_a_flipped_head_is_not_fit_for_a_backup(path):
    altered(path, "UPDATE game SET head = 8")
    with closing(sqlite3.connect(path)) as db:
        assert seals.seed_if_sound(db) is None


def test_a_new_game_can_take_the_name_of_a_damaged_one(path):
    altered(path, "UPDATE game SET head = 8")
    open_game("skirmish", save=path, new=True).close()
    assert everything(path) and path.with_name("game.old-1.save").exists()


def test_an_undo_by_a_build_that_knows_no_seal_is_no_damage(path):
    altered(path, "UPDATE game SET head = 9, revision = revision + 1")
    assert everything(path)[1] == 9


@pytest.mark.parametrize("system", ["conan", "basic", "crom", "gurps"])
def test_a_released_save_opens_whole_and_is_sealed_by_its_next_step(tmp_path, system):
    path = Path(shutil.copy(RELEASED / f"{system}.save", tmp_path))
    assert everything(path)
    with closing(Save.open(path)) as save, save.writing():
        save.move_to(save.head - 1)
    assert everything(path)
    altered(path, "UPDATE game SET head = head + 1")
    assert everything(path) is None
