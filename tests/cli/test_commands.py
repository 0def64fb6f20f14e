"""The `encounter` command, as scripts see it."""

import io
import json
import sys
from dataclasses import dataclass

import pytest

from encounter_tui import cli
from encounter_tui.store.save import Save
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table
from tests.playing import CASES, Game

WELL = CASES / "well.toml"


@dataclass
class Result:
    status: int
    out: str
    error: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def encounter(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["encounter", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode("utf-8", "surrogateescape"))))
        with pytest.raises(SystemExit) as ended:
            cli.main()
        out, error = capsys.readouterr()
        code = ended.value.code
        return Result(1, out, error + code) if isinstance(code, str) else Result(code or 0, out, error)

    return run


def test_run_prints_the_transcript_and_stops_at_the_first_refusal_naming_its_line(encounter):
    result = encounter("run", WELL, typed="# a comment\n\nnote first\nturn nobody\nnote never\n")
    assert result.status == 1 and result.error.startswith('line 4: There is no combatant "nobody"')
    assert "> first" in result.out and "never" not in result.out


def test_json_answers_each_command_and_goes_on_after_a_refusal(encounter):
    result = encounter("run", WELL, "--json", typed="doom 0\ninterrupt captain\nnote caf\udc81\nstate\n")
    assert result.status == 1
    assert [answer.get("code") for answer in result.answers] == [None, "doom-short", "bad-text", None]
    assert result.answers[0] == {"ok": True, "log": ["Doom 6 → 0."]}
    assert result.answers[3]["state"]["combatants"]["Amra"]["vigor"] == 12


def test_pending_has_an_id_an_owner_and_choices(encounter):
    pending = encounter("run", WELL, "--json", typed="test amra melee\nstate\n").answers[1]["state"]["pending"]
    assert pending["id"] and pending["owner"] == "Amra" and "buy 1 doom" in pending["choices"]


def test_players_see_null_for_hidden_numbers(encounter):
    answers = encounter("run", WELL, "--json", "--players", typed="hide guard1\nsecret hush\nstate\n").answers
    people = answers[2]["state"]["combatants"]
    assert (answers[1]["log"], people["Captain"]["vigor"], people["Amra"]["vigor"]) == ([], None, 12)
    assert "Guard 1" not in people


def test_a_seed_gives_the_same_dice(encounter):
    runs = [encounter("run", WELL, "--seed", seed, typed="roll 20d20\n").out for seed in (5, 5, 6)]
    assert runs[0] == runs[1] != runs[2]


def test_run_keeps_no_save_unless_asked_and_resumes_one(encounter, own_folders):
    encounter("run", "skirmish", typed="next\n")
    assert list(own_folders.rglob("*.save")) == []
    encounter("run", WELL, "--save", "g.db", typed="doom +1\n")
    encounter("run", WELL, "--save", "g.db", typed="doom +1\n")
    assert encounter("run", "g.db", "--json", typed="state\n").answers[0]["state"]["doom"] == 8


def test_a_save_reads_the_same_after_its_file_has_gone(encounter, tmp_path):
    (tmp_path / "e.toml").write_bytes(WELL.read_bytes())
    encounter("run", "e.toml", "--save", "g.db")
    (tmp_path / "e.toml").unlink()
    assert "Guard 3 joins" in encounter("run", "g.db", typed="add guard\n").out


def test_export_writes_over_nothing_unasked(encounter, tmp_path):
    encounter("run", WELL, "--save", "g.db", typed="secret hush\n")
    assert "hush" in encounter("export", "g.db").out
    assert encounter("export", "g.db", "--players", "-o", "t.md").status == 0
    assert "--overwrite" in encounter("export", "g.db", "-o", "t.md").error
    assert "hush" not in (tmp_path / "t.md").read_text()


def test_check_gives_the_place_the_cause_and_the_mend_of_every_problem(encounter, tmp_path):
    (tmp_path / "bad.toml").write_text(
        '[[zones]]\nname = "Yard"\n\n[[combatants]]\nname = "A"\nzone = "Yrad"\n\n'
        '[[combatants]]\nname = "B"\nvigro = 3\n'
    )
    result = encounter("check", "bad.toml", WELL)
    lines = [line for line in (result.out + result.error).splitlines() if line.startswith("bad.toml:")]
    assert result.status == 1 and len(lines) == 2
    assert lines[0].startswith("bad.toml:6:") and 'Did you mean "Yard"?' in lines[0]
    assert lines[1].startswith("bad.toml:10:") and 'Did you mean "vigor"?' in lines[1]


def test_every_listed_encounter_checks(encounter):
    names = [line.split()[0] for line in encounter("list").out.splitlines()]
    assert {"first-fight", "skirmish", "sea-fight"} <= set(names)
    assert encounter("check", *names).status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "nowhere.toml"),
        ("run", "."),
        ("export", WELL),
        ("export", "none.db"),
        ("run", WELL, "--save", "no/such/g.db"),
    ],
)
def test_a_failure_is_a_message_and_a_status(encounter, arguments):
    result = encounter(*arguments)
    assert result.status == 1 and result.error and "went wrong" not in result.error


def test_starting_one_encounter_never_harms_anothers_save_and_new_keeps_the_old(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "fight.toml").write_text("doom = 0")

    def opened(folder, **options):
        return Game(table=Table(open_game(str(tmp_path / folder / "fight.toml"), **options)))

    first = opened("a")
    first("doom +1")
    opened("b")("doom +5")
    assert (opened("a")["doom"], opened("b")["doom"], opened("a", new=True)["doom"]) == (1, 5, 0)
    assert Game(table=Table(Save.open(first.table.save.path)))["doom"] == 1
    opened("a", save=tmp_path / "g.save")("doom +7")
    assert opened("a", save=tmp_path / "g.save", new=True)["doom"] == 0
    assert Game(table=Table(Save.open(tmp_path / "g.old-1.save")))["doom"] == 7
