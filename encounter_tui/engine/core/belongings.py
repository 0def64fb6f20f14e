"""What someone has and earns, and taking it away again."""

from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.params import Pick, Who
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()


def _held(system: Vocabulary, who: Combatant) -> dict[str, str]:
    return {**system.holdings(who)}


@RULES.command(
    "revoke",
    Who("who", among=lambda c: (who for who in c.state.present() if _held(c.system, who))),
    Pick("name", noun="such possession", label="what?", offers=lambda c: _held(c.system, c.args["who"]).items()),
    label="Take away",
    like=RULING,
)
def revoke(step: Step, who: Combatant, name: str) -> None:
    """Take away an ability, a spell, a weapon or a piece of gear."""
    step.system.take_away(step, who, name)
    step.say(who.private(f"{who} no longer has {name}."), "ruling")
