"""One `done` closes both a morale check and the finished blow that called for it."""

from encounter_tui.engine.core import dialogue
from encounter_tui.engine.edges.events import TurnEnded
from encounter_tui.engine.state import Part
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.attitude.morale import Checking
from encounter_tui.systems.basic.dice.rolling import Action

RULES = Chapter()


class Closed(Part, tag="basic-closed"):
    action: int | None = None
    """The number of the action that closed with its check. A script may still give that its own `done`."""


@RULES.on(TurnEnded)
def _at_turn_end(step: Step, _: TurnEnded) -> None:
    if step.state.part(Closed).action is not None:
        step.put(Closed())


def _closed_already(step: Step) -> bool:
    state = step.state
    if state.stack or state.part(Closed).action != state.actions:
        return False
    step.put(Closed())
    step.vouched = True
    return True


@RULES.command("done", group="Dice", players=True, answers=True, replaces=True)
def done(step: Step) -> None:
    """Finish the action, with the default for whatever is left."""
    if _closed_already(step):
        return
    checked = isinstance(step.state.frame, Checking)
    dialogue.done(step)
    state = step.state
    if checked and isinstance(state.frame, Action) and state.frame.over:
        default = state.question().default
        if default and default.lull:
            step.put(Closed(action=state.actions))
            step.close()


@RULES.command("continue", group="Dice", players=True, answers=True, replaces=True)
def go_on(step: Step) -> None:
    """Take the default for this one question."""
    if not _closed_already(step):
        dialogue.go_on(step)
