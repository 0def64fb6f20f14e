"""Healing and resting, and one key for all that keeps a party going."""

from collections.abc import Iterable
from functools import partial

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Command, Vocabulary
from encounter_tui.engine.core.arguments import Quantity, Several, Sum
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.core.scenes import survives
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice

RULES = Chapter()
_ON_THE_MENU = ("award", "heal", "rest-until", "grant", "grant-weapon", "grant-gear", "revoke")


def hurt_first(context: Context) -> list[Combatant]:
    def whole(who: Combatant) -> bool:
        return all(gauge.value == gauge.maximum for gauge in who.gauges())

    return sorted(context.state.present(), key=lambda who: (not who.hero, whole(who)))


def heal_each(step: Step, who: Iterable[Combatant], amount: int | None, kind: str | None = None) -> None:
    """Of several, whoever has nothing to get back is passed over."""
    refusals = [step.attempt(partial(step.system.heal, who=step.fresh(each), amount=amount, kind=kind)) for each in who]
    if all(refusals) and refusals[0]:
        raise refusals[0]


@RULES.command(
    "heal",
    Several("who", among=hurt_first),
    Quantity("amount", words=("full",), label="full, a number, or dice"),
    Pick("kind", optional=True, ask=True, unsaid="", label="what?", offers=lambda context: context.system.heals),
    key="^",
    like=RULING,
)
def heal(step: Step, who: tuple[Combatant, ...], amount: Sum, kind: str | None = None) -> None:
    """Give back stress or Hit Points, up to the maximum: a number, dice, or `full`. In Conan it is Vigor, unless
    another kind is named, such as `resolve` or `wounds`."""
    heal_each(step, who, None if amount.text == "full" else amount.rolled(step), kind)


@RULES.command(
    "rest-until",
    Pick("when", noun="end of a rest", label="until the next", offers=lambda context: context.system.rests.items()),
    label="Rest the party",
    group="Rulings",
    settles=True,
)
def rest_until(step: Step, when: str) -> None:
    """Rest the heroes until the next `day` or the next `adventure`. What comes back depends on the game."""
    if not (heroes := [who for who in step.state.present() if survives(who)]):
        raise Refusal("no-heroes", "There are no heroes here to rest.")
    step.say(f"The party rests until the next {when}.", "ruling")
    for who in heroes:
        for condition in who.conditions:
            if condition.until != "cleared":
                conditions.lift(step, who, condition.name)
    step.system.rest(step, [step.fresh(who) for who in heroes], long=when == "adventure")
    for who in map(step.fresh, heroes):
        if who.conditions:
            step.say(f"{who} is still {listed(who.conditions)}.")


def _commands(system: Vocabulary) -> list[Command]:
    return [system.commands[name] for name in _ON_THE_MENU if name in system.commands]


def _menu(context: Context) -> Iterable[Choice]:
    return (
        Choice(label=each.label or each.name.title(), line=each.name, detail=each.help, asks=True)
        for each in _commands(context.system)
    )


@RULES.command("upkeep", key="&", label="Party", group="Rulings", menu=_menu, looks=True)
def upkeep(step: Step) -> None:
    """List how to award, heal, rest the party, give and take away."""
    for command in _commands(step.system):
        step.say(command.usage)
