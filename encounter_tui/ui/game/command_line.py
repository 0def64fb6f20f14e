"""The command line, with completion and history."""

import re
from collections.abc import Callable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import printable
from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look import themes
from encounter_tui.ui.look.text import Line, cut, flow
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Dialog

WORDS = ("export", "home", "host", "invite", "party", "quit", "theme", "who")
"""The app's own commands."""
_AT_THE_MACHINE = ("home", "host", "invite", "party")
_MOST_SHOWN = 40


class CommandLine(Dialog):
    typing = True

    def __init__(
        self, play: Play, history: list[str], own_word: Callable[[str, str], None], text: str = "", help: str = ""
    ) -> None:
        """`history` is added to. `own_word` carries out one of `WORDS`, given the rest of the line."""
        super().__init__(play.page)
        self._play = play
        self._history = history
        self._own_word = own_word
        self._moment = play.sight.moment
        self._help = help
        self.title = dialogue.title(play.sight)
        self.editor = Editor(text)
        self._recalled = len(history)
        self._draft = text
        self._cycle: list[str] = []
        self._waiting: list[str] = []
        """Pasted lines that are to run after this one."""

    def completions(self) -> list[str]:
        line = self.editor.text
        if self._cycle:
            return self._cycle
        if named := re.fullmatch(r"theme +(.*)", line):
            return [f"theme {name}" for name in themes.paths() if name.startswith(named[1])]
        remote = self._play.table.seat.remote
        own = [word for word in WORDS if word.startswith(line) and not (word in _AT_THE_MACHINE and remote)]
        return [*self._play.sight.guide.complete(line), *own]

    def hints(self) -> list[Line]:
        if self._waiting:
            return [hint("enter", f"run these {len(self._waiting) + 1} lines"), hint("esc", "run none")]
        return [hint("enter", "run"), hint("tab", "complete"), hint("↑↓", "history"), *super().hints()]

    def draw(self, width: int, height: int) -> list[Line]:
        prose = self.page.host.settings.prose
        below = [self.editor.draw(": ", width), *(self._to_come(width, height - 1) or [self._advice(width)])][:height]
        return [*dialogue.story(self._play.sight, width, prose)[: height - len(below)], *below]

    def _to_come(self, width: int, height: int) -> list[Line]:
        lines = [cut([(": ", "dim"), (printable(line), "plain")], width) for line in self._waiting[:height]]
        if len(self._waiting) > height > 0:
            lines[-1] = [(f"  and {len(self._waiting) - height + 1} more", "dim")]
        return lines

    def _advice(self, width: int) -> Line:
        """What could come next, or else how the command is written."""
        line, question = self.editor.text, self._play.sight.question
        if question and question.typed and line.startswith(f"{question.typed} ") and not self._cycle:
            return cut([(f"  {self.page.host.settings.prose(question.hint)}", "dim")], width)
        if self._help and not self._cycle:
            return cut([(f"  {self._help}", "dim")], width)
        found = self.completions()
        if not found or found == [line]:
            return cut([(f"  {self._usage()}", "dim")], width)
        first = found.index(line) // 4 * 4 if self._cycle else 0
        shown = [[(_last_word(each), "selected" if each == line else "dim")] for each in found[first:][:_MOST_SHOWN]]
        return [("  ", "dim"), *flow(shown, width - 2, 1, [("…", "dim")])[0]]

    def _usage(self) -> str:
        word = self.editor.text.removeprefix("force ").strip().partition(" ")[0].casefold()
        command = next((choice for choice in self._play.sight.commands if choice.id == word), None)
        if not command:
            return ""
        try:
            prompt = self._play.sight.guide.prompt(word)
        except Refusal as refusal:
            return refusal.message
        return f"{prompt.usage}: {command.detail}" if prompt else command.detail

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = []
        if key == "enter":
            self._run_all()
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key == "backspace" and not self.editor.text:
            self.back()
        elif self.editor.press(key):
            self._play.run_ahead(self.editor.text, self._moment)

    def paste(self, text: str) -> None:
        """Several lines are shown, and wait for Enter. Into a line begun, they are just text."""
        self._cycle = []
        lines = [line.strip().removeprefix(":") for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
        if self._waiting:
            self._waiting += lines
        elif self.editor.text or not lines:
            self.editor.insert(text)
        elif len(lines) == 1 == len(text.splitlines()):
            self.editor.insert(text.lstrip().removeprefix(":"))
        else:
            self.editor.insert(lines[0])
            self._waiting = lines[1:]

    def scroll(self, lines: int) -> None:
        self._play.desk.transcript.scroll(lines)

    def _complete(self, step: int) -> None:
        found = self.completions()
        if len(found) == 1:
            self.editor.set(f"{found[0]} ")
        elif found:
            at = found.index(self.editor.text) + step if self._cycle else min(step, 0)
            self._cycle = found
            self.editor.set(found[at % len(found)])

    def _recall(self, step: int) -> None:
        history = self._history
        if self._recalled >= len(history):
            self._draft = self.editor.text
        self._recalled = max(0, min(self._recalled + step, len(history)))
        self.editor.set([*history, self._draft][self._recalled])

    def _run_all(self) -> None:
        """As far as the first line that is refused, which stays to be mended with the rest behind it."""
        while self._run(self.editor.text.strip()) and self._waiting:
            self.editor.set("")
            self.editor.insert(self._waiting.pop(0))
            self._look_again()
            self.page.open(self)

    def _run(self, line: str) -> bool:
        """Whether the next line may follow."""
        if not line:
            self.back()
            return True
        if self._history[-1:] != [line]:
            self._history.append(line)
        word, _, rest = line.partition(" ")
        if word.casefold() in WORDS:
            self._own_word(word.casefold(), rest.strip())
            if self in self.page.dialogs:
                self.back()
            return not self.page.dialogs and word.casefold() not in ("home", "quit")
        if self._play.submit(line, self._moment, typed=True):
            return True
        # The refusal has been seen with the game as it now is, so Enter again is meant for that.
        self._look_again()
        return False

    def _look_again(self) -> None:
        self._moment, self.title = self._play.sight.moment, dialogue.title(self._play.sight)


def _last_word(line: str) -> str:
    return line[:-1].rpartition('"')[2] if line.endswith('"') else line.rpartition(" ")[2]
