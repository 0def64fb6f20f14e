"""The tests that heroes make on a stranger."""

from collections.abc import Iterable

from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Pick, one_of
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import strangers
from encounter_tui.procedures.strangers import STRANGER, Strangers, nobody_met
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.scenes import working
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()
SOCIAL = ("persuade", "command", "counsel", "society")
_WATCHING, _TALKING = {"observation": 1}, {"persuade": 1}


class SizingUp(Contest, tag="conan.sizing-up"):
    stranger: str

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won and self.stranger in step.state.part(Strangers).strangers:
            strangers.reveal(step, self.stranger)


class Swaying(Contest, tag="conan.swaying"):
    stranger: str

    def offers(self, state: State) -> Iterable[Choice]:
        for label, change, key in (("Warms", "+1", "w"), ("Cools", "-1", "l")) if self.judged else ():
            line = f"disposition {quoted(self.stranger)} {change}"
            yield Choice(label=label, line=line, key=key, detail=f"disposition {change}", id=label.lower())


@RULES.command(
    "size-up",
    STRANGER,
    working.by(lambda _: _WATCHING),
    when=nobody_met,
    settles=True,
    players=True,
)
def size_up(step: Step, stranger: str, who: Combatant | None = None) -> None:
    """Test Observation at D1 to learn what moves a stranger."""
    person = working.worker(step, who, _WATCHING)
    effort = rolls.effort_of(person, "observation", 1, *working.takes_action(step, person))
    frame = SizingUp(title=f"{person} sizes up {stranger}", efforts=(effort,), stranger=stranger)
    working.declare(step, person, frame)


@RULES.command(
    "sway",
    STRANGER,
    working.by(lambda _: _TALKING),
    Pick("skill", after="with", optional=True, ask=True, unsaid="", offers=one_of(*dict.fromkeys((*SOCIAL, *SKILLS)))),
    key="p",
    when=nobody_met,
    settles=True,
    players=True,
)
def sway(step: Step, stranger: str, who: Combatant | None = None, skill: str = "persuade") -> None:
    """Make a social test on a stranger: D1 at neutral, and one easier or harder for each step of disposition."""
    met, person = step.state.part(Strangers).strangers[stranger], working.worker(step, who, {skill: 1})
    effort = rolls.effort_of(person, skill, max(0, 1 - met.steps), *working.takes_action(step, person))
    frame = Swaying(title=f"{person} tries {titled(skill)} on {stranger}", efforts=(effort,), stranger=stranger)
    working.declare(step, person, frame)


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    for name, each in state.part(Strangers).strangers.items() if state.turn is None else ():
        if not each.read:
            yield Choice(label=f"Size up {name}", line=f"size-up {quoted(name)}", key="B", asks=True)
