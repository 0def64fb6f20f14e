"""The real program in a real pty."""

import re
import signal
import subprocess
import sys
import termios

import pytest

from tests.ui.starting import until_started
from tests.ui.tables import YARD
from tests.ui.terminal import Pty


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD.replace("Bran", "Björn"), encoding="utf-8")
    return "-m", "encounter_tui", "play", str(tmp_path / "yard.toml"), "--save", str(tmp_path / "yard.save")


@pytest.fixture
def play(arguments):
    def opened(**options):
        pty = Pty(*arguments, **options)
        pty.until("Round 1")
        return pty

    return opened


def attack(pty):
    """As far as the damage that is owed."""
    pty.send("\ra1m3 14 20\r")
    pty.until("Roll damage")


def codes_in(sent):
    return {
        code for codes in re.findall(rb"\x1b\[([0-9;]*)m", sent) for code in map(int, filter(None, codes.split(b";")))
    }


@pytest.mark.parametrize("ending", ["hang-up", signal.SIGKILL, signal.SIGTERM])
def test_a_game_that_is_cut_off_mid_roll_resumes_there_and_can_be_undone(play, ending):
    with play() as pty:
        attack(pty)
        pty.hang_up() if ending == "hang-up" else pty.process.send_signal(ending)
        assert pty.process.wait(20) == (-signal.SIGKILL if ending == signal.SIGKILL else 0)
    with play() as pty:
        assert "rolls 3 14 20" in pty.until("Roll damage")
        pty.send("uu")
        assert "●●○○○○ 2" in pty.until("Undid `buy 1 momentum`")


def test_q_leaves_the_terminal_as_it_was(play):
    with play() as pty:
        pty.send("q")
        while pty.process.poll() is None:
            pty.read(0.05)
        assert pty.process.returncode == 0
        assert pty.received.rindex(b"\x1b[?1049l") > pty.received.rindex(b"\x1b[?1049h")
        assert b"\x1b[?1000l" in pty.received and b"\x1b[?25h" in pty.received
        assert termios.tcgetattr(pty.master)[3] & termios.ECHO


def test_a_command_sends_little_an_idle_app_nothing_and_the_result_is_what_a_redraw_gives(play):
    with play(size=(120, 40)) as pty:
        until_started(pty)
        for keys, shown in (
            ("\r", "Amra's turn"),
            ("a1", "Hit "),
            ("3 14\r", "Harm "),
            ("\r", "Apply"),
            ("\r", "left."),
        ):
            pty.read(0.1)
            before = len(pty.received)
            pty.send(keys)
            pty.until(shown)
            pty.read(0.2)
            assert len(pty.received) - before < 8000
        pty.read(0.5)
        assert pty.read(1) == b""
        patched = pty.screen
        pty.emulator.reset()
        pty.send("\x0c")
        pty.until("q quit")
        assert pty.screen == patched


def test_a_latin_1_byte_is_read_as_its_letter(play):
    with play() as pty:
        pty.send(b"Ncaf\xe9 and caf\xc3\xa9\r")
        assert "│ café and café" in pty.until("│ café")


def test_escape_and_a_key_in_one_burst_are_two_keys(play):
    with play() as pty:
        pty.send("\ra\x1bD1d6\r")
        assert "attacks" not in pty.until("Roll 1d6")


def test_the_window_can_shrink_to_nothing_and_grow_again(play):
    with play() as pty:
        pty.resize(8, 2)
        pty.send("\r")
        pty.read(0.3)
        pty.resize(120, 40)
        assert "▶ Amra's turn." in pty.until("   q quit")


def test_no_color_sends_no_colour(play):
    with play(NO_COLOR="1") as pty:
        attack(pty)
        assert 1 in codes_in(pty.received)
        assert not codes_in(pty.received) & {*range(30, 39), *range(40, 49), *range(90, 108)}


def test_a_terminal_with_16_colours_is_sent_no_others(play, monkeypatch):
    monkeypatch.delenv("COLORTERM")
    with play(TERM="xterm") as pty:
        attack(pty)
        pty.send(":theme dark\r")
        pty.until("Roll damage")
        pty.read(0.3)
        assert 36 in codes_in(pty.received) and not codes_in(pty.received) & {38, 48}


def test_the_c_locale_is_sent_only_ascii(play):
    with play(LC_ALL="C") as pty:
        attack(pty)
        pty.send("1 2 2 1 1 3\r")
        screen = pty.until("Vigor 8 -> 2")
        assert pty.received.isascii() and "Bjorn" in screen and "> Amra = Guard 1" in screen


def test_with_no_terminal_it_says_what_to_do_and_makes_no_save(arguments, tmp_path):
    ran = subprocess.run([sys.executable, *arguments], input="", capture_output=True, text=True, timeout=60)
    assert ran.returncode == 1 and "needs a terminal" in ran.stderr and not ran.stdout
    assert not (tmp_path / "yard.save").exists()
