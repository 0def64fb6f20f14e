"""Conditions that deal damage, and Fear."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Afflicted, TurnEnded, TurnStarted
from encounter_tui.engine.params import Who
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest, Strike
from encounter_tui.systems.conan.damage import blows, hits, landing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import bearing, budget
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.conditions import rule_of

RULES = Chapter()


def strike(step: Step, title: str, blow: Blow) -> None:
    """Damage with no test. The app deals it at once, unless its victim rolls real dice or has a say."""
    target = step.state.get(blow.target, Fighter)
    # One that only a line of `talents` names holds nothing up, so that old scripts run as they did.
    offers = (ability in bearer.abilities for bearer, ability, _ in bearing.on_offer(step.state, target, blow.occasion))
    if target.rolls == "table" or any(offers):
        contest.declare(step, Strike(title=title, blow=blow))
    else:
        step.say(f"{title}.", "action")
        landing.land(step, hits.with_damage(step, blow, TABLE, ""))


def _linger(step: Step, who: Combatant, moment: str) -> None:
    for condition in who.conditions:
        if (rule := rule_of(condition.name)).hurts_at == moment and (who.able or moment == "turn-start"):
            name = titled(condition.name)
            blow = blows.bare(name, condition.rating or 1, who).but(fire=rule.fire)
            strike(step, f"{who} burns" if rule.fire else f"{who} takes {name} damage", blow)


@RULES.on(TurnStarted)
def _at_turn_start(step: Step, event: TurnStarted) -> None:
    if event.who.conditions:
        _linger(step, event.who, "turn-start")


@RULES.on(TurnEnded)
def _at_turn_end(step: Step, event: TurnEnded) -> None:
    if event.who.conditions:
        _linger(step, event.who, "turn-end")


@RULES.on(Afflicted)
def _onset(step: Step, event: Afflicted) -> None:
    if (dice := rule_of(event.condition).onset) and isinstance(event.who, Person) and event.who.able:
        shock = blows.bare("Shock", dice, event.who, mental=True)
        step.later(lambda later: strike(later, f"{event.who} reels at going {event.condition}", shock))


class Dread(Contest, tag="conan.dread"):
    creature: str

    def owed(self, state: State) -> Blow | None:
        if self.won:
            return None
        threat = next(each for each in state.get(self.creature, Person).attacks if each.kind == "threaten")
        return Blow(target=self.efforts[0].who, weapon=threat)

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {'masters the fear' if self.won else 'is afraid'}."


def unfaced(state: State, who: Combatant) -> list[Person]:
    """The fearsome enemies in sight whom this one has yet to face."""
    found = []
    for other in state.combatants.values():
        if type(other) is Person and other.fear and other.side != who.side and other.able and not other.hidden:
            found.append(other)
    if not (found and isinstance(who, Person)):
        return []
    found = [other for other in found if (other.stock or other.id) not in who.faced]
    return [] if found and bearing.immunity(state, who, "fear") else found


@RULES.command(
    "fear",
    Who("who", among=lambda c: (who for who in budget.people(c) if unfaced(c.state, who))),
    Who("creature", after="of", optional=True),
    settles=True,
    players=True,
)
def fear(step: Step, who: Combatant, creature: Combatant | None = None) -> None:
    """On meeting a creature with Fear X: Discipline at DX, or take its threaten damage. It uses no action."""
    person = as_kind(who, Person)
    step.on_behalf(person)
    if proof := bearing.immunity(step.state, person, "fear"):
        step.refuse("no-fear", f"{who} is immune to Fear ({proof}).")
    horrors = unfaced(step.state, person)
    horror = as_kind(creature, Person) if creature else horrors[0] if horrors else None
    if horror is None or not horror.fear or not any(each.kind == "threaten" for each in horror.attacks):
        raise Refusal("no-fear", f"{who} has no creature with Fear left to face.")
    if horror not in horrors:
        step.refuse("no-fear", f"{who} has faced {horror} already.")
    step.update(person, faced=(*person.faced, horror.stock or horror.id))
    effort = rolls.effort_of(person, "discipline", horror.fear, other=horror)
    contest.declare(step, Dread(title=f"{who} faces the fear of {horror}", efforts=(effort,), creature=horror.id))


@RULES.offer
def _face_fear(state: State) -> Iterable[Choice]:
    if (who := state.acting) and who.able and (horrors := unfaced(state, who)):
        yield Choice(label=f"Face the Fear of {horrors[0]}", line=f"fear {who.ref}")
