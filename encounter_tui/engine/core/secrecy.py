"""The GM's screen: what is done behind it, and the names that players are given."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import SECRETLY, Command
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.edges.events import Arrived, Revealed
from encounter_tui.engine.files.stock import name_taken
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Name, Text, Who
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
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


def _mind_the_gap(step: Step, event: Arrived | Revealed) -> None:
    """A name is said aloud by the whole table, so only the GM can choose another."""
    who = step.fresh(event.who)
    if who.hidden or who.alias or who.name != f"{who.stock} {who.number}":
        return
    kind = {each.number or 1: each for each in step.state.combatants.values() if each.stock == who.stock}
    if (last := kind.get(who.number - 1)) and last.hidden and not last.removed:
        step.say(f"The number of {who.name} tells players of {last.name}. `alias` or `rename` hides that.", "secret")


RULES.on(Arrived)(_mind_the_gap)
RULES.on(Revealed)(_mind_the_gap)


@RULES.command("alias", Who("who"), Name("name", label="the name that players see"), like=RULING)
def alias(step: Step, who: Combatant, name: str) -> None:
    """Give someone the name that players see. `reveal` tells them the true one."""
    if fold(name) not in (fold(who.name), fold(who.known_as)) and name_taken(step.state, name):
        raise Refusal("name-taken", f'"{name}" is already here. Choose another name.')
    who = step.update(who, alias="" if fold(name) == fold(who.name) else name)
    step.say(f"Players know {who.name} as {who.known_as}.", "secret")
