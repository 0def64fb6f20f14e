"""Finding Hidden weapons, and noticing Subtle attacks."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Number, Who
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.actions import attacks
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import ALL
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.qualities import HIDDEN, SUBTLE

RULES = Chapter()


class Spotting(Contest, tag="conan.spotting"):
    found: str

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {self.found}." if self.won else f"{self.actor(state)} notices nothing."


@RULES.command("frisk", Who("target"), Who("who", after="by", among=budget.people))
def frisk(step: Step, target: Combatant, who: Combatant) -> None:
    """Search someone for a Hidden weapon: Observation at its rating. It uses no action."""
    hidden = min(as_kind(target, Person).attacks, key=lambda weapon: weapon.has(HIDDEN) or ALL)
    if not hidden.has(HIDDEN):
        raise Refusal("no-change", f"{target} has no Hidden weapon.")
    effort = rolls.effort_of(as_kind(who, Person), "observation", hidden.has(HIDDEN))
    contest.declare(step, Spotting(title=f"{who} searches {target}", efforts=(effort,), found=f"finds {hidden.name}"))


@RULES.command(
    "notice", Who("who", among=budget.people), Number("difficulty", prefix="D", high=20, optional=True), answers=True
)
def notice(step: Step, who: Combatant, difficulty: int = 1) -> None:
    """Have someone test Observation to notice the open attack, with Subtle added to the difficulty."""
    frame = step.top(attacks.Attack, "There is no open attack to notice.")
    effort = rolls.effort_of(as_kind(who, Person), "observation", difficulty, ("Subtle", frame.weapon.has(SUBTLE)))
    contest.declare(step, Spotting(title=f"{who} keeps watch", efforts=(effort,), found="notices the attack"))
