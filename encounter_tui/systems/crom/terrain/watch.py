"""Newcomers, and garrisons that wait until they are entered, attacked or alerted."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.edges.events import Arrived, Entered
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.procedures.triggers import Deed
from encounter_tui.systems.crom.figures.fighters import WAITING, Fighter, standing
from encounter_tui.systems.crom.figures.splits import Split

RULES = Chapter()


def join(step: Step, who: Fighter) -> None:
    """A card joins next round, unless this one has yet to begin. Until then it defends with its whole pool."""
    who = step.fresh(who)
    if step.state.acted and who.id not in step.state.acted:
        step.update(who, newcomer=True, free=Split(loose=who.free.total))


@RULES.on(Arrived)
def _arrive(step: Step, event: Arrived) -> None:
    if isinstance(who := event.who, Fighter):
        if who.card and not who.named_card:
            step.update(who, card=f"{who.stock}, {who.zone or ''}, round {step.state.round}")
        join(step, who)


def _waiting(state: State) -> list[Fighter]:
    return [who for who in standing(state) if who.condition(WAITING)]


def alert(step: Step, who: Fighter) -> None:
    """Rouses one who waits, with their group and their side's others in the zone."""
    if not step.fresh(who).condition(WAITING):
        return
    roused = [
        each
        for each in _waiting(step.state)
        if each.deck_card == who.deck_card or (each.side, each.zone) == (who.side, who.zone)
    ]
    for each in roused:
        join(step, step.update(each, conditions=tuple(kept for kept in each.conditions if kept.name != WAITING)))
    step.say(f"{listed(roused)} {'is' if len(roused) == 1 else 'are'} alerted.")
    for each in roused:
        step.emit(Deed(what="alerted", who=step.fresh(each)))


@RULES.on(Entered)
def _intrude(step: Step, event: Entered) -> None:
    for who in _waiting(step.state) if event.who.able else ():
        if who.zone == event.who.zone and who.side != event.who.side:
            alert(step, who)


@RULES.command(
    "alert",
    Each("who", among=lambda context: _waiting(context.state)),
    group="Rulings",
    aside=True,
    when=lambda state: None if _waiting(state) else "Nobody is waiting to be alerted.",
)
def alert_(step: Step, who: Fighter) -> None:
    """Rouse someone who is waiting, with their group and those beside them. Their cards join next round."""
    if not who.condition(WAITING):
        raise Refusal("no-change", f"{who} is not waiting.")
    alert(step, who)
