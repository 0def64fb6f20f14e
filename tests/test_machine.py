"""What keeps Windows working. These run on any system, and scripts/wine tries the rest."""

import ast
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import encounter_tui
from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import file_stem
from encounter_tui.store.save import Save
from encounter_tui.store.saving import backups, file, journals
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from tests.playing import CASES, Game

PACKAGE = Path(encounter_tui.__file__).parent
ONLY_POSIX = re.compile(
    r"(?:import|from) (?:fcntl|termios|tty|pty|pwd|grp|resource|select|shlex|curses|readline)\b"
    r"|signal\.SIG(?!INT|TERM|_)|add_signal_handler|add_reader|create_subprocess|start_new_session|pass_fds"
    r"|os\.(?:kill|fork|nice|pread|getuid|setsid|openpty)\b"
)
DIES_MID_COMMIT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM steps; CREATE TABLE big AS SELECT zeroblob(300000)")
os._exit(0)
"""


def test_only_ssh_and_the_posix_modules_use_what_windows_lacks():
    found = {
        path.relative_to(PACKAGE).as_posix(): uses
        for path in PACKAGE.rglob("*.py")
        if path.parent.name != "ssh" and path.stem not in ("posix", "windows")
        if (uses := ONLY_POSIX.findall(path.read_text("utf-8")))
    }
    assert found == {"ui/tty/terminal.py": ["os.kill", "signal.SIG"]}  # in the driver that Windows does not use


@pytest.mark.parametrize("folder", ["machine", "ui/tty"])
def test_windows_has_every_function_that_posix_has(folder):
    def functions(name):
        nodes = ast.parse((PACKAGE / folder / name).read_text("utf-8")).body
        nodes += [inner for node in nodes if isinstance(node, ast.ClassDef) for inner in node.body]
        public = (node for node in nodes if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"))
        return {node.name: ast.unparse(node.args) for node in public}

    assert functions("windows.py") == functions("posix.py") != {}


@pytest.mark.parametrize(("name", "stem"), [("Con", "con-party"), ("Conan: act 1?", "conan-act-1"), ("?", "party")])
def test_a_title_makes_a_name_that_windows_allows(name, stem):
    assert file_stem(name, "party") == stem


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"C:\My games\a.save", "file:///C:/My%20games/a.save"), (r"\\nas\games\a.save", "file:////nas/games/a.save")],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_sqlite_is_given_a_drive_or_a_share_with_no_authority(path, uri, monkeypatch):
    monkeypatch.setattr(file, "connect", lambda target: target)
    assert file._reconnect(PureWindowsPath(path)) == f"{uri}?mode=rw"


def test_a_commit_that_was_cut_short_is_rolled_back(tmp_path):
    with closing(Game("well", path=(path := tmp_path / "game.save")).table) as table:
        table.submit("note Before the crash")
        told = table.markdown()
    subprocess.run([sys.executable, "-c", DIES_MID_COMMIT, path], check=True)
    assert journals._is_hot(path)
    with closing(Table(Save.open(path))) as table:
        assert table.markdown() == told


def test_a_save_is_let_go_to_start_afresh_and_taken_up_again_if_that_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MOVES_OPEN_FILES", False)
    fight, text = tmp_path / "well.toml", (CASES / "well.toml").read_bytes()
    fight.write_bytes(text)
    with closing(Table(opening.open_game(str(fight), save=tmp_path / "game.save"))) as old:
        fight.write_text("[")
        with pytest.raises(Refusal, match=r"well\.toml:1"):
            opening.afresh(old.save)
        old.submit("note Still here")
        fight.write_bytes(text)
        with closing(Table(opening.afresh(old.save))) as new:
            assert "Still here" not in new.markdown()
    with closing(Table(Save.open(tmp_path / "game.old-1.save"))) as kept:
        assert "Still here" in kept.markdown()


@pytest.mark.parametrize("damaged_from", [0, 100, 4096])
def test_a_damaged_save_is_not_left_open_in_the_way_of_its_backup(damaged_from, tmp_path):
    with closing(Game("well", path=(path := tmp_path / "game.save")).table) as table:
        table.submit("note Backed up")
        table.save.back_up()
    path.write_bytes(path.read_bytes()[:damaged_from].ljust(path.stat().st_size, b"\xff"))
    with pytest.raises(file.Damaged) as damage:
        Table(Save.open(path))
    with damage.value.let_go():
        backups.restore(path, damage.value.backup)
    with closing(Table(Save.open(path))) as table:
        assert "Backed up" in table.markdown()


def test_damage_that_is_found_in_play_lets_go_of_the_save(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MOVES_OPEN_FILES", False)
    with closing(Game("well", path=(path := tmp_path / "game.save")).table) as table:
        with table.save.damaged("a flipped bit").let_go():
            path.rename(path.with_suffix(".old"))
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            table.save._db.execute("SELECT 1")


def test_a_range_that_another_process_has_locked_is_refused_as_busy(tmp_path):
    (path := tmp_path / "game.save").touch()
    other = f"""
from encounter_tui import machine
try:
    machine.range_locked(open({str(path)!r}, "r+b"), 8, 4).__enter__()
except (BlockingIOError, PermissionError):
    print("busy")
"""
    with path.open("r+b") as file, machine.range_locked(file, 8, 4):
        assert subprocess.check_output([sys.executable, "-c", other]).strip() == b"busy"
