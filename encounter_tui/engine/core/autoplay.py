"""All the foes' turns by the tactics. A game lists this chapter once its `Tactics` can `play_on`."""

from collections.abc import Iterable

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Cancelled, Event, RoundEnded, TurnStarted
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter, System
from encounter_tui.engine.views.questions import Choice

RULES = Chapter()
AUTO_FOES, PLAY_ON = "auto-foes", "play-on"


class Autoplay(Part, tag="autoplay"):
    running: bool = False
    """The tactics have the foes' turns, and are waiting for an answer."""


def running(state: State) -> bool:
    return state.part(Autoplay).running


def _foes_turn(state: State) -> bool:
    return bool(state.acting and state.acting.side == "foes")


def _playable(state: State) -> str | None:
    if state.stack and not _foes_turn(state):
        return "The tactics play only the foes' turns. Finish the open action first."
    return None if any(who.side == "foes" for who in state.able()) else "No foe is standing."


@RULES.command(AUTO_FOES, key="#", label="Auto foes", group="Turns", when=_playable)
def auto_foes(step: Step) -> None:
    """Play the foes' turns by the tactics, up to the next hero's or the round's end. It stops for a player's choice
    or a Complication. The screen goes on after the answer, and a script gives it again."""
    if not _foes_turn(step.state):
        turns.finish(step)
        if step.state.stack:
            return
        waiting = turns.waiting(step.system, step.state)
        if not (waiting and waiting[0].side == "foes"):
            next_up = f"{waiting[0]} is next" if waiting else "nobody is waiting"
            raise Refusal("not-a-foe", f"The tactics play only foes, and {next_up}.")
    step.put(Autoplay(running=True))
    _play(step, passing=True)


@RULES.command(PLAY_ON, group="Turns", answers=True)
def play_on(step: Step) -> None:
    """Let `auto-foes` go on after an answer, without passing over any question that is a player's."""
    before = step.state
    if not running(before):
        raise Refusal("not-now", "The tactics are not playing the foes' turns. `auto-foes` has them begin.")
    _play(step, passing=False)
    if step.state == before:
        raise Refusal("no-change", "The tactics are waiting for an answer.")


def _play(step: Step, *, passing: bool) -> None:
    tactics = step.system.tactics() if isinstance(step.system, System) else None
    assert tactics
    while running(step.state):
        if _foes_turn(step.state):
            turn = step.state.turn
            if not tactics.play_on(step, passing=passing):
                return
            if step.state.turn in (turn, None):
                turns.finish(step)
        elif step.state.stack:
            return
        elif (waiting := turns.waiting(step.system, step.state)) and waiting[0].side == "foes":
            turns.begin(step, waiting[0])
        else:
            step.put(Autoplay())
        passing = False
        step.catch_up()


@RULES.on(Cancelled)
@RULES.on(RoundEnded)
def _stop(step: Step, _: Event) -> None:
    if running(step.state):
        step.put(Autoplay())


@RULES.on(TurnStarted)
def _heroes_turn(step: Step, event: TurnStarted) -> None:
    if event.who.side != "foes":
        _stop(step, event)


@RULES.offer
def _resume(state: State) -> Iterable[Choice]:
    if running(state):
        yield Choice(label="Play on", line=AUTO_FOES)
