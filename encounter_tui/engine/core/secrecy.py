"""The GM's screen: what is done behind it, and the names that players are given."""

from collections.abc import Iterable

from encounter_tui.engine.commands import SECRETLY, Command
from encounter_tui.engine.params import Context, Text
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice

RULES = Chapter()
_USUAL = ("dice", "test", "add", "create", "hurt", "heal", "set", "condition", "lift", "place", "table")


def _usual(context: Context) -> Iterable[Choice]:
    for name in _USUAL:
        if command := context.system.commands.get(name):
            yield Choice(label=command.label or titled(name), line=f"{SECRETLY} {name}", detail=command.help, asks=True)


# As with `force`, the word is taken off the front of a line as that is read.
RULES.commands.append(
    Command(
        SECRETLY,
        (Text("command"),),
        None,
        key="~",
        group="Rulings",
        menu=_usual,
        help="Keep a roll, an arrival or a ruling from the players: `secretly add guard 2`.",
    )
)
