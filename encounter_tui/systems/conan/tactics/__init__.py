"""Plain tactics, which play a foe's turn in a live game and both sides of a simulated fight.

They decide from the state alone and remember nothing, so a turn can stop anywhere and be taken up again.
"""

from collections.abc import Iterable

from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice

RULES = Chapter()


def _foes_there(state: State) -> str | None:
    if state.stack and not (state.acting and state.acting.side == "foes"):
        return "The tactics play only a foe's turn. Finish the open action first."
    return None if any(who.side == "foes" for who in state.able()) else "No foe is standing."


@RULES.command("auto", key="*", label="Auto turn", group="Turns", when=_foes_there)
def auto(step: Step) -> None:
    """Play this foe's turn, or the next one's, by the tactics. It stops where a player has a choice; give it again
    to go on."""
    from encounter_tui.systems.conan.tactics import live  # not needed for the first paint

    live.play_turn(step)


@RULES.offer
def _for_a_foe(state: State) -> Iterable[Choice]:
    if state.acting and state.acting.side == "foes":
        yield Choice(label="Auto turn", line="auto", key="*")
