"""The GM's Doom spends: interrupting, reinforcements, and a creature's own powers."""

from collections.abc import Iterable
from dataclasses import replace

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import cast, rounds
from encounter_tui.engine.params import Context, Marks, Pick, Who
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions.surprise import leading_side
from encounter_tui.systems.conan.damage import deeds
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import Person

RULES = Chapter()
REINFORCEMENT = {"minion": 1, "toughened": 2}


def _foes_waiting(context: Context) -> Iterable[Combatant]:
    return [who for who in rounds.due(context) if not who.hero]


def _turns(context: Context) -> Iterable[Choice]:
    """Everyone who is due, with a foe's turn as an interruption while heroes wait."""
    due = list(rounds.due(context))
    early = leading_side(context.state) == "heroes" and any(who.hero for who in due)
    for who in due:
        if early and not who.hero:
            price = "free" if isinstance(who, Person) and who.quick else "1 Doom"
            yield Choice(
                label=who.name,
                line=f"interrupt {who.ref}",
                detail=f"interrupts: {who.private(price, 'the GM decides')}",
            )
        else:
            yield Choice(label=who.name, line=f"turn {who.ref}", detail=who.zone or "")


RULES.commands += [
    replace(command, menu=_turns, replaces=True) for command in rounds.RULES.commands if command.name == "turn"
]


@RULES.command("interrupt", Who("who", among=_foes_waiting), key="I", group="Turns", settles=True)
def interrupt(step: Step, who: Combatant) -> None:
    """Start a foe's turn while heroes are waiting, for 1 Doom. That foe gets no second turn."""
    if who.hero:
        raise Refusal("not-a-foe", f"{who} is a hero, and heroes act first. `turn {who.ref}` starts the turn.")
    turns.finish(step)
    ahead = turns.check_waiting(step, step.fresh(who))
    if any(other.hero for other in ahead) and leading_side(step.state) == "heroes":
        quick = isinstance(who, Person) and who.quick
        step.say(
            f"{who} seizes the initiative: {pools.pay_doom(step, who, not quick, 'Acting before the heroes')}.",
            "action",
        )
    turns.begin(step, step.fresh(who))


@RULES.command(
    "reinforce",
    *cast.NEWCOMERS,
    group="Spends",
    aside=True,
)
def reinforce(step: Step, name: str, count: int = 1, zone: str | None = None) -> None:
    """As `add`, but paid for: 1 Doom for each Minion, and 2 for each Toughened."""
    template = as_kind(cast.template_of(step, name), Person)
    if template.tier not in REINFORCEMENT or template.hero:
        step.refuse("no-price", f"Doom buys Minions and Toughened foes, and {name} is neither. `add` brings in anyone.")
    cost = count * (REINFORCEMENT.get(template.tier, 0) + template.behind * REINFORCEMENT["minion"])
    paid = pools.pay_doom(step, template, cost, f"Bringing in {count} of {name}")
    step.say(f"Reinforcements: {paid}.", "action")
    cast.add(step, name, count, zone)


def _gifted(state: State) -> list[Person]:
    gifted = (who for who in state.able() if isinstance(who, Person) and who.powers)
    return sorted(gifted, key=lambda who: who.id != state.turn)


def _powers(context: Context) -> list[tuple[str, str]]:
    who = context.args["who"]
    return [(each.name, f"{each.cost} Doom. {each.text}") for each in who.powers] if isinstance(who, Person) else []


def _others(context: Context) -> Iterable[Combatant]:
    who = as_kind(context.args["who"], Person)
    aimed = any("{target}" in line for each in who.powers if each.name == context.args["name"] for line in each.do)
    others = (other for other in context.state.able() if aimed and other.id != who.id)
    return Marks(sorted(others, key=lambda other: other.side == who.side), who)


@RULES.command(
    "power",
    Who("who", among=lambda context: _gifted(context.state)),
    Pick("name", offers=_powers),
    Who("target", after="on", optional=True, ask=True, unsaid="", among=_others),
    group="Spends",
    when=lambda state: None if _gifted(state) else "Nobody here has a listed power.",
)
def power(step: Step, who: Combatant, name: str, target: Combatant | None = None) -> None:
    """Pay Doom for one of a creature's listed powers, and run its commands."""
    used = next(each for each in as_kind(who, Person).powers if each.name == name)
    if target is None and any("{target}" in line for line in used.do):
        raise Refusal("missing-argument", f"{name} needs a target: add `on WHO`.")
    paid = pools.pay_doom(step, who, used.cost, name)
    step.say(f"{who} uses {name}{f' on {target}' if target else ''}: {paid}.", "action")
    if used.text:
        step.say(used.text, "secret")
    deeds.run(step, name, used.do, who, target)


@RULES.offer
def _own_powers(state: State) -> Iterable[Choice]:
    if isinstance(who := state.acting, Person) and who.powers:
        yield Choice(label="Power", line=f"power {who.ref}", key="b", asks=True)
