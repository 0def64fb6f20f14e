"""Starting and ending turns."""

from collections.abc import Iterable

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Who
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Lull

RULES = Chapter()
_NOTHING_TO_END = "It is nobody's turn. `next` starts one, and `end-round` ends the round."


def due(context: Context) -> Iterable[Combatant]:
    """Those still waiting; or, in the round's last turn, everyone."""
    system, state = context.system, context.state
    return turns.waiting(system, state) or turns.waiting(system, state.but(acted=(), late=()))


@RULES.command("next", key="n", group="Turns", settles=True, players=True)
def next_turn(step: Step) -> None:
    """End this turn and start the next in order. A player starts only their own."""
    turns.finish(step)
    if step.state.stack:
        return  # the turn's end has asked something, which comes first
    waiting = turns.waiting(step.system, step.state)
    if not waiting:
        raise Refusal("nobody-waiting", "Nobody is able to take a turn. `add` or `create` brings someone in.")
    who = step.system.upcoming(step, waiting)
    if step.seat.speaks_for(step.state, who):
        step.vouched = True
        turns.begin(step, who)
    elif not step.vouched:  # no turn of theirs has ended either
        raise Refusal("not-yours", "The next turn is not yours to start.")


@RULES.command("turn", Who("who", among=due), key="t", group="Turns", settles=True, players=True)
def turn(step: Step, who: Combatant) -> None:
    """End this turn and start someone's."""
    step.on_behalf(who)
    if step.state.turn == who.id and turns.waiting(step.system, step.state):
        step.refuse("already-acted", f"It is {who}'s turn already.")
    turns.finish(step)
    who = step.fresh(who)
    step.system.check_turn(step, who, turns.check_waiting(step, who))
    turns.begin(step, who)


def _endable(state: State) -> str | None:
    return None if state.turn or state.acted else _NOTHING_TO_END


@RULES.command("end", key="e", label="End turn", group="Turns", when=_endable, settles=True, players=True)
def end(step: Step) -> None:
    """End this turn. The round ends with its last."""
    if step.state.turn is None and (not step.state.acted or turns.waiting(step.system, step.state)):
        raise Refusal("no-turn", _NOTHING_TO_END)
    turns.finish(step)


def spent(lull: Lull | None) -> Iterable[Choice]:
    """A game's offer for a foe with nothing left to do."""
    return (Choice(label="End turn", line="end", key="e", lull=lull),) if lull else ()


@RULES.command("end-round", group="Turns", settles=True)
def end_round(step: Step) -> None:
    """End the round now, whoever has yet to act."""
    before = step.state.round
    turns.finish(step)
    if step.state.round == before:
        turns.end_round(step)
