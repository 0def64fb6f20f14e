"""What befalls a save from outside: a journal left by a kill, a move, a copy over it, a flipped bit."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store import folders
from encounter_tui.store.save import Save
from encounter_tui.store.saving import backups
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.store.test_faults import forks, in_a_child, reopened, told_by

pytestmark = forks
RELEASED = Path(__file__).parents[1] / "fixtures" / "1"


def played(path, *script, source="doom = 0", seed=1):
    game = reopened(path) if path.exists() else Game(source, path=path, seed=seed)
    game(*script)
    game.table.close()
    return path


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return played(tmp_path / "games" / "game.save")


def journal_of(path):
    return Path(f"{path}-journal")


def is_hot(path):
    return journal_of(path).exists() and journal_of(path).read_bytes()[:1] not in (b"", b"\0")


def killed_mid_commit(path):
    """The kernel ends the child as the save grows, which is after its older pages have been written over."""

    def write(tell):
        save = Save.open(path)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size,) * 2)
        with save.writing():
            save.append(save.step(1).move, {**save.plain, "title": "Unfinished"}, [("note", "long " * 2000)])

    child, stream = in_a_child(write)
    stream.close()
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGXFSZ and is_hot(path)


def killed_at_random(path, random):
    def count_up(tell):
        game = reopened(path)
        while True:
            tell(game("doom +1"))

    while not is_hot(path):
        child, stream = in_a_child(count_up)
        with stream:
            stream.readline()
            time.sleep(random.random() * 0.01)
            os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def seen(path):
    with closing(Table(Save.open(path))) as table:
        return table.state, table.markdown()


def cli(*words, script=""):
    command = [sys.executable, "-m", "encounter_tui", *map(str, words)]
    return subprocess.run(command, input=script, capture_output=True, text=True, check=False)


# A journal left by a kill


def test_a_journal_still_mends_its_own_save(path):
    before = seen(played(path, "doom +3"))
    killed_mid_commit(path)
    assert seen(path) == before and not journal_of(path).exists()


@pytest.mark.parametrize("last", ["doom +1", "undo"])
def test_a_commit_cut_short_at_any_page_is_taken_back_whole(path, last):
    """Some of these leave a file that passes for whole without its journal."""
    played(path, *[f"note {'words ' * 40}"] * 60, "doom +1", last)
    before, whole, cut = seen(path), path.read_bytes(), 0

    def write(limit, tell):
        save = Save.open(path)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        with save.writing():
            save.append(save.step(2).move, {**save.plain, "title": "Unfinished"}, [("note", "short")])

    for limit in range(4096, len(whole), 4096):
        path.write_bytes(whole)
        journal_of(path).unlink(missing_ok=True)
        child, stream = in_a_child(partial(write, limit))
        stream.close()
        if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            cut += is_hot(path)
            assert seen(path) == before, limit
    assert cut > 3


@pytest.mark.parametrize("last", ["doom +1", "undo"])
def test_a_write_too_large_for_the_cache_is_taken_back_whole(path, last):
    """Its first pages reach the file before its commit has begun, as those of a crowd's checkpoint do."""
    played(path, *[f"note {'words ' * 40}"] * 20, "doom +1", last)
    whole, spilled = path.read_bytes(), 0

    def write(pages, tell):
        save = Save.open(path)
        save._db.execute(f"PRAGMA cache_size = {pages}")
        with save.writing():
            save.append(save.step(2).move, {**save.plain, "title": "Unfinished"}, [("note", "short")])
            save.plain = {**save.plain, "title": "long " * 8000}
            save._checkpoint()
            os.kill(os.getpid(), signal.SIGKILL)

    for pages in range(10, 30):
        told_by(partial(write, pages))
        spilled += path.read_bytes() != whole
        Save.open(path).close()
        assert path.read_bytes() == whole, pages
    assert spilled > 3


def test_a_journal_mends_its_own_save_when_the_two_are_copied_together(path, tmp_path):
    before = seen(played(path, "doom +3"))
    killed_mid_commit(path)
    assert seen(shutil.copytree(path.parent, tmp_path / "copy") / path.name) == before


@pytest.mark.parametrize("script", ["", "doom +3; doom +1"])
def test_a_new_game_takes_nothing_from_the_journal_of_a_deleted_one(path, tmp_path, script):
    killed_mid_commit(played(path, script))
    path.unlink()
    assert seen(played(path, source="doom = 7")) == seen(played(tmp_path / "other.save", source="doom = 7"))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("commands", range(5))
def test_a_copy_put_over_a_killed_save_opens_as_that_copy(path, tmp_path, commands, seed):
    """Among them are those with as many commits as the killed save had, and with one more."""
    copy = played(tmp_path / "copy.save", *["doom +5"] * commands, seed=seed)
    killed_mid_commit(played(path, "doom +1; doom +1"))
    shutil.copyfile(copy, path)
    assert seen(path) == seen(copy) and path.read_bytes() == copy.read_bytes()


def test_an_earlier_copy_survives_the_journals_of_kills_at_random_moments(path, tmp_path):
    copy, random = shutil.copyfile(played(path, "doom +2"), tmp_path / "copy.save"), Random(1)
    for _ in range(10):
        killed_at_random(played(path, "doom +1"), random)
        shutil.copyfile(copy, path)
        assert seen(path) == seen(copy)


def test_a_seat_that_was_open_all_along_does_not_roll_the_journal_in_either(path, tmp_path):
    copy = shutil.copyfile(played(path, "doom +2"), tmp_path / "copy.save")
    table = Table(Save.open(path))
    killed_mid_commit(played(path, "doom +1; doom +1"))
    shutil.copyfile(copy, path)
    table.refresh()
    assert (table.state, table.markdown()) == seen(copy)


# Moved, deleted or replaced while open


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.rename(path.with_name("moved.save"))])
def test_a_save_that_goes_missing_is_written_back_with_its_history(path, mishap):
    game = reopened(path)
    game("doom +1")
    mishap(path)
    game("doom +2")
    assert "moved or deleted" in game.table.news() and not game.table.news()
    again = reopened(path)
    assert again["doom"] == 3
    again("undo; undo")
    assert again["doom"] == 0


def test_a_missing_save_is_written_back_with_no_key_pressed(path, monkeypatch):
    monkeypatch.setattr("encounter_tui.store.saving.file.GRACE_SECONDS", 0)
    game = reopened(path)
    game("doom +1")
    path.unlink()
    game.table.refresh()
    assert reopened(path)["doom"] == 1


def test_with_its_folder_gone_every_seat_goes_on_in_the_data_folder(path):
    game, watch = reopened(path), Game(table=Table(Save.open(path), Seat(role="spectator", remote=True)))
    shutil.rmtree(path.parent)
    game("doom +2")
    (rescued,) = folders.saves().glob("*.save")
    assert str(rescued) in game.table.news()
    assert watch.table.refresh() and watch["doom"] == 2


def test_watch_writes_nothing_and_follows_the_save_when_it_is_back(path, monkeypatch):
    monkeypatch.setattr("encounter_tui.store.saving.file.GRACE_SECONDS", 0)
    game, watch = reopened(path), Game(table=Table(Save.open(path), Seat(role="spectator", remote=True)))
    path.unlink()
    watch.table.refresh()
    news = watch.table.news()
    assert not path.exists() and "moved or deleted" in news and str(path) not in news
    game("doom +2")
    assert watch.table.refresh() and watch["doom"] == 2


def test_a_save_swapped_for_its_own_copy_goes_on_without_a_word(path):
    game = reopened(path)
    game("doom +1")
    shutil.copyfile(path, path.with_name("part")).replace(path)
    game("doom +2")
    assert not game.table.news() and reopened(path)["doom"] == 3
    assert [each.name for each in path.parent.iterdir()] == ["game.save"]


def test_a_save_swapped_for_another_is_followed_and_the_game_so_far_is_kept_once(path, tmp_path):
    older = shutil.copyfile(played(path, "doom +1"), tmp_path / "older.save")
    game, other = reopened(path), reopened(path)
    game("doom +4")
    older.replace(path)
    with pytest.raises(Refusal) as caught:
        game("doom +2")
    assert caught.value.code == "stale" and "game.old-1.save" in game.table.news()
    game("doom +2")
    assert other.table.refresh() and other["doom"] == reopened(path)["doom"] == 3
    assert [reopened(each)["doom"] for each in path.parent.glob("*.old-*")] == [5]


def test_a_copy_written_into_the_open_file_is_noticed_though_it_has_as_many_commits(path, tmp_path):
    other = played(tmp_path / "other.save", "doom +7")
    game = reopened(path)
    game("doom +1")
    shutil.copyfile(other, path)
    os.utime(path, (1, 1))
    assert game.table.refresh() and "replaced" in game.table.news()
    game("doom +1")
    assert reopened(path)["doom"] == 8


def test_a_game_of_another_system_can_take_the_saves_place(path, tmp_path):
    game = reopened(path)
    shutil.copyfile(RELEASED / "gurps.save", tmp_path / "part").replace(path)
    assert game.table.refresh() and game.table.system.name == game["system"] == "gurps"


def test_what_is_no_save_is_left_in_the_saves_place_and_play_goes_on_elsewhere(path, tmp_path):
    game = reopened(path)
    game("doom +1")
    (tmp_path / "part").write_text("conflict")
    (tmp_path / "part").replace(path)
    game("doom +2")
    assert path.read_text() == "conflict" and reopened(game.table.save.path)["doom"] == 3


def test_run_says_on_standard_error_that_its_save_was_deleted(path):
    command = [sys.executable, "-m", "encounter_tui", "run", str(path), "--json"]
    run = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    print("doom +1", file=run.stdin, flush=True)
    run.stdout.readline()
    path.unlink()
    assert "moved or deleted" in run.communicate("doom +2\n")[1] and run.returncode == 0
    assert reopened(path)["doom"] == 3


# A flipped bit


def flipped(path, text, bit, at=0):
    data = bytearray(path.read_bytes())
    data[data.rindex(text) + at] ^= bit
    path.write_bytes(data)


@pytest.mark.parametrize(("at", "bit"), [(0, 1), (4, 32), (4, 128), (16, 1)], ids=["kind", "gm", "utf-8", "players"])
def test_a_flipped_bit_in_the_transcript_is_marked_and_the_rest_is_exported(path, bit, at):
    played(path, "note The first", "note Twelve gates", "note The last")
    flipped(path, b"noteTwelve gatesTwelve gates", bit, at)
    done = cli("export", path)
    assert done.returncode == 1 and "is damaged" in done.stderr and "went wrong" not in done.stderr
    assert done.stdout.index("The first") < done.stdout.index("damaged") < done.stdout.index("The last")


def test_no_flipped_bit_in_the_transcripts_pages_passes_in_silence(path):
    played(path, "doom +1; note Twelve gates; doom +2")
    whole, story = path.read_bytes(), seen(path)[1]
    with closing(sqlite3.connect(path)) as db:
        pages = [page for (page,) in db.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = 'entries'")]
    for at in (at for page in pages for at in range((page - 1) * 4096, page * 4096) if whole[at]):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ (1 << at % 8)]) + whole[at + 1 :])
        try:
            found = seen(path)[1]
        except Refusal as refusal:
            assert refusal.code == "damaged-save"
        else:
            assert found == story or "damaged" in found, at


def test_players_read_nothing_of_a_damaged_step_and_the_game_plays_on(path):
    played(path, "note Twelve gates")
    flipped(path, b"noteTwelve", 1, 4)
    game = reopened(path)
    assert "gates" not in game.table.markdown(players=True) and "gates" in game.table.markdown()
    game("doom +1")


def test_a_flipped_bit_in_a_command_is_not_replayed(path):
    played(path, "doom +1; doom +2")
    flipped(path, b'"doom +2"', 1, 7)
    assert reopened(path).refused("correct 2 nothing").code == "damaged-save"


@pytest.mark.parametrize("change", ["kind = 'rote'", "gm = CAST(x'ff' AS TEXT)", "gm = 7.5, kind = NULL", "gm = x'00'"])
def test_a_released_save_has_no_checksums_but_what_cannot_be_an_entry_is_marked(tmp_path, change):
    path = shutil.copyfile(RELEASED / "conan.save", tmp_path / "old.save")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"UPDATE entries SET {change} WHERE id = 1")
    assert "damaged" in seen(path)[1]


# Backups


def backed_up(path):
    return [reopened(each)["doom"] for each in backups.of(path)]


def test_a_backup_is_made_on_opening_unless_nothing_has_changed_and_a_few_are_kept(path):
    for _ in range(2):
        with closing(Table(Save.open(path))) as table:
            table.refresh()
    assert backed_up(path) == [0]
    for _ in range(8):
        played(path, "doom +1")
    assert backed_up(path) == [7, 6, 5, 4, 3]


def test_a_backup_is_made_as_a_scene_ends(path):
    played(path, "doom +1; scene; doom +1")
    assert [reopened(each)["scene"] for each in backups.of(path)] == [2, 1]


@pytest.mark.parametrize("length", [0, 9, 5000])
def test_the_refusal_of_a_damaged_save_names_its_latest_backup_which_can_take_its_place(path, length):
    played(played(path, "doom +4"), "doom +1")
    path.write_bytes(wreck := path.read_bytes()[:length])
    latest = backups.of(path)[0]
    assert str(latest) in cli("export", path).stderr and str(latest) in cli("run", path).stderr
    assert backups.restore(path, latest).read_bytes() == wreck and reopened(path)["doom"] == 4


def test_a_backup_that_has_itself_been_damaged_is_passed_over(path):
    played(played(path, "doom +4"), "doom +1")
    newest, older = backups.of(path)
    flipped(newest, b"doom", 1)
    assert backups.latest(path) == older


def test_a_damaged_transcript_never_pushes_out_the_last_sound_backup(path):
    played(played(path, "note Twelve gates"), "doom +1")
    flipped(path, b"noteTwelve", 1, 4)
    for _ in range(7):
        played(path, "doom +1")
    assert "Twelve gates" in seen(backups.latest(path, flawless=True))[1]


def test_a_new_game_is_not_offered_the_backups_of_an_old_one_of_its_name(path):
    played(path, "doom +4").unlink()
    assert backed_up(played(path)) == []
