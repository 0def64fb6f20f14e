"""A foe's turn in a live game, played as far as the next choice that is a player's."""

from collections.abc import Callable
from functools import partial

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.play import run_line
from encounter_tui.engine.preparing.tactics import MOST_STEPS
from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import choosing, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import Provoking
from encounter_tui.systems.conan.figures import openings
from encounter_tui.systems.conan.figures.people import Fighter
from encounter_tui.systems.conan.groups.testing import GroupTest
from encounter_tui.systems.conan.ships.marines import Broadside
from encounter_tui.systems.conan.sorcery.casting import Cast
from encounter_tui.systems.conan.spending import after_damage
from encounter_tui.systems.conan.tactics import answers, deeds, gifts

_FOES = ("foes",)
_AGAINST_DAMAGE: tuple[Callable[[Step], None], ...] = (
    after_damage.sacrifice,
    after_damage.reroll_cover,
    partial(after_damage.avoid, quality="stun"),
    partial(after_damage.avoid, quality="knockdown"),
)


def play_turn(step: Step) -> None:
    """Plays on from wherever the foe's turn stands. If that is over, plays the next foe's."""
    start = step.state
    if start.acting and start.acting.side == "foes":
        acted = _play_on(step)
        if start.stack:
            # However often the turn stops, it is one action to undo.
            step.change(actions=start.actions)
        if acted or not start.get(start.acting.id, Fighter).spent_words:
            _end(step, start, idle=not acted)
            return
    turns.finish(step)
    if step.state.stack:
        return
    waiting = turns.waiting(step.system, step.state)
    if waiting and waiting[0].side == "foes":
        turns.begin(step, waiting[0])
        step.catch_up()
        _end(step, start, idle=not _play_on(step))
    elif not (start.acting and start.acting.side == "foes"):
        next_up = f"{waiting[0]} is next" if waiting else "nobody is waiting"
        raise Refusal("not-a-foe", f"The tactics play only foes, and {next_up}. `interrupt` lets a foe go now.")


def play_on(step: Step, *, passing: bool) -> bool:
    """As `Tactics.play_on`."""
    start = step.state
    acted = _play_on(step, passing=passing, heeding=True)
    if start.stack:
        step.change(actions=start.actions)
    if step.state.stack or _opened(step.state, start if passing else None):
        return False
    if not acted and (who := step.state.acting) and not start.get(who.id, Fighter).spent_words:
        _hold_back(step, who)
    return True


def answer(step: Step) -> bool:
    """As `Tactics.answer`."""
    before = step.state
    answers.answer(step, _FOES)
    return step.state is not before


def _opened(state: State, start: State | None) -> bool:
    """Whether a hero has just been given an opening, such as for a free attack, which the next action would end."""
    fresh = [each for each in openings.now(state) if not start or start.stack or each not in openings.now(start)]
    return any(state.combatants[each.who].side != "foes" and state.combatants[each.who].able for each in fresh)


def _end(step: Step, start: State, *, idle: bool) -> None:
    if step.state.stack or _opened(step.state, start) or not (who := step.state.acting):
        return
    if idle:
        _hold_back(step, who)
    turns.finish(step)


def _hold_back(step: Step, who: Combatant) -> None:
    if who.able and not who.condition("fleeing"):
        step.say(f"{who} {'lies in wait' if who.hidden else 'holds back'}.", "action")


def _play_on(step: Step, *, passing: bool = True, heeding: bool = False) -> bool:
    """Says whether anything was done. With `passing`, the question that was open at the start has been seen.

    With `heeding`, it stops for a Complication too.
    """
    start, turn = step.state, step.state.turn
    for _ in range(MOST_STEPS):
        # What went before stands, even if the next action is cancelled.
        step.book()
        if frame := step.state.frame:
            answers.answer(step, _FOES)
            _obey(step)
            frame = step.state.stack[-1]
            seen = passing and step.state.stack == start.stack
            if not seen and (_theirs(step, frame) or (heeding and frame.question(step.state).caution)):
                return True
            if refusal := step.attempt(frame.advance):
                if seen:
                    raise refusal
                return True
        elif _opened(step.state, start if passing else None):
            return True
        elif step.state.turn != turn or not (gifts.from_an_opening(step, _FOES) or deeds.act(step)):
            return bool(start.stack) or step.state.but(rolls=start.rolls) != start
        step.book()
        step.catch_up()
    raise Refusal("endless", "This turn does not come to an end by itself. Play it step by step.")


def _obey(step: Step) -> None:
    """Makes the defence that standing orders call for."""
    state, frame = step.state, step.state.frame
    if isinstance(frame, Attack | Broadside) and (line := frame.ordered(state)) and not frame.stand_ins(state):
        step.attempt(partial(run_line, line=line))


def _theirs(step: Step, frame: Frame) -> bool:
    """Whether the open question is for the people at the table."""
    state = step.state
    if not isinstance(frame, Provoking) or any(use.bearer.side != "foes" for use in choosing.worthwhile(state)):
        return True
    if not isinstance(frame, Contest) or not frame.judged:
        if any(who.side != "foes" for who in reacting.retaliators(state, frame.provoker, frame.retaliated)):
            return True
        if not isinstance(frame, Contest):
            return False
        if any(state.combatants[effort.who].side != "foes" and not effort.complete for effort in frame.efforts):
            return True
        if isinstance(frame, Cast):
            return any(who.side != "foes" for who in frame.counterers(state))
        if len(frame.efforts) > 1 or not isinstance(frame, Attack | Broadside):
            return False
        return bool((frame.reaction(state) and not frame.declined(state)) or frame.stand_ins(state))
    if isinstance(frame, GroupTest):
        spending = (each.who for each in frame.members(state) if frame.left(each) and not frame.fall)
        return any(state.combatants[id].side != "foes" for id in (*frame.waiting[:1], *spending))
    if frame.winner is not None and state.combatants[frame.efforts[frame.winner].who].side != "foes":
        return bool(frame.blow or frame.momentum)
    if not (frame.blow and frame.blow.rolled) or (target := state.combatants[frame.blow.target]).side == "foes":
        return False
    if frame.blow.cover and target.rolls == "table":
        return True
    return any(Step(step.system, state, StreamDice(0)).attempt(way) is None for way in _AGAINST_DAMAGE)
