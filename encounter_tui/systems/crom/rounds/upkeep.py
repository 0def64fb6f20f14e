"""Between rounds: the last cards, rest, and the dice that come back."""

from encounter_tui.engine import turns
from encounter_tui.engine.edges.events import RoundEnded, RoundStarted
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.dice.throws import ACTION, actor
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import Fighter, fighters, standing
from encounter_tui.systems.crom.figures.gear import dice
from encounter_tui.systems.crom.rounds import hazards

RULES = Chapter()


@RULES.on(RoundEnded)
def _end_round(step: Step, _: RoundEnded) -> None:
    for card in hazards.undrawn(step.state):
        hazards.play(step, card)
    acted = set(step.state.acted)
    for who in standing(step.state):
        if who.id in acted and not who.busy:
            hits.restore(step, who, house.REST_DICE.number(step.state), "A round of rest")


@RULES.on(RoundStarted)
def _start_round(step: Step, _: RoundStarted) -> None:
    if step.state.round > 1:
        for who in fighters(step.state):
            if back := min(who.magic, house.MAGIC_RETURNS.number(step.state)) * (who.fate() != "dead"):
                after = step.update(who, magic=who.magic - back)
                step.say(who.private(f"{who} has {dice(back)} back from magic{hits.changed(who, after)}."), "dice")
            if who.able:
                hits.restore(step, who, who.regenerates, "Its wounds close")
    step.change(combatants={**step.state.combatants, **{who.id: who.refreshed() for who in fighters(step.state)}})
    step.put(step.state.part(hazards.Hazards).but(drawn=()))


@RULES.command("rest", key="r", when=turns.needs_turn, like=ACTION)
def rest(step: Step) -> None:
    """End the turn having done nothing. Whoever uses no dice all round, even to defend, gets a lost one back."""
    who = actor(step)
    if who.busy:
        step.refuse("not-rested", f"{who} has already used dice this round.")
    step.update(who, busy=False)
    step.say(f"{who} rests.", "action")
    turns.finish(step)


def sleep(step: Step, who: Fighter, *, long: bool) -> None:
    """A night is a Partial Heal, and the time between adventures a Full one (house)."""
    if who.magic:
        after = step.update(who, magic=0)
        step.say(f"{who} has {dice(who.magic)} back from magic{hits.changed(who, after)}.")
    if who.missing:
        step.attempt(lambda later: hits.give_back(later, later.fresh(who), None, partly=not long))
