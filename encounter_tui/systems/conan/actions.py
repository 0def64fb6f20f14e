"""Exploit, Ready, Clear, Stand, Regain Guard, and handling weapons."""

from collections.abc import Iterable

from encounter_tui.engine import conditions
from encounter_tui.engine.commands import parse
from encounter_tui.engine.params import Context, Number, Pick, Text, Who, one_of
from encounter_tui.engine.play import permit
from encounter_tui.engine.questions import Choice
from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.secrets import seen_by
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan import attacks, budget, contest, openings, rolls
from encounter_tui.systems.conan.attacks import ON_TURN
from encounter_tui.systems.conan.contest import Contest
from encounter_tui.systems.conan.people import Person
from encounter_tui.systems.conan.skills import SKILLS

RULES = Chapter()
ALL = 1000
"""For an action that can use any amount of Momentum."""
CLEARED_WITH = {
    "grappled": ("acrobatics", "athletics"),
    "dazed": ("discipline",),
    "burning": ("acrobatics",),
    "hindered": ("athletics",),
}
"""(house) Beyond Grappled. Anything else is cleared with Resistance."""
NOT_CLEARED = ("prone", "guard broken", "sprinting", "confident", "recovering", "ready", "exploiting", "unaware")


class Exploit(Contest, tag="conan.exploit"):
    target: str

    def absorbs(self, state: State) -> int:
        return ALL if self.won else 0

    def outlook(self, state: State) -> Iterable[str]:
        if self.won:
            dice = self.absorbed(state)
            yield f"The next attack on {state.combatants[self.target]} has Piercing 2" + (
                f", +{dice}d20 and +{dice} cd." if dice else "."
            )

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            give_edge(step, self.actor(step.state), absorbed, self.target)


def give_edge(step: Step, who: Combatant, dice: int, target: str | None) -> None:
    step.update(who, exploited=target)
    conditions.give(step, who, Condition(name="exploiting", rating=dice or None, until="turn-end", whose=who.id))


@RULES.command("exploit", Who("target", among=attacks.foes_of), key="o", **ON_TURN)
def exploit(step: Step, target: Combatant) -> None:
    """Observation D1: the next attack on that enemy has Piercing 2, and +1d20 and +1 cd for each Momentum."""
    who = budget.actor(step)
    if target.side == who.side or not target.able:
        step.refuse("bad-target", f"{target} is no standing enemy of {who}.")
    side = rolls.side_of(who, "observation", 1, *budget.standard(step, who))
    title = f"{who} looks for a weakness in {target}"
    contest.declare(step, Exploit(title=title, sides=(side,), action=True, provoker=who.id, target=target.id))


@RULES.command("ready", Text("plan", label="the trigger, and the action"), **ON_TURN)
def ready(step: Step, plan: str) -> None:
    """Name a trigger and a Standard action, which `readied` takes at any time until the next turn."""
    who = budget.actor(step)
    budget.standard(step, who)
    step.update(who, readied=plan)
    step.say(f"{who} waits{who.private(f': {plan}')}", "action")
    conditions.give(step, who, Condition(name="ready", until="turn-start", whose=who.id))


def _waiting(state: State) -> list[Combatant]:
    return [who for who in state.able() if who.condition("ready")]


def _readied_lines(context: Context) -> Iterable[str]:
    acting = context.args["who"]
    targets = attacks.marks(Context(context.system, context.state.but(turn=acting.id), context.shelf))
    weapons = [weapon.name for weapon in acting.in_hand if weapon.listed] if isinstance(acting, Person) else []
    return [f'attack {who.ref} with "{name}"' for who in targets if who.side != acting.side for name in weapons]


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
    if not person.condition("ready"):
        step.refuse("not-ready", f"{who} has no action Ready.")
    turn = step.state.turn
    step.say(f"{who} takes the readied action.", "action")
    # It was paid for when it was readied, so it has a Standard action of its own, and no Minor.
    step.update(
        person, conditions=tuple(each for each in person.conditions if each.name != "ready"), spent=("minor",), extra=()
    )
    step.change(turn=who.id)
    call = parse(action, Context(step.system, seen_by(step.seat, step.state), step.shelf))
    permit(step.seat, call)
    if call.command.rule is None or call.command.when is not budget.persons_turn:
        raise Refusal("not-an-action", f"`{call.command.name}` is no action of a turn. Give one such as `attack WHO`.")
    call.command.rule(
        step, **{name: step.fresh(arg) if isinstance(arg, Combatant) else arg for name, arg in call.args.items()}
    )
    step.update(person, spent=person.spent, extra=person.extra)
    step.change(turn=turn)


class Shedding(Contest, tag="conan.shedding"):
    """A test to be rid of a condition."""

    condition: str

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            conditions.lift(step, self.actor(step.state), self.condition)


def _ailments(who: Combatant | None) -> list[str]:
    return [each.name for each in who.conditions if each.name not in NOT_CLEARED] if who else []


@RULES.command(
    "clear",
    Pick("condition", offers=lambda context: _ailments(context.state.acting)),
    Pick("skill", after="with", optional=True, offers=one_of(*SKILLS)),
    **ON_TURN,
)
def clear(step: Step, condition: str, skill: str | None = None) -> None:
    """A Minor action: test at a condition's rating, or D1, to end it."""
    who = budget.actor(step)
    held = who.condition(condition)
    if held is None:
        raise Refusal("no-change", f"{who} is not {titled(condition)}.")
    usual = CLEARED_WITH.get(condition, ("resistance",))
    if skill and condition == "grappled" and skill not in usual:
        step.refuse("wrong-skill", "Breaking free takes Acrobatics or Athletics.")
    best = max(usual, key=lambda name: rating.tn + rating.focus if (rating := who.rating(name)) else 0)
    side = rolls.side_of(who, skill or best, 1 if held.rating is None else held.rating, *budget.minor(step, who))
    contest.declare(
        step,
        Shedding(
            title=f"{who} tries to clear {held}", sides=(side,), action=True, provoker=who.id, condition=condition
        ),
    )


@RULES.command("regain-guard", **ON_TURN)
def regain_guard(step: Step) -> None:
    """A Minor action: Parry at the Reach of the opponent's weapon, or D0 with no enemy in Reach."""
    who = budget.actor(step)
    if who.condition("prone"):
        step.refuse("prone", f"{who} is Prone, and has no Guard before standing.")
    if not who.condition("guard broken"):
        raise Refusal("no-change", f"{who}'s Guard is not broken.")
    reach = max(
        (as_kind(enemy, Person).longest_reach for enemy in openings.enemies_in_reach(step.state, who)), default=0
    )
    side = rolls.side_of(who, "parry", reach, *budget.minor(step, who))
    contest.declare(
        step, Shedding(title=f"{who} tries to regain Guard", sides=(side,), action=True, condition="guard broken")
    )


@RULES.command("stand", **ON_TURN)
def stand(step: Step) -> None:
    """A Minor action: get up from Prone."""
    who = budget.actor(step)
    if not who.condition("prone"):
        raise Refusal("no-change", f"{who} is not Prone.")
    budget.minor(step, who)
    conditions.lift(step, who, "prone")


@RULES.command("drop-prone", **ON_TURN)
def drop_prone(step: Step) -> None:
    """A Free action: drop Prone."""
    who = budget.actor(step)
    if who.condition("prone"):
        raise Refusal("no-change", f"{who} is Prone already.")
    budget.free(step, who, "drop Prone")
    conditions.give(step, who, Condition(name="prone", until="scene"))


def _weapons(who: Combatant | None, *, dropped: bool) -> list[str]:
    return (
        [each.name for each in who.attacks if each.listed and each.dropped == dropped]
        if isinstance(who, Person)
        else []
    )


@RULES.command("drop", Pick("weapon", offers=lambda context: _weapons(context.state.acting, dropped=False)), **ON_TURN)
def drop(step: Step, weapon: str) -> None:
    """A Free action: drop a weapon."""
    who = budget.actor(step)
    budget.free(step, who, "drop an item")
    step.update(who, attacks=who.with_weapon(attacks.weapon_named(who, weapon).but(dropped=True)))
    step.say(f"{who} drops {weapon}.", "action")


@RULES.command(
    "pick-up", Pick("weapon", offers=lambda context: _weapons(context.state.acting, dropped=True)), **ON_TURN
)
def pick_up(step: Step, weapon: str) -> None:
    """A Minor action (house): take a dropped or thrown weapon in hand again."""
    who = budget.actor(step)
    budget.minor(step, who)
    step.update(who, attacks=who.with_weapon(attacks.weapon_named(who, weapon).but(dropped=False)))
    step.say(f"{who} picks up {weapon}.", "action")


class Spotting(Contest, tag="conan.spotting"):
    found: str

    def verdict(self, state: State) -> str:
        return f"{self.actor(state)} {self.found}." if self.won else f"{self.actor(state)} notices nothing."


@RULES.command("frisk", Who("target"), Who("who", after="by", among=budget.people))
def frisk(step: Step, target: Combatant, who: Combatant) -> None:
    """Search someone for a Hidden weapon: Observation at its rating. It uses no action."""
    hidden = min(as_kind(target, Person).attacks, key=lambda weapon: weapon.has("Hidden") or ALL)
    if not hidden.has("Hidden"):
        raise Refusal("no-change", f"{target} has no Hidden weapon.")
    side = rolls.side_of(as_kind(who, Person), "observation", hidden.has("Hidden"))
    contest.declare(step, Spotting(title=f"{who} searches {target}", sides=(side,), found=f"finds {hidden.name}"))


@RULES.command(
    "notice", Who("who", among=budget.people), Number("difficulty", prefix="D", high=20, optional=True), answers=True
)
def notice(step: Step, who: Combatant, difficulty: int = 1) -> None:
    """Have someone test Observation to notice the open attack, with Subtle added to the difficulty."""
    frame = step.top(attacks.Attack, "There is no open attack to notice.")
    side = rolls.side_of(as_kind(who, Person), "observation", difficulty, ("Subtle", frame.weapon.has("Subtle")))
    contest.declare(step, Spotting(title=f"{who} keeps watch", sides=(side,), found="notices the attack"))


@RULES.offer
def _at_hand(state: State) -> Iterable[Choice]:
    """What the one acting most likely needs, under one key: each shows once the one before is dealt with."""
    who = state.acting
    if isinstance(who, Person):
        needs = [
            *([("Stand", "stand")] if who.condition("prone") else []),
            *([("Regain Guard", "regain-guard")] if who.condition("guard broken") else []),
            *((f"Pick up {name}", f'pick-up "{name}"') for name in _weapons(who, dropped=True)),
        ]
        for label, line in needs[:1]:
            yield Choice(label=label, line=line, key="g", detail="Minor")
        if _ailments(who):
            yield Choice(label="Clear", line="clear", key="c", detail="Minor", asks=True)
        if openings.enemies_in_reach(state, who):
            yield Choice(label="Withdraw", line="withdraw", key="d")
    if _waiting(state):
        yield Choice(label="Readied action", line="readied", key="j", asks=True)
