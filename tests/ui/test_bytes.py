"""All that a terminal sends, as bytes to the real program. One process serves most of the cases."""

import os
import termios

import pytest

from encounter_tui.store.save import Save
from encounter_tui.ui.pages import bursts
from encounter_tui.ui.tty.keyboard import Decoder
from tests.ui.starting import until_started
from tests.ui.tables import YARD
from tests.ui.terminal import Pty

START, END, ESCAPE = "\x1b[200~", "\x1b[201~", "\x1b[27u"


class Seat(Pty):
    def __init__(self, folder, *before, **environment):
        (folder / "yard.toml").write_text(YARD, encoding="utf-8")
        self.save = folder / "yard.save"
        self.marks = 0
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "STATE")}
        command = ("play", folder / "yard.toml", "--save", self.save)
        super().__init__(*(before or ("-m", "encounter_tui")), *command, **homes, **environment)

    def wait(self, done):
        for _ in range(1500):
            if done():
                return
            self.read(0.02)
        raise AssertionError(self.screen)

    def shows(self, sent, text):
        self.send(sent)
        return self.until(text)

    def cursor_after(self, text):
        cursor, rows = self.emulator.cursor, lambda: self.emulator.display
        self.wait(lambda: not cursor.hidden and rows()[cursor.y][: cursor.x].endswith(text))

    def settle(self):
        """Closes what is open, and waits until all that was sent has been handled."""
        self.marks += 1
        self.shows(f"{ESCAPE * 3}:mark {self.marks}", f": mark {self.marks} ")
        self.send(ESCAPE)
        self.wait(lambda: ": mark" not in self.screen)

    @property
    def commands(self):
        self.settle()
        save = Save.open(self.save)
        commands = [saved.move.command for saved in save.standing()]
        save.close()
        return commands


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Seat(tmp_path_factory.mktemp("bytes"), COLUMNS="40", LINES="10", ESCDELAY="5000") as seat:
        seat.shows("\r", "Amra's turn")
        until_started(seat)
        yield seat


@pytest.fixture
def seat(shared):
    shared.before = shared.commands
    return shared


def test_stale_columns_and_lines_do_not_beat_the_real_size(seat):
    assert seat.emulator.display[1].endswith("╮") and seat.emulator.display[23].strip()


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        (f"{START}uuq\r{END}", ": uuq"),
        (f"{START}hurt Amra 1 more time{END}", ": hurt Amra 1 more time"),
        (f"{START}u\x1b[A\x03q{END}", ": u?[A?q"),
        (f"{START}quite an ugly night\r{END}", "This is not a stat block"),
        (f"{START}quq", ": quq"),
        ("undo the last turn\r", ": undo the last turn"),
        ("quietly they come\r", "This is not a stat block"),
        ("None of the guards noticed.\runtil the next quiet day\r", "This is not a stat block"),
    ],
)
def test_a_paste_is_shown_and_presses_no_key(seat, sent, shown):
    seat.shows(sent, shown)
    assert seat.commands == seat.before


def test_pasted_lines_wait_for_enter(seat):
    for piece in ("\x1b[2", "00~doom +1\rdoo", "m +2\r\x1b", "[201~"):
        seat.send(piece)
        seat.read(0.02)
    assert ": doom +2" in seat.until("run these 2 lines")
    assert seat.commands == seat.before
    seat.send(f"{START}doom +1\r:doom +2\r{END}\r")
    assert seat.commands == [*seat.before, "doom +1", "doom +2"]


def test_keys_typed_ahead_are_keys(seat):
    seat.send(":doom +1\r:note the rain sets in\rNand the wind rises too\r:doom +3\ru")
    assert [line.split()[0] for line in seat.commands[len(seat.before) :]] == ["doom", "note", "note"]


@pytest.mark.parametrize("opens", [":", "N", "/", "?", f"{START}a b cc dd ee{END}e\x01\x0b"])
def test_alt_edits_words_in_each_kind_of_field(seat, opens):
    seat.shows(f"{opens}one two six ten", "six ten")
    seat.shows("\x1b\x7f\x1bb\x1bb\x1bdnew\x1bf!", "one new six!")
    seat.cursor_after("one new six!")
    seat.send("\x1b[98;3u")
    seat.cursor_after("one new ")
    seat.send("\x01\x0b")
    assert seat.commands == seat.before


def test_alt_fires_no_game_key_but_escape_and_a_key_are_two_keys(seat):
    seat.shows("\x1bb\x1bf\x1bd\x1b\x7f:lost\x1bD1d6\r", "Roll 1d6")
    assert seat.commands[len(seat.before) :] == ["dice 1d6"]


def test_the_keypad_types_in_either_mode_and_an_unknown_sequence_is_nothing(seat):
    seat.send(":doom \x1bOk\x1bOq\x1b[9;9;9q\x1bOM:doom \x1b[57413u\x1b[57401u\x1b[57414u")
    assert seat.commands == [*seat.before, "doom +1", "doom +2"]


def test_a_split_arrow_is_an_arrow(seat):
    seat.shows(":abc", ": abc")
    for piece in ("\x1b", "[", "D", "\x1b", "OD"):
        seat.send(piece)
        seat.read(0.06)
    seat.cursor_after(": a")


def test_the_cursor_follows_the_chosen_row_and_costs_nothing_while_idle(seat):
    def chosen():
        cursor = seat.emulator.cursor
        return not cursor.hidden and seat.emulator.display[cursor.y][cursor.x :]

    seat.wait(lambda: not chosen())
    seat.send(",")
    seat.wait(lambda: "dark" in (chosen() or "")[:12])
    seat.send("\x1b[B")
    seat.wait(lambda: "high-contrast" in (chosen() or "")[:20])
    assert chosen().startswith("▶") and seat.read(0.2) == b""


HELD_UP = """
import os, sys
class Gate:
    def find_spec(name, *_):
        if name == "textual":
            open(os.environ["GATE"]).read()
        if name == os.environ["BROKEN"]:
            raise ImportError(name)
sys.meta_path.insert(0, Gate)
from encounter_tui.cli import main
main()
"""


@pytest.mark.parametrize("broken", ["", "textual.app"])
def test_the_first_frame_and_keys_do_not_wait_for_textual_and_the_terminal_is_always_given_back(tmp_path, broken):
    os.mkfifo(gate := tmp_path / "gate")
    with Seat(tmp_path, "-c", HELD_UP, GATE=str(gate), BROKEN=broken) as seat:
        seat.until("Round 1")
        assert not termios.tcgetattr(seat.master)[3] & termios.ECHO
        seat.send(":oom +1\x1b[Hd\r")
        gate.write_text("")
        if not broken:
            assert seat.commands == ["doom +1"]
            seat.send("q")
        seat.wait(lambda: seat.process.poll() is not None)
        seat.read(0)
        assert seat.process.returncode == bool(broken)
        assert seat.received.count(b"\x1b[?1049h") == seat.received.count(b"\x1b[?1049l") == 1
        assert termios.tcgetattr(seat.master)[3] & termios.ECHO


@pytest.mark.parametrize(
    ("timed", "meant"),
    [
        ({0: "\x1b", 0.2: ""}, [("key", "escape")]),
        ({0: "\x1b", 0.01: "d"}, [("key", "escape"), ("burst", "d")]),
        ({0: "\x1b", 0.2: "", 0.6: "[A"}, [("key", "escape"), ("key", "up")]),
        ({0: "\x1b[", 1: "", 1.1: "A"}, [("key", "up")]),
        ({0: "\x1b[", 2: "", 3: "A"}, [("burst", "A")]),
        ({0: f"{START}one", 2: "", 3: f"quit{END}n"}, [("paste", "one"), ("paste", "quit"), ("burst", "n")]),
        ({0: f"{START}one", 2: "", 3: "n"}, [("paste", "one"), ("burst", "n")]),
        ({0: f"{START}one", 1: "\x03"}, [("paste", "one")]),
    ],
)
def test_what_a_slow_line_means(timed, meant):
    decoder = Decoder(0.15)
    assert [sent for at, text in timed.items() for sent in decoder.feed(text.encode(), at)] == meant


@pytest.mark.parametrize("keys", ["a1m3 14 20\r", "nnn uuu", "nNrain falls hard\r", "n:hurt Amra 3\r", "nay"])
def test_these_are_keys(keys):
    assert not bursts.is_text(keys, lambda key: key in ":N")
