"""What a GM does on Windows. Only scripts/wine runs this."""

import json
import re
import shutil
import socket
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from encounter_tui import systems
from tests.ssh.serving import eventually
from tests.web.serving import Client
from tests.windows.wine import ENCOUNTER, PYTHON, Console, encounter, on_windows, run

TESTS = Path(__file__).parent.parent
RELEASED = TESTS / "fixtures" / "1"
ESCAPE, UP = "\x1b", "\x1b[A"


@pytest.fixture(autouse=True)
def folder(tmp_path, own_folders, monkeypatch):
    (folder := tmp_path / "Zoé's #1 100% games").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", on_windows(own_folders))
    yield folder
    assert [log.read_text() for log in own_folders.rglob("errors.log")] == []


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_subcommands_that_prepare(folder, own_folders):
    assert "first-fight" in encounter("list")
    assert on_windows(own_folders) in encounter("locate")
    assert json.loads(encounter("schema"))["$schema"]
    encounter("new", "conan", "-o", on_windows(folder / "fight.toml"))
    encounter("character", "Yasmé", "--quick", "--seed", "1")
    foes = encounter("import", "-", typed=(TESTS / "prep/statblocks/conan-book.txt").read_bytes())
    assert tomllib.loads(foes)["combatants"]
    checked = encounter("check", "*.toml")
    assert "fight.toml" in checked and "yasmé.toml" in checked


@pytest.mark.parametrize(("name", "why"), [("con.toml", "keeps the name"), ("act:1.toml", "allows no :")])
def test_a_name_that_windows_forbids_is_refused(name, why, folder):
    assert why in run(ENCOUNTER, "new", "conan", "-o", name).stderr.decode()
    assert not list(folder.iterdir())


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_scripted_fight_is_saved_resumed_and_backed_up(system, folder, own_folders):
    script = (RELEASED / f"{system}.play").read_bytes().replace(b"\n", b"\r\n")
    fight = on_windows(RELEASED / f"{system}.toml")
    told = encounter("run", fight, "--seed", "1", "--save", on_windows(folder / "game.save"), typed=script)
    resumed = encounter("run", "game.save", typed="note Café 門\r\n".encode("utf-16"))
    assert told.splitlines()[-1] in resumed and "Café 門" in resumed and "\r" not in resumed
    assert encounter("export", "game.save") == resumed
    assert tomllib.loads(encounter("party", "game.save"))["combatants"]
    assert list(own_folders.rglob("backups/*/*.save"))


def test_several_cores_give_what_one_does():
    one, two = (encounter("simulate", "first-fight", "-n", "6", "--seed", "1", "--json", "--cores", n) for n in "12")
    assert json.loads(one) == json.loads(two)


def test_the_app_takes_keys_beside_another_screen():
    with Console("play", "skirmish", "--save", "game.save") as gm:
        gm.until("Nobody's turn")
        gm.command("note Café at dawn", "│.*Café at dawn")
        with Console("watch", "game.save") as second:
            gm.until("players' view joined")
            gm.command("turn Brenna", "Brenna's turn")
            second.until("Brenna's turn")
            refused = run(ENCOUNTER, "serve", "skirmish", "--save", "game.save", "--new")
            assert b"open in another window" in refused.stderr
            second.send("q")
            assert second.ended() == 0
        gm.until("players' view left")
        gm.press(":" + UP, ": turn Brenna")
        gm.press(ESCAPE, "q quit")
        gm.press("\x1a", "Windows cannot suspend")
        gm.command("export", "Export")
        gm.press("\r", "To the clipboard")
        gm.press("2", "to the clipboard")
        pasted = run(PYTHON, "-X", "utf8", "-c", "import tkinter; print(tkinter.Tk().clipboard_get())")
        assert "Knives at the Caravanserai" in pasted.stdout.decode(), pasted.stderr
        gm.send("q")
        assert gm.ended() == 0
    assert "Café at dawn" in encounter("export", "game.save")
    assert sorted(path.name for path in Path().glob("*.save*")) == ["game.save"]


def test_the_editor_is_opened_and_the_builder_forecasts():
    shutil.copy(TESTS / "cases" / "well.toml", ".")
    Path("my editor.py").write_text("import sys; print('# Edited', file=open(sys.argv[1], 'a'))")
    with Console(EDITOR=rf'{on_windows(PYTHON)} ".\my editor.py"') as gm:
        gm.until("Edit, import and check files")
        gm.press("5", "Edit a file")
        gm.press("2", "well.toml")
        gm.press("\r", "well.toml is fine")
        assert "# Edited" in Path("well.toml").read_text()
        gm.press("2", "Amra")
        gm.press("f", "The heroes win [0-9]")
        gm.send("\x03\x03\x03")
        assert gm.ended() == 0


def answers(phone):
    """The port is open long before a server under Wine has loaded."""
    with suppress(TimeoutError):
        return phone.ask("/").status == 401


def join_and_move(link, gm_gives_the_turn):
    with Client(urlsplit(link).port) as phone:
        eventually(lambda: answers(phone), seconds=120)
        assert phone.follow(link).status == 303
        assert b"<html" in phone.ask("/").body
        events = phone.events()
        gm_gives_the_turn()
        view = events.until("Your turn")
        assert phone.answer({"do": "take", "line": "move Courtyard", "moment": view["moment"]})["done"]
        assert b"Courtyard" in phone.ask("/export").body


def test_serve_gives_a_browser_a_seat_and_runs_the_hook():
    port = free_port()
    hook = f"{on_windows(PYTHON)} -c \"import sys; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read())\" call.json"
    with Console("serve", "skirmish", "--save", "game.save", "--web", port, "--hook", hook) as server:
        eventually(lambda: server.read(0.05) is not None and b"Seats:" in server.received, seconds=120)
        assert b"Windows cannot serve SSH" in re.sub(rb"\x1b\[1?C", b" ", server.received)
        invited = encounter("seat", "invite", "Ana", "--plays", "Brenna")
        assert "ssh" not in invited
        assert b"cannot serve" in run(ENCOUNTER, "seat", "invite", "Kit", "--role", "gm").stderr
        link = re.search(r"http://\S+", invited)[0]
        join_and_move(link, lambda: encounter("run", "game.save", typed=b"turn Brenna"))
        call = eventually(lambda: Path("call.json").exists() and Path("call.json").read_text())
        assert json.loads(call)["seat"] == "Ana"
        taken = run(ENCOUNTER, "serve", "game.save", "--web", str(port)).stderr.decode()
        assert "Try another --web" in taken and "Unknown error" not in taken
        server.send("\x03")
        assert server.ended() == 0


def test_the_app_hosts_with_links_alone():
    with socket.create_server(("127.0.0.1", 0)) as other, Console("play", "skirmish") as gm:
        gm.until("Nobody's turn")
        port = int(gm.command(f"host local {other.getsockname()[1]}", r"can reach port (\d+)")[1])
        assert port != other.getsockname()[1] and "Windows cannot serve SSH" in gm.screen
        link = gm.press("1", r"http://\S+/join/\S+")[0]
        assert "ssh -p" not in gm.screen
        gm.press("\r", "q quit")
        join_and_move(link, lambda: gm.command("turn Brenna", "Brenna's turn"))
        gm.until("moves")
        gm.command("host stop", "Hosting has stopped")
        assert not listens(port)
        gm.command(f"host local {port}", "can reach port")
        gm.hang_up()
        eventually(lambda: not listens(port))
