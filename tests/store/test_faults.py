"""Kills, full disks, shared and damaged saves: no acknowledged command is lost, and no save is harmed."""

import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from itertools import count
from random import Random
from zlib import crc32

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game

NOBODY = 65534
RATS = """
system = "crom"
entry = { zones = ["Gate", "Wall"] }
zones = [{ name = "Gate", inches = { Yard = 2 } }, { name = "Wall", inches = { Yard = 2 } }, "Yard"]
combatants = [
  { name = "Ana", side = "heroes", dice = 30, zone = "Gate" },
  { name = "Rat", count = 3, dice = "3/3/0", minion = true, zone = "Yard", items = ["Bow"] },
]
"""
EVENINGS = {
    "crom": (
        RATS,
        "enter Wall; miniatures on; miniatures off; split; force turn Rat 1; volley; done; force end-round; split; "
        "force turn Rat 1; march Wall; assault; done; undo; redo; force end-round; deal; auto-foes; chair leave; "
        "done; chair take; concede",
    ),
    "basic": (
        "duel-of-champions",
        "alias Hrolf Masked man; orders Hrolf defend 20; next; delay; auto-foes; done; chair leave; go-on; end; "
        "undo; chair take; concede",
    ),
    "gurps": (
        "ogres-at-the-ford",
        "reveal foes; zone Bank; zone Ford; force turn Ysolde; attack Goblin 1; done; move Ford; chair leave; end; "
        "undo; chair take",
    ),
    "conan": (
        "witch-of-the-quarry",
        "award heroes 200 xp; revise Ulmar gold 9; secretly add Sellsword 2; test-each heroes athletics 1; roll ?; "
        "done; correct 2 award heroes 50 xp; chair leave; go-on; end; undo",
    ),
}
"""Many of these commands are saved as several steps, which must stand or fall together."""
every_evening = pytest.mark.parametrize("system", EVENINGS)
forks = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def path(tmp_path):
    game = Game("doom = 0", path=tmp_path / "game.save")
    game.table.close()
    return tmp_path / "game.save"


def reopened(path):
    return Game(table=Table(Save.open(path)))


def in_a_child(work):
    """Starts `work(tell)` in a process of its own. Returns its id, and a stream of what it tells."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            work(lambda text: os.write(writing, f"{text}\n".encode()))
        finally:
            os._exit(0)
    os.close(writing)
    return child, os.fdopen(reading)


def told_by(work):
    child, stream = in_a_child(work)
    with stream:
        said = stream.read().split()
    os.waitpid(child, 0)
    return said


@forks
def test_a_hundred_kills_at_random_moments_lose_no_acknowledged_command(path):
    def count_up(tell):
        game = reopened(path)
        while True:
            tell(game("doom +1").split()[-1].rstrip("."))

    random = Random(1)
    for _ in range(100):
        child, stream = in_a_child(count_up)
        with stream:
            first = stream.readline()
            time.sleep(random.random() * 0.01)
            os.kill(child, signal.SIGKILL)
            acknowledged = int([first, *stream][-1])
        os.waitpid(child, 0)
        game = reopened(path)
        assert game["doom"] in (acknowledged, acknowledged + 1)
        assert game.table.save.head == game["doom"] + 1
        game.table.close()


@forks
def test_on_a_full_disk_the_command_is_refused_and_the_game_goes_on_when_there_is_room(path):
    def fill(tell):
        game = reopened(path)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        room = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, room[1]))
        tell(game.refused("note " + "long " * 700).code)
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        game("doom +2")

    assert told_by(fill) == ["cannot-save"]
    game = reopened(path)
    assert game["doom"] == 2 and "long" not in game.table.markdown()


def standing(game):
    return game.table.state, [entry.text for entry in game.table.transcript()]


def rehearsed(system, path):
    """Saves the opening. Returns the evening's commands, and how the game stands before and after each."""
    source, script = EVENINGS[system]
    Game(source, path=path).table.close()
    game, lines = Game(source), script.split("; ")
    stands = [standing(game)]
    for line in lines:
        game(line)
        stands.append(standing(game))
    return lines, stands


@forks
@every_evening
def test_a_kill_at_any_commit_leaves_all_of_a_commands_steps_or_none(system, tmp_path):
    lines, stands = rehearsed(system, path := tmp_path / "game.save")

    def play(line, commits, tell):
        game, left = reopened(path), count(commits, -1)

        def watch(sql):
            if sql == "COMMIT" and game.table.save._db.total_changes and not next(left):
                os.kill(os.getpid(), signal.SIGKILL)

        game.table.save._db.set_trace_callback(watch)
        game(line)
        os.kill(os.getpid(), signal.SIGKILL)

    for line, before, after in zip(lines, stands, stands[1:], strict=False):
        for commits, expected in enumerate((before, after)):
            told_by(partial(play, line, commits))
            with closing((game := reopened(path)).table):
                assert standing(game) == expected, line


@forks
@every_evening
def test_an_evening_on_a_disk_that_keeps_filling_up_ends_as_any_other(system, tmp_path):
    lines, stands = rehearsed(system, path := tmp_path / "game.save")

    def play(tell):
        game, room = reopened(path), resource.getrlimit(resource.RLIMIT_FSIZE)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        for line, before in zip(lines, stands, strict=False):
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, room[1]))
            tell(game.refused(line).code)
            assert standing(game) == before
            resource.setrlimit(resource.RLIMIT_FSIZE, room)
            game(line)

    assert told_by(play) == ["cannot-save"] * len(lines)
    assert standing(reopened(path)) == stands[-1]


@forks
def test_in_a_read_only_folder_the_command_is_refused_and_the_game_can_still_be_read(path):
    def write(tell):
        game = reopened(path)
        game("doom +1; undo")
        path.parent.chmod(0o555)
        if os.geteuid() == 0:
            os.seteuid(NOBODY)  # permissions do not bind root
        tell(game.refused("doom +1").code)
        tell(game["doom"])

    try:
        assert told_by(write) == ["cannot-save", "0"]
    finally:
        path.parent.chmod(0o755)
    assert reopened(path)["doom"] == 0


def test_two_processes_on_one_save_lose_nothing(path):
    command = [sys.executable, "-m", "encounter_tui", "run", str(path), "--json"]
    runs = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    for run in runs:
        run.stdin.write("state\n")
        run.stdin.flush()
        run.stdout.readline()
    for run in runs:
        run.stdin.write("doom +1\n" * 40)
        run.stdin.flush()
    answers = [json.loads(line) for run in runs for line in run.communicate()[0].splitlines()]
    assert sorted(int(answer["log"][0].split()[1]) for answer in answers) == list(range(80))
    assert reopened(path)["doom"] == 80


def refusal_of(path):
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        reopened(path)
    assert path.read_bytes() == before and "untouched" in caught.value.message
    return caught.value.code


@pytest.mark.parametrize("share", [0.0002, 0.01, 0.3, 0.6, 0.9, 0.999])
def test_a_truncated_save_is_refused_and_left_untouched(path, share):
    game = reopened(path)
    game(*["note " + "words " * 50] * 20)
    game.table.close()
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    assert refusal_of(path) in ("damaged-save", "not-a-save")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("PRAGMA user_version = 99", "newer-save"),
        ("PRAGMA application_id = 7", "not-a-save"),
        ("UPDATE checkpoint SET crc = 1", "damaged-save"),
        (f"UPDATE checkpoint SET state = CAST('[]' AS BLOB), crc = {crc32(b'[]')}", "damaged-save"),
        ("DELETE FROM steps", "damaged-save"),
        ("DROP TABLE game", "damaged-save"),
    ],
)
def test_a_newer_or_a_damaged_save_is_refused_and_left_untouched(path, change, code):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(change)
    assert refusal_of(path) == code
