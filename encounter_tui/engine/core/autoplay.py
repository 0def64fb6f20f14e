"""The foes' turns by the tactics. A game lists this chapter once its `Tactics` can `play_on`."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Cancelled, Event, RoundEnded, TurnStarted
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter, System
from encounter_tui.engine.views.questions import Choice

if TYPE_CHECKING:
    from encounter_tui.engine.preparing.tactics import Tactics

RULES = Chapter()
AUTO, AUTO_FOES, PLAY_ON = "auto", "auto-foes", "play-on"
AUTO_TURN = Choice(label="Auto turn", line=AUTO, key="*")


class Autoplay(Part, tag="autoplay"):
    running: bool = False
    """The tactics have the foes' turns, and are waiting for an answer."""


def running(state: State) -> bool:
    return state.part(Autoplay).running


def _playable(state: State, turn: str = "the foes' turns") -> str | None:
    if state.stack and not state.foes_turn:
        return f"The tactics play only {turn}. Finish the open action first."
    return None if any(who.hostile for who in state.able()) else "No foe is standing."


def tactics_of(step: Step) -> "Tactics":
    tactics = step.system.tactics() if isinstance(step.system, System) else None
    assert tactics
    return tactics


@RULES.command(AUTO, key="*", label="Auto turn", group="Turns", when=partial(_playable, turn="a foe's turn"))
def auto(step: Step) -> None:
    """Play this foe's turn, or the next one's, by the tactics. It stops where a player has a choice; give it again
    to go on."""
    tactics_of(step).play_turn(step)


@RULES.offer
def _for_a_foe(state: State) -> Iterable[Choice]:
    if state.foes_turn:
        yield AUTO_TURN


@RULES.command(AUTO_FOES, key="#", label="Auto foes", group="Turns", when=_playable)
def auto_foes(step: Step) -> None:
    """Play the foes' turns by the tactics, up to the next hero's or the round's end. It stops for a player's choice
    or a Complication. The screen goes on after the answer, and a script gives it again."""
    if not (step.state.foes_turn or tactics_of(step).make_way(step)):
        return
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
    tactics = tactics_of(step)
    while running(step.state):
        if step.state.foes_turn:
            turn = step.state.turn
            if not tactics.play_on(step, passing=passing):
                return
            if step.state.turn in (turn, None):
                turns.finish(step)
        elif step.state.stack:
            return
        elif tactics.foe_next(step):
            tactics.begin_next(step, ("foes",))
        else:
            step.put(Autoplay())
        passing = False
        step.catch_up()


@RULES.on(Cancelled, given=Autoplay)
@RULES.on(RoundEnded, given=Autoplay)
def _stop(step: Step, _: Event) -> None:
    if running(step.state):
        step.put(Autoplay())


@RULES.on(TurnStarted, given=Autoplay)
def _heroes_turn(step: Step, event: TurnStarted) -> None:
    if not event.who.hostile:
        _stop(step, event)


@RULES.offer
def _resume(state: State) -> Iterable[Choice]:
    if running(state):
        yield Choice(label="Play on", line=AUTO_FOES)
