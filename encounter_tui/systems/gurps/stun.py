"""Being surprised: frozen for some turns, then stunned until an IQ roll is made."""

from collections.abc import Iterable
from functools import partial

from encounter_tui.engine import conditions
from encounter_tui.engine.core.rounds import spent
from encounter_tui.engine.edges.events import Afflicted, TurnStarted
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count
from encounter_tui.engine.views.questions import Choice, Lull
from encounter_tui.procedures.attitude.minds import level
from encounter_tui.procedures.attitude.modifiers import Modifier
from encounter_tui.procedures.attitude.success import chance, outcome
from encounter_tui.systems.gurps.characters import Character
from encounter_tui.systems.gurps.rolls import Attempt, Rolling

RULES = Chapter()
STUNNED, FROZEN, ASLEEP = "stunned", "frozen", "asleep"
REFLEXES = "Combat Reflexes"


def idle(who: Combatant) -> str | None:
    """The condition that keeps them from acting."""
    return next((name for name in (ASLEEP, FROZEN, STUNNED) if who.condition(name)), None)


class Recovering(Rolling, tag="gurps.recovery"):
    @property
    def rolled(self) -> bool:
        # It opens unasked, so it must never stand in the way of the next turn.
        return True

    def title(self, state: State) -> str:
        return f"{state.combatants[self.attempts[0].who]} tries to recover from the stun"

    def odds(self, state: State) -> tuple[str, ...]:
        target = self.target(state, self.attempts[0])
        return () if target is None else (f"Recovers {chance(lambda total: outcome(total, target).success)}",)

    def conclude(self, step: Step) -> None:
        who, result = step.state.combatants[self.attempts[0].who], self.attempts[0].result
        if result and result.success:
            conditions.lift(step, who, STUNNED)
        else:
            step.say(f"{who} is still Stunned, and does nothing.")
        step.close()


@RULES.on(Afflicted)
def _stunned_afresh(step: Step, event: Afflicted) -> None:
    if event.condition == STUNNED:
        step.update(event.who, stunned_turns=0)


def _ask(step: Step, attempt: Attempt) -> None:
    step.open(Recovering(attempts=(attempt,)))


@RULES.on(TurnStarted)
def _at_turn_start(step: Step, event: TurnStarted) -> None:
    who = as_kind(step.fresh(event.who), Character)
    if frozen := who.condition(FROZEN):
        left = (frozen.rating or 1) - 1
        kept = (each for each in who.conditions if each.name not in (FROZEN, STUNNED))
        after = frozen.but(rating=left) if left else Condition(name=STUNNED)
        step.update(who, conditions=(*kept, after), stunned_turns=0)
        step.say(f"{who} is frozen, and does nothing: {count(left, 'more turn') if left else 'the last such turn'}.")
    elif (stun := who.condition(STUNNED)) and stun.until == "cleared":
        bonuses = (("turns gone", who.stunned_turns), (REFLEXES, 6 if level(who, REFLEXES) else 0))
        modifiers = tuple(Modifier(name=name, value=value) for name, value in bonuses if value)
        step.update(who, stunned_turns=who.stunned_turns + 1)
        step.later(partial(_ask, attempt=Attempt(who=who.id, skill="iq", modifiers=modifiers)))


@RULES.offer
def _end(state: State) -> Iterable[Choice]:
    who = state.acting
    return spent(Lull()) if who and who.side == "foes" and idle(who) else ()
