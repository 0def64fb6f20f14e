"""One line to join, through the real client."""

import os
import re
import signal
import socket
import subprocess

from encounter_tui.table.seats import addresses, bookings, codes
from tests.playing import CASES
from tests.ssh.serving import eventually
from tests.web.serving import Client

WELL = CASES / "well.toml"
HOST = "127.0.0.1"


def test_a_code_opens_its_seat_until_it_is_replaced_and_is_written_nowhere(served, own_folders):
    zoe, code = bookings.invite(served.seats, None, name="zoe", role="player", plays=("Amra",))
    served.start(WELL)
    wrong = code[:-1] + ("0" if code[-1] != "0" else "1")
    assert "That code opens no seat here" in served.client(None, f"{wrong}@{HOST}").stderr
    served.until("no seat has that code")

    screen = served.join(None, "-l", code)
    screen.command("note Here with no key")
    screen.until("Here with no key (zoe)")
    # The code decides, even for a client whose own key has a seat.
    assert "needs a terminal" in served.client("gm", f"{code.upper()}@{HOST}").stderr
    eventually(lambda: served.log.count("zoe joined") == 2, lambda: served.log)
    assert "gm joined" not in served.log
    (process,) = served.seat_processes()
    started_with = subprocess.run(["ps", "eww", "-p", str(process)], capture_output=True).stdout
    assert b"zoe" in started_with

    _, new = bookings.invite(served.seats, zoe)
    assert screen.ended() == 1
    assert b"The GM has withdrawn or replaced this code." in screen.received
    assert "That code opens no seat here" in served.client("stranger", f"{code}@{HOST}").stderr
    assert "needs a terminal" in served.client("stranger", f"{new}@{HOST}").stderr
    assert "opens no seat" not in served.client("ana", f"ana@{HOST}").stderr
    served.until("ana joined")

    files = [path for folder in (served.folder, own_folders) for path in folder.rglob("*") if path.is_file()]
    kept = b"".join([started_with, *(path.read_bytes() for path in files)]).lower().replace(b"-", b"")
    assert not [each for each in (code, new) if each.replace("-", "")[:12].encode() in kept]


def test_asyncssh_logs_no_user_name(caplog):
    from asyncssh.logging import logger

    import encounter_tui.ssh  # noqa: F401

    caplog.set_level("DEBUG")
    logger.info("Beginning auth for user %s", codes.new())
    assert caplog.text == ""


def test_the_app_hosts_on_the_next_free_port_until_it_is_killed(served):
    busy = served.enter_context(socket.create_server((HOST, 0))).getsockname()[1]
    addresses.keep(web_port=0)
    gm = served.local("play", WELL, "--save", served.save)
    gm.command(f"host local {busy}")
    gm.until(f"Port {busy} is in use")
    gm.send("1")
    gm.until("copy all")
    port, code = re.search(r"ssh -p (\d+) (\S+)@127\.0\.0\.1", gm.screen).groups()
    served.port = int(port)
    assert served.port > busy

    player = served.join(None, "-l", code)
    gm.send("p")
    page = re.search(rf"http://127\.0\.0\.1:(\d+)/join/{code}", gm.until(f"/join/{code}"))
    phone = served.enter_context(Client(int(page[1])))
    phone.follow(page[0])
    assert (events := phone.events()).until()["seat"]["name"] == "Amra"
    gm.send("\r")
    gm.until("with Amra")
    gm.process.kill()
    assert "ended" not in dict(events)  # so the page keeps trying, until the GM hosts again
    player.ended()
    assert b"The GM has closed the table" in player.received


def test_a_seat_that_was_killed_is_told_only_what_came_after(served):
    ana = served.start(WELL).join("ana")
    local = served.table()
    local.submit("note Seen already")
    ana.until("Seen already")
    os.kill(*served.seat_processes(), signal.SIGKILL)
    ana.ended()
    local.submit("note A horn sounds")
    back = served.join("ana", wait="Since you left").until("A horn sounds")
    assert "Seen already" not in back
