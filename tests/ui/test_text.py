"""Measuring and wrapping text."""

from hypothesis import given
from hypothesis import strategies as st

from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.look.signs import in_ascii
from encounter_tui.ui.look.text import cells, fit, flow, width_of, wrap

WORDS = st.lists(st.sampled_from(["a", "orc", " ", "  ", "龍", "e\u0301", "[/]", "→", "x" * 30]), max_size=12).map(
    "".join
)
LINES = st.lists(st.tuples(WORDS, st.sampled_from(["plain", "dim", "title", "focus", "hero selected"])), max_size=4)


def text_of(*lines):
    return "".join(text for line in lines for text, _ in line)


@given(LINES, st.integers(0, 40))
def test_a_fitted_line_has_exactly_that_width(line, width):
    assert width_of(fit(line, width)) == width


@given(LINES, st.integers(2, 40), st.integers(0, 4))
def test_wrapping_loses_no_letter_and_never_overflows(line, width, hang):
    lines = wrap(line, width, hang)
    assert max(map(width_of, lines)) <= width
    assert text_of(*lines).replace(" ", "") == text_of(line).replace(" ", "")


@given(WORDS)
def test_ascii_keeps_the_width(text):
    assert in_ascii(text).isascii()
    assert len(in_ascii(text)) == cells(text)


def test_keys_that_do_not_fit_give_way_to_the_one_that_lists_them():
    keys = [[(name, "plain")] for name in ("a attack", "m move", "k test", "c cast")]
    assert [text_of(line) for line in flow(keys, 18, 1, [("? more", "plain")])] == ["a attack  ? more"]


def test_the_editor_moves_and_erases_as_a_shell_does():
    editor = Editor("attack guard 1")
    for key in ("ctrl+w", "backspace", "home", "delete", "A", "end", "2"):
        editor.press(key)
    assert editor.text == "Attack guard2"
