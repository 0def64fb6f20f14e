"""Letting the table go on without a connected player. `table/awaiting.py` says for whom it waits."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Frame, Part, State, question_id
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()
NO_REACTION, TAKE_OVER = "no-reaction", "take-over"


class Waived(Part, tag="waived"):
    question: str = ""
    who: tuple[str, ...] = ()
    """The heroes whose players have nothing to add to that question."""
    action: str = ""
    """The one that the GM has taken over."""

    def heroes(self, state: State) -> set[str]:
        return set(self.who if self.who and self.question == question_id(state) else ())

    def taken_over(self, state: State) -> bool:
        return bool(self.action) and self.action == _action_id(state)


def _action_id(state: State) -> str:
    return question_id(state.but(stack=()))


@RULES.command(NO_REACTION, group="Dice", players=True, answers=True)
def no_reaction(step: Step) -> None:
    """Say, at a player's seat, that the open question need not wait for you."""
    step.top(Frame, "No action is open, so there is nothing to react to.")
    state, waived = step.state, step.state.part(Waived)
    if step.seat.gm:
        raise Refusal("not-yours", f"That is for a player's seat. `{TAKE_OVER}` lets you answer for one.")
    if (mine := step.seat.heroes(state)) <= (done := waived.heroes(state)):
        raise Refusal("no-change", "The table is not waiting for you.")
    step.vouched = True
    step.put(waived.but(question=question_id(state), who=tuple(sorted(done | mine))))
    step.say(f"{step.seat.name} has nothing to add.", "dice")


@RULES.command(TAKE_OVER, key="%", group="Dice", answers=True)
def take_over(step: Step) -> None:
    """Answer for the connected players until the open action ends."""
    step.top(Frame, "No action is open, so there is nothing to take over.")
    step.put(step.state.part(Waived).but(action=_action_id(step.state)))
    step.say("The GM answers for the players.", "dice")
