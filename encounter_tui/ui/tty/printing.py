"""Printing a text on the terminal's ordinary screen, where any terminal can select and copy it."""

from encounter_tui.engine.text import printable
from encounter_tui.ui.tty.keyboard import Device

_PROMPT = "--- Select the text above and copy it. Any key goes back to the game. ---"


def print_and_wait(text: str) -> None:
    """The app must have given up the terminal."""
    lines = ["", *map(printable, text.splitlines()), "", _PROMPT, ""]
    Device().show_until_key("\r\n".join(lines))
