"""Turns and rounds. Who has acted is a list of ids, so nobody's coming or going skips or repeats a turn."""

from typing import Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Fell, RoundEnded, RoundStarted, TurnEnded, TurnStarted
from encounter_tui.engine.state import Combatant, Part, State, TurnOrder
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import possessive

NOBODYS_TURN = "It is nobody's turn. `next` starts the next one."


class Delays(Part, tag="delays"):
    after: dict[str, str] = {}
    """For each who has put off this round's turn, whom they follow."""

    def veiled(self) -> Self:
        return self


def delayed(state: State, who: Combatant) -> bool:
    return who.id in state.part(Delays).after


def order(system: TurnOrder, state: State) -> list[Combatant]:
    everyone = system.order(state)
    if state.late:
        everyone = sorted(everyone, key=lambda who: who.id in state.late)
    if not (after := state.part(Delays).after):
        return everyone
    places: dict[str, tuple[int, ...]] = {who.id: (at,) for at, who in enumerate(everyone)}
    for at, (id, leader) in enumerate(after.items()):
        places[id] = (*places.get(leader, (len(everyone),)), at)
    return sorted(everyone, key=lambda who: places[who.id])


def waiting(system: TurnOrder, state: State) -> list[Combatant]:
    """Those who have yet to act this round, in order."""
    acted = set(state.acted)
    return [who for who in order(system, state) if who.id not in acted and system.takes_turn(state, who)]


def next_up(system: TurnOrder, state: State) -> Combatant | None:
    """The first of those who are `waiting`."""
    for who in order(system, state):
        if who.id not in state.acted and system.takes_turn(state, who):
            return who
    return None


def needs_turn(state: State) -> str | None:
    """For a command's `when`."""
    return None if state.turn else NOBODYS_TURN


def actor(step: Step) -> Combatant:
    """The one whose turn it is, on whose behalf this command acts."""
    who = step.state.acting
    if who is None:
        raise Refusal("no-turn", NOBODYS_TURN)
    step.on_behalf(who)
    if not step.system.may_act(step.state, who):
        step.refuse("unable", f"{who} is out of the fight. `next` starts the next turn.")
    return who


def begin(step: Step, who: Combatant) -> None:
    """Starts a turn, without asking whether it is due."""
    acted = step.state.acted
    step.change(turn=who.id, acted=acted if who.id in acted else (*acted, who.id))
    step.tell(lambda: f"{possessive(who)} turn.", "turn")
    # What happens as a turn starts has happened already for one that was put off.
    if who.id in acted or not delayed(step.state, who):
        step.emit(TurnStarted(who=step.fresh(who)))


def put_off(step: Step, who: Combatant, after: Combatant) -> None:
    """Hands back the present turn, to be taken after someone else's."""
    others = {id: leader for id, leader in step.state.part(Delays).after.items() if id != who.id}
    step.put(Delays(after={**others, who.id: after.id}))
    step.change(turn=None, acted=tuple(id for id in step.state.acted if id != who.id))


def check_waiting(step: Step, who: Combatant) -> list[Combatant]:
    """Refuses someone who has no turn coming. Returns those who wait ahead of them."""
    if not step.system.may_act(step.state, who):
        step.refuse(
            "unable",
            f"{who} is {'away' if who.away else who.fate() if who.out else 'not able to act'}, and takes no turn.",
        )
    elif who.id in step.state.acted:
        step.refuse("already-acted", f"{who} has had a turn this round.")
    queue = waiting(step.system, step.state)
    ids = [other.id for other in queue]
    return queue[: ids.index(who.id)] if who.id in ids else []


def finish(step: Step) -> None:
    """Ends the present turn, if any, and the round with its last turn."""
    if who := step.state.acting:
        if step.seat.role == "player":
            step.on_behalf(who)
        step.emit(TurnEnded(who=who))
        step.change(turn=None)
        # Whoever a trigger brings in now still acts this round.
        step.catch_up()
    state = step.state
    for each in state.combatants.values():
        if each.id not in state.acted and not each.removed and step.system.takes_turn(state, each):
            return
    if state.acted:
        end_round(step)


def end_round(step: Step) -> None:
    step.emit(RoundEnded())
    combatants = {id: who.but(reactions=0) if who.reactions else who for id, who in step.state.combatants.items()}
    step.change(round=step.state.round + 1, turn=None, acted=(), late=(), combatants=combatants)
    if step.state.part(Delays).after:
        step.put(Delays())
    start_round(step)


def start_round(step: Step) -> None:
    step.say(f"Round {step.state.round}", "round")
    step.emit(RoundStarted())
    step.catch_up()


def set_out(step: Step, who: Combatant, out: bool) -> None:
    """Takes someone out of the fight, or brings them round, and says so if that is news."""
    if step.fresh(who).out == out:
        return
    who = step.update(who, out=out)
    step.tell(lambda: f"{who} is {who.fate()}." if out else f"{who} is back in the fight.")
    if out:
        step.emit(Fell(who=who))
