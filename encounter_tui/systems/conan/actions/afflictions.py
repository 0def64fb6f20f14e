"""Conditions that deal damage, and Fear."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Afflicted, TurnEnded, TurnStarted
from encounter_tui.engine.params import Who
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest, Strike
from encounter_tui.systems.conan.damage import blows, landing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person

RULES = Chapter()
CONDITIONS = (
    *("dazed", "hindered", "staggered", "poisoned", "prone", "grappled", "burning", "blind", "deaf"),
    *("guard broken", "unaware", "persistent"),
)
ONSET_DICE = 3


def strike(step: Step, title: str, blow: Blow) -> None:
    """Damage with no test. The app deals it at once, unless its victim's dice are rolled at the table."""
    if step.state.combatants[blow.target].rolls == "table":
        contest.declare(step, Strike(title=title, blow=blow))
    else:
        step.say(f"{title}.", "action")
        landing.land(step, blows.with_damage(step, blow, TABLE, ""))


@RULES.on(TurnStarted)
def _persist(step: Step, event: TurnStarted) -> None:
    if lingering := event.who.condition("persistent"):
        strike(step, f"{event.who} takes Persistent damage", blows.bare("Persistent", lingering.rating or 1, event.who))


@RULES.on(TurnEnded)
def _burn(step: Step, event: TurnEnded) -> None:
    if (burning := event.who.condition("burning")) and event.who.able:
        strike(step, f"{event.who} burns", blows.bare("Burning", burning.rating or 1, event.who).but(fire=True))


@RULES.on(Afflicted)
def _onset(step: Step, event: Afflicted) -> None:
    if event.condition in ("blind", "deaf") and isinstance(event.who, Person) and event.who.able:
        shock = blows.bare("Shock", ONSET_DICE, event.who, mental=True)
        step.later(lambda later: strike(later, f"{event.who} reels at going {event.condition}", shock))


class Dread(Contest, tag="conan.dread"):
    creature: str

    def owed(self, state: State) -> Blow | None:
        threat = next(each for each in state.get(self.creature, Person).attacks if each.kind == "threaten")
        return None if self.won else Blow(target=self.efforts[0].who, weapon=threat)

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {'masters the fear' if self.won else 'is afraid'}."


def _unfaced(state: State, who: Combatant) -> list[Person]:
    if not isinstance(who, Person):
        return []
    fearsome = (other for other in state.able() if isinstance(other, Person) and other.fear and not other.hidden)
    return [other for other in fearsome if other.side != who.side and (other.stock or other.id) not in who.faced]


@RULES.command(
    "fear",
    Who("who", among=lambda c: (who for who in budget.people(c) if _unfaced(c.state, who))),
    Who("creature", after="of", optional=True),
    settles=True,
    players=True,
)
def fear(step: Step, who: Combatant, creature: Combatant | None = None) -> None:
    """On meeting a creature with Fear X: Discipline at DX, or take its threaten damage. It uses no action."""
    person = as_kind(who, Person)
    step.on_behalf(person)
    unfaced = _unfaced(step.state, person)
    horror = as_kind(creature, Person) if creature else unfaced[0] if unfaced else None
    if horror is None or not horror.fear or not any(each.kind == "threaten" for each in horror.attacks):
        raise Refusal("no-fear", f"{who} has no creature with Fear left to face.")
    if horror not in unfaced:
        step.refuse("no-fear", f"{who} has faced {horror} already.")
    step.update(person, faced=(*person.faced, horror.stock or horror.id))
    effort = rolls.effort_of(person, "discipline", horror.fear)
    contest.declare(step, Dread(title=f"{who} faces the fear of {horror}", efforts=(effort,), creature=horror.id))


@RULES.offer
def _face_fear(state: State) -> Iterable[Choice]:
    if (who := state.acting) and who.able and (unfaced := _unfaced(state, who)):
        yield Choice(label=f"Face the Fear of {unfaced[0]}", line=f"fear {who.ref}")
