"""Losing dice and getting them back; death and capture."""

from math import ceil

from encounter_tui.engine import conditions, turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import upkeep
from encounter_tui.engine.core.arguments import Quantity, Several, Sum
from encounter_tui.engine.edges.events import Afflicted, Hurt
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed, lowered
from encounter_tui.procedures.triggers import Deed
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.figures.fighters import (
    BURNING,
    CAPTIVE,
    POISONED,
    Fighter,
    Source,
    fighting_heroes,
    standing,
)
from encounter_tui.systems.crom.figures.gear import dice

RULES = Chapter()
SOURCE_OF: dict[str, Source] = {POISONED: "poison", BURNING: "fire"}


def proof_against(who: Fighter, source: Source, by: Fighter | None = None) -> str | None:
    """Why this cannot harm them, if so."""
    if source in who.immune:
        return f"{who} is immune to {source}."
    means = (source, *(held.name for held in (by.items if by and source == "blows" else ())))
    if who.harmed_by and source != "gaze" and not {*map(fold, means)} & {*map(fold, who.harmed_by)}:
        return f"{who} is harmed only by {listed(who.harmed_by, 'or')}."
    return None


def hits_to_fell(state: State, who: Fighter) -> int:
    limit = who.hits or (house.MINION_HITS.number(state) if who.minion else 0)
    whole = who.pool + max(0, who.toughness - who.lost)
    return who.shield + (min(whole, max(1, limit - who.lost)) if limit else whole)


def changed(before: Fighter, after: Fighter) -> str:
    return before.private(f" (dice {lowered(before.pool, after.pool)})")


def resized(step: Step, who: Fighter, **fields: object) -> Fighter:
    """Changes what the pool is made of. Unused dice go first, and dice gained can be used at once."""
    before = step.fresh(who)
    after = before.but(**fields)
    gained = after.pool - before.pool
    if not step.state.acted and not after.busy and after.initiative is None:
        free = after.offered()
    else:
        free = before.free.but(loose=before.free.loose + gained) if gained > 0 else before.free.less(-gained)
    return step.update(who, **fields, free=free, bid=min(after.bid, free.serving("special")))


def hit(step: Step, who: Fighter, hits: int, source: Source | None = None, by: Fighter | None = None) -> bool:
    """Deals hits, and says whether they could harm at all. With no source they are a ruling, and always do."""
    who = step.fresh(who)
    if source and (reason := proof_against(who, source, by)):
        step.say(reason)
        return False
    if not hits or not who.pool:
        return True
    fatal = hits >= hits_to_fell(step.state, who)
    warded = min(hits, who.shield)
    lost = who.pool + max(0, who.toughness - who.lost) if fatal else hits - warded
    shield = {"shield": who.shield - warded, "shield_used": min(who.shield_used, who.shield - warded)}
    after = resized(step, who, lost=who.lost + lost, sized=True, **shield)
    shielded = f", {warded} of them on the shield" if warded else ""
    step.say(f"{who} takes {count(hits, 'hit')}{shielded}{changed(who, after)}.")
    if lost:
        step.emit(Hurt(who=after, amount=who.pool - after.pool, left=after.pool, maximum=after.most))
    check_fall(step, after, by)
    return True


def afflict(step: Step, who: Fighter, name: str) -> None:
    who, name = step.fresh(who), name.casefold()
    if name in SOURCE_OF and proof_against(who, SOURCE_OF[name]):
        step.say(f"{who} is immune to {SOURCE_OF[name]}.")
    elif who.able and not who.condition(name):
        conditions.give(step, who, Condition(name=name))


def check_fall(step: Step, who: Fighter, by: Fighter | None = None) -> None:
    """At 0 a figure is dead, or captured where the scene says so."""
    who = step.fresh(who)
    if who.pool or (who.out and not who.condition(CAPTIVE)):
        return
    if who.hero and not who.out and (house.CAPTURE.of(step.state) or (by and by.captures)):
        _capture(step, who, by)
        return
    kill(step, who)
    step.emit(Deed(what="slain", who=step.fresh(who), by=by))
    if by and by.feeds and (by := step.fresh(by)).able:
        step.say(f"{by} feeds{changed(by, resized(step, by, full=by.full + by.feeds))}.")


def kill(step: Step, who: Fighter) -> None:
    who = step.fresh(who)
    lost = max(who.lost, who.toughness) + who.pool + who.magic
    who = resized(step, who, lost=lost, magic=0, shield=0, heading=None, inches=0, conditions=(), out=False)
    turns.set_out(step, who, True)


def _capture(step: Step, who: Fighter, by: Fighter | None) -> None:
    others = tuple(each for each in who.conditions if each.name != BURNING)
    step.update(who, conditions=(*others, Condition(name=CAPTIVE)), heading=None, inches=0)
    zones.disengage(step, who)
    turns.set_out(step, who, True)
    step.emit(Deed(what="captured", who=step.fresh(who), by=by))
    if by and by.captures == "carries-off":
        group = [each for each in standing(step.state) if each.deck_card == by.deck_card]
        step.say(f"{listed(group)} {'leaves' if len(group) == 1 else 'leave'} with {who}.")
        step.update(who, away=True)
        for captor in group:
            zones.disengage(step, captor)
            step.update(captor, removed=True)


@RULES.on(Afflicted)
def _bind(step: Step, event: Afflicted) -> None:
    if event.condition == CAPTIVE and not event.who.out:
        step.emit(Deed(what="captured", who=step.update(event.who, out=True)))


def restore(step: Step, who: Fighter, most: int, why: str) -> None:
    """Gives back lost dice, then burnt ones. The dead stay dead."""
    who = step.fresh(who)
    back = min(most, who.missing)
    if back and not who.dead:
        mended = min(back, who.lost)
        after = resized(step, who, lost=who.lost - mended, burnt=who.burnt - (back - mended))
        step.say(f"{why}: {who} gets {who.private(dice(back), 'dice')} back{changed(who, after)}.")


def partial_heal(state: State, who: Fighter) -> int:
    share = who.full * house.PARTIAL_HEAL.number(state) / 100
    return ceil(share) if house.HEAL_ROUNDING.of(state) == "up" else int(share)


def give_back(step: Step, who: Fighter, amount: int | None, *, partly: bool = False) -> None:
    if who.dead:
        raise Refusal("no-change", f"{who} is dead. `set {who.ref} dice 1` brings them back.")
    if partly:
        most, why = partial_heal(step.state, who), "Partial Heal"
    else:
        most, why = (who.missing, "Full Heal") if amount is None else (amount, "Healed")
    if not (who.missing and most):
        raise Refusal("no-change", f"{who} has no dice to get back.")
    restore(step, who, most, why)


@RULES.command(
    "heal",
    Several("who", among=upkeep.hurt_first),
    Quantity("amount", words=("partial", "full"), label="partial, full, or a number of dice"),
    key="^",
    group="Rulings",
    aside=True,
    replaces=True,
)
def heal(step: Step, who: tuple[Fighter, ...], amount: Sum) -> None:
    """Give back lost and burnt dice: a `partial` Heal, a `full` one, or a number of them."""
    if amount.text == "0":
        raise Refusal("not-a-number", '"0" is not partial, full or a number of dice.')
    upkeep.heal_each(step, who, None if amount.text in ("partial", "full") else amount.rolled(step), amount.text)


@RULES.projection
def _project(state: State) -> dict[str, int]:
    return {"fighting_heroes": len(fighting_heroes(state))}
