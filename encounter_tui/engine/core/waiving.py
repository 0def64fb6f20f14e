"""Letting the table go on without a connected player. `table/awaiting.py` says for whom it waits."""

from collections.abc import Mapping
from typing import Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.belongings import heroes_present
from encounter_tui.engine.params import Who
from encounter_tui.engine.state import Combatant, Frame, Part, State, question_id
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed

RULES = Chapter()
NO_REACTION, TAKE_OVER = "no-reaction", "take-over"


class Waived(Part, tag="waived"):
    question: str = ""
    who: tuple[str, ...] = ()
    """The heroes whose players have nothing to add to that question."""
    action: str = ""
    """The one that the GM has taken over."""
    absent: tuple[str, ...] = ()
    """The heroes whose players have stepped away, or been passed over."""

    def carried(self, ids: Mapping[str, str]) -> Self | None:
        return type(self)(absent=tuple(ids[id] for id in self.absent if id in ids)) if self.absent else None

    def heroes(self, state: State) -> set[str]:
        return {*self.absent, *(self.who if self.who and self.question == question_id(state) else ())}

    def taken_over(self, state: State) -> bool:
        return bool(self.action) and self.action == _action_id(state)


def keep(step: Step, asked: State) -> None:
    """After a change that leaves players nothing new to decide, those who were done with the question still are."""
    if (waived := asked.part(Waived)).who and waived.question == question_id(asked):
        step.put(waived.but(question=question_id(step.state)))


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
    step.put(waived.but(question=question_id(state), who=tuple(sorted((done | mine) - set(waived.absent)))))
    step.say(f"{step.seat.called} has nothing to add.", "dice")


@RULES.command(TAKE_OVER, key="%", group="Dice", answers=True)
def take_over(step: Step) -> None:
    """Answer for the connected players until the open action ends."""
    step.top(Frame, "No action is open, so there is nothing to take over.")
    step.put(step.state.part(Waived).but(action=_action_id(step.state)))
    step.say("The GM answers for the players.", "dice")


def _mark_absent(step: Step, heroes: set[str]) -> None:
    """Or marks them as back, if any is absent."""
    waived = step.state.part(Waived)
    back = heroes.intersection(waived.absent)
    step.vouched = True
    step.put(waived.but(absent=tuple(sorted((back or heroes).symmetric_difference(waived.absent)))))
    names = listed(str(step.state.combatants[id]) for id in sorted(back or heroes))
    step.say(f"The table {'waits again' if back else 'stops waiting'} for whoever plays {names}.", "dice")


@RULES.command("step-away", group="Notes", players=True, aside=True)
def step_away(step: Step) -> None:
    """Say, at a player's seat, that the table need not wait for you. Give it again when you are back."""
    if not (mine := step.seat.heroes(step.state)):
        raise Refusal("not-yours", "That is for a seat that plays a hero. The GM has `pass-over`.")
    _mark_absent(step, mine)


@RULES.command("pass-over", Who("hero", among=heroes_present), group="Notes", aside=True)
def pass_over(step: Step, hero: Combatant) -> None:
    """Stop waiting for a hero's player, who is connected but absent. Give it again when they are back."""
    if not hero.hero:
        raise Refusal("no-change", f"{hero} is no hero, so the table waits for no player of theirs.")
    _mark_absent(step, {hero.id})
