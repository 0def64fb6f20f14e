"""Scripts, as people save them and write them."""

import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounter_tui import systems
from encounter_tui.cli._shared import script
from encounter_tui.store.text import decoding
from tests.playing import CASES

RUN = [sys.executable, "-m", "encounter_tui", "run", str(CASES / "well.toml")]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Trickle(io.BytesIO):
    def read1(self, size):
        return super().read1(1)


def commands(data):
    return list(script.commands(Trickle(data), systems.load("conan")))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_script_reads_the_same_in_any_encoding_with_any_line_ends(encoding, end):
    script = "# Yasmé's turn\nnote “café”\n\nnext\n\x1a".replace("\n", end)
    assert commands(script.encode(encoding)) == [(2, "note “café”"), (4, "next")]


@given(st.text("\r\né"))
def test_lines_that_trickle_in_are_those_of_the_whole_file(text):
    whole = decoding.text(text.encode()).split("\n")
    assert list(decoding.lines(Trickle(text.encode()))) == [(at, line) for at, line in enumerate(whole, 1) if line]


def test_a_file_of_nothing_but_returns_is_as_many_lines():
    assert decoding.text(b"\r" * 1_000_000) == "\n" * 1_000_000


def test_utf_16_that_is_cut_short_is_refused_at_its_line():
    done = subprocess.run(RUN, input="note one\rnote two".encode("utf-16")[:-1], capture_output=True)
    assert done.returncode == 1 and b"> one" in done.stdout and done.stderr.startswith(b"line 2: This text holds")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("cp1252", "\r"), ("utf-16-le", "\r\n")])
def test_json_answers_each_line_before_the_next_is_sent(encoding, end):
    with subprocess.Popen([*RUN, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        for line, said in (("doom 0 # none left", "Doom 6 → 0."), ("note café #4", "café #4")):
            run.stdin.write((line + end).encode(encoding))
            run.stdin.flush()
            assert said in json.loads(run.stdout.readline())["log"][0]
    assert run.returncode == 0


@pytest.mark.parametrize(
    "line",
    [
        "next",
        "add Guard",
        "hurt Guard #2 3",
        'zone "Room # 4"',
        "roll 3 14",
        "set Amra vigor 3",
        "force move Well",
        "each foes hurt 3",
        "correct 3 next",
        "clue-new Tracks physical at Well",
    ],
)
@pytest.mark.parametrize("comment", [" # it's room # 4", "\t#", "  ## why"])
def test_a_trailing_comment_is_no_part_of_the_command(line, comment):
    assert commands(f"{line}{comment}\n".encode()) == [(1, line)]


@pytest.mark.parametrize(
    "line",
    [
        "note room #4",
        "note room # 4",
        "secret # of guards: 3",
        "ready shoot at door # 2",
        "clue-new Tracks physical at Well says they lead to cell # 4",
        "correct 3 next ; note room # 4",
        "add Team #red",
        "dice 1d6+1 # falling sand",
        'bring {"name": "a \\" # b"}',
    ],
)
def test_free_text_and_names_keep_their_hash(line):
    assert commands(line.encode()) == [(1, line)]
