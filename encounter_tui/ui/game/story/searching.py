"""Searching the transcript as the words are typed."""

from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog


class Search(Dialog):
    title = "Search the transcript"
    typing = True

    def __init__(self, play: Play) -> None:
        super().__init__(play.page)
        self._play = play
        self._editor = Editor()
        self._found: list[int] = []
        play.desk.focus = play.desk.transcript

    def hints(self) -> list[Line]:
        return [hint("↑", "earlier"), hint("↓", "later"), hint("enter", "stay here"), *super().hints()]

    def draw(self, width: int, height: int) -> list[Line]:
        cursor, found = self._play.desk.transcript.cursor, self._found
        count = f"{len(found) - found.index(cursor)} of {len(found)}" if cursor in found else "Nothing matches."
        return [self._editor.draw("/ ", width), [(f"  {count}" if self._editor.text else "", "dim")]]

    def press(self, key: str) -> None:
        if key == "enter" and self._found:
            super().back()
        elif key == "enter":
            self.back()
        elif step := {"up": 1, "tab": 1, "down": -1, "shift+tab": -1}.get(key):
            self._seek(step)
        elif self._editor.press(key):
            self._seek(0)

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._seek(0)

    def _seek(self, step: int) -> None:
        transcript = self._play.desk.transcript
        found = self._found = transcript.find(self._editor.text.strip())
        if found:
            at = found.index(transcript.cursor) + step if step and transcript.cursor in found else 0
            transcript.go_to(found[at % len(found)])

    def back(self) -> None:
        self._play.desk.rest()
        super().back()
