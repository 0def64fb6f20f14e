"""What the tactics do in the GM's stead. `table/no_gm/standing_in.py` says when."""

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.autoplay import tactics_of
from encounter_tui.engine.core.no_gm.chair import needs_no_gm
from encounter_tui.engine.params import Pick, one_of
from encounter_tui.engine.play import run_line
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter, System

RULES = Chapter()
STAND_IN = "stand-in"


@RULES.command(
    STAND_IN,
    Pick("part", offers=one_of("answer", "play", "pass", "next")),
    group="Turns",
    when=needs_no_gm,
    answers=True,
)
def stand_in(step: Step, part: str) -> None:
    """The app's own step, with no GM: `answer` for the foes, `play` a foe's turn, `pass` over what the players have
    let go, or start the `next` turn."""
    before = step.state
    if not (isinstance(step.system, System) and step.system.tactics()):
        raise Refusal("not-now", "This game has no tactics.")
    if part == "answer" and before.stack:
        tactics_of(step).answer(step)
    elif part == "next" and not (before.turn or before.stack) and turns.waiting(step.system, before):
        tactics_of(step).begin_next(step, ("foes",))
    elif part in ("play", "pass") and before.foes_turn:
        # A turn that was waiting for an answer ends in a later step, since the answer may have earned a riposte.
        if (
            tactics_of(step).play_on(step, passing=part == "pass")
            and step.state.turn == before.turn
            and not before.stack
        ):
            turns.finish(step)
        _unmask(step, before)
    if step.state.but(rolls=before.rolls) == before:
        raise Refusal("no-change", "The tactics have nothing to do just now.")


def _unmask(step: Step, before: State) -> None:
    """One who strikes from hiding is seen."""
    if not (before.acting and (who := step.fresh(before.acting)).hidden):
        return
    state = step.state
    heroes = (each for each in before.present() if each.hero and each.id in state.combatants)
    touched = (
        each.gauges() != state.combatants[each.id].gauges() or any(frame.concerns(each.id) for frame in state.stack)
        for each in heroes
    )
    if any(touched):
        run_line(step, f"reveal {who.ref}")
