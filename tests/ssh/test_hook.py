"""The command that `serve` runs when a player is awaited."""

import json
import shlex
import subprocess
import sys

from encounter_tui.table.seats import addresses
from tests.playing import CASES, Game
from tests.ssh.serving import eventually

WELL = CASES / "well.toml"


def test_the_hook_hears_once_of_each_turn_and_reaction_of_a_player_who_is_away(served, tmp_path):
    (heard := tmp_path / "what it heard").touch()
    gm = Game(table=served.start(WELL, "--hook", shlex.join(["tee", "-a", str(heard)])).table())

    def calls(number):
        eventually(lambda: heard.read_text().count("\n") >= number, heard.read_text)
        return [json.loads(line) for line in heard.read_text().splitlines()]

    gm("turn Yasme")
    title = gm.table.state.title
    assert calls(1) == [
        {"game": title, "round": 1, "seat": "ben", "heroes": ["Yasmé"], "awaited": "turn", "connected": False}
    ]
    gm("note Rain.; place Amra Yard; force turn Captain; attack Amra")
    assert [(call["seat"], call["awaited"]) for call in calls(2)] == [("ben", "turn"), ("ana", "reaction")]


def test_a_hook_that_fails_is_reported_and_the_game_goes_on(served):
    gm = Game(table=served.start(WELL, "--hook", "false").table())
    gm("turn Amra")
    served.until("The hook failed, with status 1.")
    assert served.process.poll() is None


def test_a_hook_that_is_no_program_is_refused_before_a_save_is_made(tmp_path):
    save, flags = tmp_path / "game.save", ("--port", "0", "--hook", "no-such-program now")
    line = [sys.executable, "-m", "encounter_tui", "serve", WELL, "--save", save, *flags]
    ran = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, save.exists()) == (2, False)
    assert '"no-such-program" is no program' in ran.stderr


def test_a_game_that_hosts_runs_the_hook_from_its_command_line(served, tmp_path):
    (heard := tmp_path / "heard").touch()
    addresses.keep(port=0, web_port=0)
    gm = served.local("play", WELL, "--save", served.save, "--hook", shlex.join(["tee", "-a", str(heard)]))
    gm.command("turn Amra")
    gm.command("host local")
    gm.until("Invite everyone")
    gm.send("1")
    eventually(lambda: gm.read(0) is not None and "\n" in heard.read_text(), lambda: gm.screen)
    assert json.loads(heard.read_text())["heroes"] == ["Amra"]
