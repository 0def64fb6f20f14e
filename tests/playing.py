"""Plays a game as a script would, for tests."""

import json
import re
from pathlib import Path

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store import encounters
from encounter_tui.store.text import toml
from encounter_tui.table.opening import begin
from encounter_tui.table.table import Table

CASES = Path(__file__).parent / "cases"


def scene_of(source):
    """`source` is TOML text, a case's or a bundled encounter's name, or a path."""
    if isinstance(source, str) and "=" in source:
        return encounters.laid_out(toml.parse(source, "test.toml"), Path("test.toml"))
    return encounters.load(encounters.find(str(source), CASES))


def problems_in(text):
    with pytest.raises(toml.BadFile) as caught:
        scene_of(text)
    return list(caught.value.lines)


class Game:
    def __init__(self, source=None, *, seed=1, path=None, table=None):
        self.table = table or Table(begin(scene_of(source), "", path, seed))

    def seat(self, name, *plays, role="player"):
        """The same game from another seat."""
        return Game(table=Table(self.table.save, Seat(name=name, role=role, plays=plays, remote=True)))

    def __call__(self, *scripts):
        """Runs commands, split by `;` or by line. Returns all that they said."""
        lines = [line.strip() for script in scripts for line in re.split("[;\n]", script)]
        return "\n".join(said for line in lines if line for said in self.table.submit(line).log)

    def refused(self, line):
        before = self.table.state
        with pytest.raises(Refusal) as caught:
            self.table.submit(line)
        assert caught.value.code != "internal", caught.value.__context__
        assert self.table.state == before
        return caught.value

    @property
    def state(self):
        return self.table.projection()

    def __getitem__(self, path):
        """`game["doom"]`, or `game["Amra.vigor"]`."""
        name, _, field = path.rpartition(".")
        state = self.state
        return {**state["trials"], **state["combatants"]}[name][field] if name else state[field]

    @property
    def question(self):
        return self.table.guide().question()

    @property
    def choices(self):
        return [choice.line for choice in self.question.choices]

    def expect(self, expectations):
        """Checks a case's `#=` line."""
        for expectation in expectations.split(","):
            path, relation, text = re.fullmatch(r"(.+?)(=| has | lacks )(.+)", expectation.strip()).groups()
            found = self[path]
            if relation == "=":
                assert (found if isinstance(found, str) else json.dumps(found)) == text, (expectation, found)
            else:
                assert (text in found) == (relation == " has "), (expectation, found)


def case_lines(name):
    return [line.strip() for line in (CASES / f"{name}.play").read_text(encoding="utf-8").splitlines()]


def play_case(name, **options):
    """Plays a case, checking its expectations and refusals on the way."""
    lines = case_lines(name)
    game = Game(CASES / lines[0].removeprefix("#@").strip(), **options)
    for line in lines:
        if line.startswith("#="):
            game.expect(line[2:])
        elif line.startswith("#!"):
            game.refused(line[2:].strip())
        elif line and not line.startswith("#"):
            game.table.submit(line)
    return game
