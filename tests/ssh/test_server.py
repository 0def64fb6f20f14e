"""Who gets in, what they cannot have, and the limits."""

import signal
import socket
import subprocess
import sys

import pytest

from encounter_tui.ssh.terminal import environment
from tests.playing import CASES
from tests.ssh.serving import ESCAPE, eventually

WELL = CASES / "well.toml"
HOST = "127.0.0.1"


def encounter(*words):
    line = [sys.executable, "-m", "encounter_tui", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, timeout=30)


def test_seats_are_added_changed_and_removed_without_a_restart(served):
    served.start(WELL)
    assert "Permission denied (publickey)." in served.client("zoe", HOST).stderr
    served.until("no seat has the key SHA256:")

    encounter("seat", "add", "zoe", f"{served.key('zoe')}.pub", "--role", "spectator", "--seats", served.seats)
    zoe = served.join("zoe", "-l", "gm")
    zoe.command("turn Amra")
    zoe.until("This seat only watches.")

    served.seats.write_text(served.seats.read_text().replace('"zoe"\nrole = "spectator"', '"Zoé"\nrole = "gm"'))
    zoe.until("Zoé")
    zoe.command("turn Amra")
    zoe.until("Amra's turn")

    encounter("seat", "remove", "zoe", "--seats", served.seats)
    assert zoe.ended() == 1
    assert b"The GM has removed this seat." in zoe.received.rpartition(b"\x1b[?1049l")[2]
    assert "Permission denied" in served.client("zoe", HOST).stderr
    assert served.seat_processes() == []

    served.seats.write_text("[[seats]\n")
    served.until("The seats stay as they were")
    assert "needs a terminal" in served.client("ana", HOST).stderr


def test_even_the_gms_seat_gets_nothing_but_the_game(served, tmp_path):
    served.start(WELL)
    made, copy = tmp_path / "made", tmp_path / "copy"
    for flags in ((), ("-tt",)):
        ran = served.client("gm", *flags, HOST, f"touch {made}")
        assert (ran.returncode, ran.stdout) == (1, "")
        assert "runs no commands" in ran.stderr
    assert "subsystem request failed" in served.client("gm", f"{HOST}:{served.seats}", copy, program="sftp").stderr
    assert "moves no files" in served.client("gm", "-O", f"{HOST}:{served.seats}", copy, program="scp").stderr

    with socket.create_server((HOST, 0)) as listener:
        target = f"{HOST}:{listener.getsockname()[1]}"
        assert "open failed" in served.client("gm", "-W", target, HOST).stderr
        for listen in (f"{HOST}:0", tmp_path / "socket"):
            back = served.client("gm", "-N", "-oExitOnForwardFailure=yes", "-R", f"{listen}:{target}", HOST)
            assert "remote port forwarding failed" in back.stderr
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    gm = served.join("gm")
    for line, refusal in (
        (f"export {made}", "only to the clipboard"),
        (f"scene {CASES / 'mob.toml'}", "no bundled encounter"),
        ("home", "no home screen"),
    ):
        gm.command(line)
        gm.until(refusal)
        gm.send(ESCAPE * 2)
    gm.send("\x1a\x1c")
    gm.command("note Not suspended")
    gm.until("│ Not suspended")
    gm.send("q")
    assert gm.ended() == 0
    assert not (made.exists() or copy.exists())


def test_a_client_has_a_say_only_on_colours_and_character_set(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("COLUMNS", "33")
    sent = {"TERM": "vt100", "NO_COLOR": "1", "LANG": "../x", "PYTHONPATH": "x", "TEXTUAL_LOG": "x", "HOME": "x"}
    given = environment(sent)
    assert {name: value for name, value in sent.items() if given.get(name) == value} == {
        "TERM": "vt100",
        "NO_COLOR": "1",
    }
    assert not {"COLORTERM", "COLUMNS"} & set(given)


def test_each_limit_on_connections_says_what_it_is(served):
    served.start(WELL, connections=2, per_seat=1, logins=2, typed_per_minute=5000)
    idle = [served.enter_context(socket.create_connection((HOST, served.port), timeout=30)) for _ in range(2)]
    ana = served.join("ana")
    assert b"Up to 2 connections may be logging in" in idle[0].makefile("rb").read()
    assert "A seat may have up to 1 connections" in served.client("ana", HOST).stderr
    served.join("kit", "-N", wait="")
    served.until("kit joined")
    assert "The table is full: it takes up to 2" in served.client("ben", HOST).stderr

    ana.send(f":\x1b[200~note {'a' * 4100}\x1b[201~\r")
    ana.until("up to 4000 characters")
    ana.send("a" * 1000)
    assert ana.ended() == 1
    assert b"up to 5,000 bytes a minute" in ana.received


def test_a_slow_login_is_told_of_the_limit_and_a_port_in_use_is_named(served):
    served.start(WELL, login_seconds=0.2)
    with socket.create_connection((HOST, served.port), timeout=30) as idle:
        assert b"Logging in may take up to 0.2 seconds" in idle.makefile("rb").read()
    second = encounter("serve", served.save, "--seats", served.seats, "--port", served.port)
    assert second.returncode == 1
    assert second.stderr == f"Cannot listen on {HOST} port {served.port}: Address already in use. Try another --port.\n"


def test_a_server_that_is_killed_loses_nothing_and_one_that_is_stopped_says_so(served):
    ana = served.start(WELL).join("ana")
    ana.command("turn Amra")
    ana.command("move Captain")
    ana.command("attack Captain")
    ana.command("note Before the crash")
    ana.until("│ Before the crash")
    before, (process,) = served.table().projection(), served.seat_processes()
    served.process.kill()
    assert ana.ended() == 255
    state = ["ps", "-o", "stat=", "-p", str(process)]
    eventually(lambda: subprocess.run(state, capture_output=True).stdout[:1] in (b"", b"Z"), "the seat's end")

    ana = served.start(WELL).join("ana", "-oStrictHostKeyChecking=yes", wait="Before the crash (ana)")
    assert served.table().projection() == before
    served.process.send_signal(signal.SIGINT)
    ana.ended()
    assert b"The GM has closed the table" in ana.received
    assert served.process.wait() == 0
