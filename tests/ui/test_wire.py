"""Sending only what has changed leaves a terminal showing exactly the frame."""

from itertools import pairwise

import pyte
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.color import ColorSystem

from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from encounter_tui.ui.look import themes
from encounter_tui.ui.look.text import fit
from encounter_tui.ui.stage import Stage
from encounter_tui.ui.tty.frame import with_cursor
from encounter_tui.ui.tty.keyboard import Sent
from encounter_tui.ui.tty.wire import Wire
from tests.benchmarks import fights

DARK = themes.bundled("dark")
THEMES = (DARK, themes.bundled("16-colour"), DARK.colourless())


class Terminal:
    def __init__(self, width, height):
        self._screen = pyte.Screen(width, height)
        self._stream = pyte.Stream(self._screen)
        self._stream.feed("\x1b[?7l")

    def after(self, sent):
        """Each cell, as far as it can be seen."""
        self._stream.feed(sent)
        screen = self._screen
        looks = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
        return [look.bg if look.data == " " and not (look.reverse or look.underscore) else look for look in looks]


def in_full(lines, theme):
    """The frame as Rich would send it: left to right, with every style in full."""
    painted = (
        f"\x1b[{y}H" + "".join(theme.style(roles).render(text) for text, roles in line)
        for y, line in enumerate(lines, 1)
    )
    return "".join(painted)


ROLES = st.sampled_from(["plain", "dim", "title", "focus", "found", "hero selected"])
TEXTS = st.text("ab  →", max_size=9) | st.sampled_from(["龍", "a龍 ", "e\u0301"])
LINES = st.lists(st.tuples(TEXTS, ROLES), max_size=6).map(lambda line: fit(line, 30))
FRAMES = st.lists(LINES, min_size=3, max_size=3)


@settings(max_examples=60)
@given(st.lists(FRAMES, min_size=2, max_size=3), st.sampled_from(THEMES))
@example([[fit([(a, "dim"), ("|", "title"), (" " + a, "focus")], 30)] * 3 for a in "ab"], DARK)
def test_any_frame_can_follow_any_other(frames, theme):
    wire, terminal = Wire(theme, ColorSystem.TRUECOLOR), Terminal(30, 3)
    for old, new in pairwise([[[], [], []], *frames]):
        assert terminal.after(wire.changes(old, new)) == Terminal(30, 3).after(in_full(new, theme))
        assert wire.changes(new, new) == ""


def test_a_colour_is_taken_up_once_a_frame():
    lines = [fit([("Amra", "hero"), (" hits ", "plain"), ("Guard", "foe")], 30)] * 3
    assert Wire(DARK, ColorSystem.TRUECOLOR).changes([[]] * 3, lines).count("38;5;") == 3


def test_a_scrolling_transcript_stays_right(tmp_path, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    fights.played(fights.SMALL, 60, tmp_path / "long.save")
    table = Table(Save.open(tmp_path / "long.save"))
    stage, terminal, start = Stage(table, theme="dark"), Terminal(120, 40), table.save.head
    for key in ("n", "a", "enter", "enter", "enter", "u", "pageup", "?", "escape"):
        stage.hear(Sent("key", key))
        shown = terminal.after(stage.paint(120, 40))
        lines, _ = with_cursor(stage.frame.lines, stage.page.dialog.corner if stage.page.dialog else None)
        assert shown == Terminal(120, 40).after(in_full(lines, stage.settings.shown))
    assert table.save.head > start
    table.close()
