"""Table talk is outside the game's history, and a whisper is for two."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.store.save import DAMAGED_HERE, Save
from encounter_tui.table.table import Table
from tests.clock import WEEK
from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture
def path(tmp_path):
    Game(YARD, path=tmp_path / "game.save").table.close()
    return tmp_path / "game.save"


def seated(path, seat=GM, **how):
    game = Game(table=Table(Save.open(path), seat, **how))
    game.table.refresh()
    return game


@pytest.fixture
def seats(path):
    players = (Seat(name=name, role="player", plays=("Amra",), remote=True) for name in ("Ann", "Bo Li"))
    return seated(path), *(seated(path, seat) for seat in players)


def heard(game, most=-1):
    game.table.refresh()
    return [entry.text for entry in game.table.transcript(most) if entry.step > 1 or entry.action == 0]


def test_talk_keeps_its_place_through_undo_redo_and_correction_whatever_the_clock_does(seats, clock):
    gm, ann, _ = seats
    gm("note a; note b")
    clock.wait(-WEEK)
    ann("say ouch")
    gm("note c")
    ouch = "Ann says: ouch"
    assert heard(gm) == ["a", "b", ouch, "c"] and heard(gm, 2) == [ouch, "c"] and heard(gm, 1) == ["c"]
    gm("undo; undo")
    assert heard(gm) == ["a", ouch]
    gm("redo; redo; correct 2 note x")
    assert heard(gm)[:4] == ["x", "b", ouch, "c"]
    gm("undo; undo; undo; undo; note d")
    assert heard(gm) == [ouch, "d"]
    text = gm.table.markdown(players=True)
    assert text.index("Rain") < text.index(ouch) < text.index("> d")


def test_talk_is_noticed_and_makes_nothing_stale(seats):
    gm, ann, bo = seats
    moment = gm.table.moment
    gm("turn amra; attack guard1")
    ann.table.submit("say wait", question=moment)
    bo.table.refresh()
    ann("say for me")
    assert bo.table.refresh() and not bo.table.refresh()
    gm.table.submit("undo", question=gm.table.moment)
    assert gm["pending"] is None


@pytest.mark.parametrize(
    ("sender", "line", "readers"),
    [
        (1, "whisper bo psst", {1, 2}),
        (2, "whisper GM psst", {0, 2, 3}),
        (0, 'whisper "Bo Li" psst', {0, 2, 3}),
        (1, "whisper sam psst", {0, 1, 3}),
        (0, "handout ann psst", {0, 1, 3}),
        (0, "handout a psst", {0, 1, 3}),
    ],
)
def test_only_the_two_ends_read_a_whisper(seats, path, sender, line, readers):
    others = (Seat(name="Sam", remote=True), Seat(role="spectator"), Seat(name="Eve", role="spectator"))
    every = [*seats, *(seated(path, seat) for seat in others), seated(path, players_view=True)]
    assert "psst" in every[sender](line)
    for at, game in enumerate(every):
        assert ("psst" in "".join(heard(game))) == ("psst" in game.table.markdown()) == (at in readers)
        assert "psst" not in game.table.markdown(players=True) + game.table.markdown(chat=True)
    assert every[-1]("whisper ann hush") == ""


def test_what_is_refused(seats, path):
    gm, ann, _ = seats
    assert 'gm, Ann and "Bo Li"' in gm.refused("whisper zed psst").message
    assert gm.refused("whisper all psst").code == "unknown-name"
    assert {gm.refused(line).code for line in ("say", "whisper ann", r"handout all \n")} == {"missing-argument"}
    assert ann.refused("handout all A map").code == "not-yours"
    assert seated(path, Seat(name="Eve", role="spectator")).refused("say hello").code == "not-yours"
    assert heard(gm) == []


def test_a_handout_keeps_its_lines(seats):
    gm, ann, _ = seats
    gm.table.submit(r'handout all Come "at dusk"\n# in C:\\new')
    assert heard(ann) == ["The GM hands this to everyone:", 'Come "at dusk"', "# in C:\\new"]


def test_talk_is_exported_with_its_own_session(seats, clock):
    gm, ann, _ = seats
    gm("note a; say goodnight")
    clock.wait(WEEK)
    ann("say hello")
    gm("note b")
    first, second = (gm.table.markdown(session=name) for name in "12")
    assert "goodnight" in first and "hello" not in first
    assert "hello" in second and "goodnight" not in second


@pytest.mark.parametrize("change", ["crc = crc + 1", "body = CAST(replace(body, 'Bo Li', 'Bn Li') AS BLOB)"])
def test_damaged_talk_is_marked_and_read_by_nobody(seats, path, change):
    seats[1]("whisper bo psst")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"UPDATE talk SET {change}")
    game = seated(path)
    assert heard(game) == [DAMAGED_HERE] and game.table.save.flawed


def test_a_copy_that_lacks_the_talk_does_not_take_the_saves_place_unnoticed(path):
    game = seated(path)
    copy = shutil.copyfile(path, path.with_name("copy"))
    game("say hello")
    copy.replace(path)
    game.table.refresh()
    assert "game.old-1.save" in game.table.news()
    assert heard(seated(path.with_name("game.old-1.save"))) == ["The GM says: hello"]
