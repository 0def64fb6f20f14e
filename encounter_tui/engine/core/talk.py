"""Table talk, which is no step of the game. It is declared here with the rest, and the table carries it out."""

from collections.abc import Sequence
from typing import Any

from encounter_tui.engine.commands import Command, Context, Param, Word
from encounter_tui.engine.params import Text
from encounter_tui.engine.system import Chapter

RULES = Chapter()


class Addressee(Param):
    """One word. Only the table knows the seats."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return words[0].text, 1


RULES.commands += [
    Command(
        "say",
        (Text("text"),),
        None,
        group="Notes",
        players=True,
        help="Say something to every seat. It is no step of the game, so no undo takes it back.",
    ),
    Command(
        "whisper",
        (Addressee("seat"), Text("text")),
        None,
        group="Notes",
        players=True,
        help="Say something that only one seat reads. The GM's seat is `gm`.",
    ),
    Command(
        "handout",
        (Addressee("seat", label="seat, or all"), Text("text")),
        None,
        group="Notes",
        help="Give a text to one seat, or to `all`. `\\n` starts a new line.",
    ),
]
NAMES = frozenset(command.name for command in RULES.commands)
