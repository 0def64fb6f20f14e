"""The terminal that the tests sit at."""

from tests.ui.terminal import Pty

FLOOD = "import sys, pathlib; print('x' * 200_000); pathlib.Path(sys.argv[1]).touch(); input()"
WAIT = "import os, sys, time\nwhile not os.path.exists(sys.argv[1]): time.sleep(0.01)\nprint('it got through'); input()"


def test_waiting_at_one_screen_does_not_hold_up_another(tmp_path):
    with Pty("-c", FLOOD, tmp_path / "sent") as flooded, Pty("-c", WAIT, tmp_path / "sent") as waiting:
        waiting.until("it got through")
        assert flooded.read(0.05).count(b"x") == 200_000
