"""From a line to a step: the one way through for keys, pipes, seats and triggers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import SECRETLY, Call, Command, Rule, find, parse
from encounter_tui.engine.dice.faces import Dice, SeededDice
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.edges.shelf import EmptyShelf, Shelf
from encounter_tui.engine.params import Context, Unrolled
from encounter_tui.engine.secrets import (
    WAITS,
    Screen,
    advice_aliased,
    after_meetings,
    after_turns,
    behind_screen,
    seen_by,
    veiled,
    with_screen,
)
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm, for_players_transcript, gm_only, listed, names_unseen
from encounter_tui.engine.turns import NOBODYS_TURN, waiting

_LANDMARKS = ("scene", "round", "turn", "standing", "secret")
"""The kinds of entry that the screen leaves as they are."""


def perform(
    system: System,
    state: State,
    line: str,
    *,
    seat: Seat = GM,
    shelf: Shelf | None = None,
    dice: Dice | None = None,
    trial: bool = False,
) -> Step:
    """The finished step, or a Refusal. A `trial` only finds out which, and keeps no ledger."""
    shelf = shelf or EmptyShelf()
    seen = seen_by(seat, state)
    try:
        call = (_parsed_once if trial and seat.remote and not seat.gm else parse)(line, Context(system, seen, shelf))
    except Refusal:
        # Arguments that depend on whose turn it is make no sense while it is nobody's.
        when = find(system, line)[0].when
        if when and not state.stack and when(seen) == NOBODYS_TURN:
            raise Refusal("not-now", NOBODYS_TURN) from None
        raise
    if state.turn != seen.turn and not state.stack:
        # Someone hidden is acting. A player is refused as they would be in the turn that they see.
        perform(system, state.but(turn=seen.turn), line, seat=seat, shelf=shelf, trial=True)
    step = Step(system, state, dice or SeededDice(), shelf=shelf, seat=seat, refundable=not trial)
    try:
        carry_out(step, call)
    except Refusal as refusal:
        refusal.message = advice_aliased(refusal.message, state)
        raise
    if not call.command.aside:
        step.book()
    step.refundable = False
    if call.secret or (behind_screen(state) and not (call.command.settles or call.command.aside)):
        _screened(step, Step.catch_up)
    else:
        step.catch_up()
    after, lurked = step.state, _any_hidden(state)
    if lurked or _any_hidden(after):
        step.state = after_turns(state, after, [after.acting] if after.acting else waiting(system, after))
        step.state = after_meetings(state, step.state)
    if lurked and not trial:
        _hush(step, state)
    return step


def _any_hidden(state: State) -> bool:
    return any(who.hidden for who in state.combatants.values())


_parsed: tuple[State | None, dict[str, Call]] = None, {}


def _parsed_once(line: str, context: Context) -> Call:
    """Every player at a server tries the same lines, against the very same veiled state."""
    global _parsed
    if (latest := _parsed)[0] is not context.state:
        latest = _parsed = context.state, {}
    if line not in latest[1]:
        latest[1][line] = parse(line, context)
    return latest[1][line]


def _hush(step: Step, before: State) -> None:
    """Where a step is all about the hidden, so are its sentences that name nobody, unless players see a result."""
    frame = before.frame if before.stack != step.state.stack else None
    theirs = frame and not for_players_transcript(frame.question(before).title)
    if not (theirs or any(names_unseen(text) for _, text in step.entries)):
        return
    told = " ".join(for_players_transcript(text) or "" for _, text in step.entries)
    if any(who.known_as in told for who in step.state.present() if not who.hidden):
        return
    kinds = ["dice", "ruling", "cancelled"]
    if theirs and veiled(before).parts == veiled(step.state).parts and before.zones == step.state.zones:
        kinds.append("result")
    step.entries[:] = [(kind, gm_only(text) if kind in kinds else text) for kind, text in step.entries]


def open_to(seat: Seat, command: Command) -> bool:
    return seat.gm or (seat.host and command.host) or (command.players and (command.looks or seat.role == "player"))


def permit(seat: Seat, call: Call) -> None:
    command = call.command
    manner = "force" if call.forced else SECRETLY if call.secret else ""
    if seat.gm or (not manner and open_to(seat, command)):
        return
    if seat.role == "spectator":
        raise Refusal("not-yours", "This seat only watches.")
    advice = " `chair take` makes you the GM." * seat.host
    raise Refusal("not-yours", f"`{manner or command.name}` is for the GM.{advice}")


def carry_out(step: Step, call: Call) -> None:
    command = call.command
    permit(step.seat, call)
    if command.rule is None:
        raise Refusal("not-a-rule", f"`{command.name}` cannot be used here.")
    secret_action = behind_screen(step.state) and not (command.aside or command.looks)
    if secret_action and not step.seat.gm:
        raise Refusal("not-yours", WAITS)
    if command.settles and secret_action:
        _screened(step, Step.settle)
    elif command.settles:
        step.settle()
    work = partial(_apply, rule=command.rule, call=call)
    if call.secret or (secret_action and not command.settles):
        _screened(step, work, answers=command.answers)
    else:
        work(step)
    if step.state.part(Screen).depth > len(step.state.stack):
        step.state = with_screen(step.state, depth=0)


def _screened(step: Step, work: Callable[[Step], None], *, answers: bool = False) -> None:
    """Does work of which only the GM is told. An action that it opens, or `answers`, is secret to its end."""
    at, stack, was_up = len(step.entries), step.state.stack, step.state.part(Screen).up
    step.state = with_screen(step.state, up=True)
    work(step)
    now = step.state.stack
    depth = step.state.part(Screen).depth or len(stack) + (not answers or now == stack)
    step.state = with_screen(step.state, up=was_up, depth=depth if depth <= len(now) else 0)
    step.entries[at:] = [
        (kind, text) if kind in _LANDMARKS else ("secret", gm_only(text)) for kind, text in step.entries[at:]
    ]


def _apply(step: Step, rule: Rule, call: Call) -> None:
    command = call.command
    if command.when and (reason := command.when(step.state)):
        raise Refusal("not-now", reason)
    step.forced = call.forced
    if call.crowd:
        _go_round(step, rule, call)
    else:
        _give(step, rule, call)
    if not (step.seat.gm or step.vouched or command.looks):
        raise Refusal("not-yours", f"`{command.name}` is for the GM just now.")


def _go_round(step: Step, rule: Rule, call: Call) -> None:
    """Gives the command to each of several, with one roll of any dice. Those for whom it is refused are passed over."""
    outer, refusals = step.one_roll, list[tuple[Combatant, Refusal]]()
    step.goes_round(call.line, len(call.crowd))
    step.one_roll = {}
    try:
        for who, args in call.crowd:
            rolled = dict(step.one_roll)
            own = Call(call.command, args, call.forced) if isinstance(args, dict) else args
            if refusal := own if isinstance(own, Refusal) else step.attempt(partial(_give, rule=rule, call=own)):
                refusals.append((who, refusal))
                step.one_roll = rolled
    finally:
        step.one_roll = outer
    if len(refusals) == len(call.crowd):
        raise refusals[0][1]
    if told := [(who, refusal) for who, refusal in refusals if refusal.code != "no-change"]:
        step.say(f"Passed over: {listed(who.name for who, _ in told)}. {for_gm(told[0][1].message)}", "secret")


def _give(step: Step, rule: Rule, call: Call) -> None:
    rule(step, **arguments(step, call))


def arguments(step: Step, call: Call) -> dict[str, Any]:
    """Names were matched against what the seat sees; the rule gets the real thing, as it is now. Dice are rolled."""
    return {name: _real(step, arg) for name, arg in call.args.items()}


def _real(step: Step, arg: object) -> object:
    if isinstance(arg, Unrolled):
        return arg.into(step.figure(arg.dice))
    return step.fresh(arg) if isinstance(arg, Combatant) else arg


def run_line(step: Step, line: str) -> None:
    """Runs a command inside a step, as a trigger does. It can touch no file."""
    call = parse(line, Context(step.system, step.state, step.shelf))
    if call.command.files:
        raise Refusal("no-files", f"`{call.command.name}` can open a file, so only the GM may give it.")
    if call.command.settles:
        step.goes_round("a turn", max(1, len(step.state.combatants) // limits.SORTED_FOR_A_RULING))
    forced = step.forced
    try:
        carry_out(step, call)
    finally:
        step.forced = forced
