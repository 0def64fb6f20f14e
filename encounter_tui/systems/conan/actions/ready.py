"""Ready: holding an action until its trigger."""

from collections.abc import Iterable

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import parse
from encounter_tui.engine.params import Context, Text, Who
from encounter_tui.engine.play import arguments, permit
from encounter_tui.engine.secrets import seen_by
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.actions import targets
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.spent import Spent, saved
from encounter_tui.systems.conan.sheet.condition_names import READY

RULES = Chapter()


@RULES.command("ready", Text("plan", label="the trigger, and the action"), like=ON_TURN)
def ready(step: Step, plan: str) -> None:
    """Name a trigger and a Standard action, which `readied` takes at any time until the next turn."""
    who = budget.actor(step)
    budget.standard(step, who)
    step.update(who, readied=plan)
    step.say(f"{who} waits{who.private(': ' + plan.rstrip('.'))}.", "action")
    conditions.give(step, who, Condition(name=READY, until="turn-start", whose=who.id))


def _waiting(state: State) -> list[Combatant]:
    return [who for who in state.able() if who.condition(READY)]


def _readied_lines(context: Context) -> Iterable[str]:
    acting = context.args["who"]
    others = targets.marks(Context(context.system, context.state.but(turn=acting.id), context.shelf))
    weapons = [weapon.name for weapon in acting.in_hand if weapon.listed] if isinstance(acting, Person) else []
    spells = [form.name for form in acting.forms if form.hostile] if isinstance(acting, Person) else []
    enemies = [who for who in others if who.side != acting.side]
    attacks = [f'attack {who.ref} with "{name}"' for who in enemies for name in weapons]
    return [*attacks, *(f'cast "{name}" on {who.ref}' for who in enemies for name in spells)]


@RULES.command(
    "readied",
    Who("who", among=lambda context: _waiting(context.state)),
    Text("action", label="pick an attack, or type any action", offers=_readied_lines),
    label="Readied action",
    when=lambda state: None if _waiting(state) else "Nobody has an action Ready.",
    players=True,
)
def readied(step: Step, who: Combatant, action: str) -> None:
    """Interrupt with the action that someone has Ready: `readied Amra attack Guard`."""
    person = as_kind(who, Person)
    step.on_behalf(person)
    if not person.condition(READY):
        step.refuse("not-ready", f"{who} has no action Ready.")
    turn, depth = step.state.turn, len(step.state.stack)
    contest.interrupt(step)
    step.say(f"{who} takes the readied action.", "action")
    # It was paid for when it was readied, so it has a Standard action of its own, and no Minor.
    conditions.use_up(step, person, READY)
    step.update(person, spent_words=saved(Spent(minor=True)), extra=())
    step.change(turn=who.id)
    call = parse(action, Context(step.system, seen_by(step.seat, step.state), step.shelf))
    permit(step.seat, call)
    if call.command.rule is None or call.command.when is not budget.persons_turn:
        raise Refusal("not-an-action", f"`{call.command.name}` is no action of a turn. Give one such as `attack WHO`.")
    call.command.rule(step, **arguments(step, call))
    step.update(person, spent_words=person.spent_words, extra=person.extra)
    step.change(turn=turn)
    if len(step.state.stack) == depth:
        contest.resume(step)


RULES.offer(reacting.readiness)
