from contextlib import ExitStack

import pytest

from tests.playing import Game
from tests.ui.sitting import Sitting
from tests.ui.tables import YARD


@pytest.fixture(autouse=True)
def a_usual_terminal(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("ENCOUNTER_ASCII", raising=False)


@pytest.fixture
def sit():
    """`sit(game)` opens the app at a game, by default a new one in the yard."""
    with ExitStack() as stack:
        yield lambda game=None, **options: stack.enter_context(Sitting((game or Game(YARD)).table, **options))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """`home()` opens the home screen, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Sitting(None, **options))
