"""A figure's round: its split and its bid, and then the deeds of its turn."""

from collections.abc import Iterator

from encounter_tui.engine.names import enquoted
from encounter_tui.engine.state import State
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions import contests, groups
from encounter_tui.systems.crom.figures.fighters import Fighter, standing
from encounter_tui.systems.crom.rounds.splitting import has_card
from encounter_tui.systems.crom.scenario import summoning
from encounter_tui.systems.crom.tactics import caution, errands, fighting, magic
from encounter_tui.systems.crom.tactics.errands import Errand
from encounter_tui.systems.crom.terrain import ground

_BIDS_FROM = 4
"""Fewer combat dice cannot spare a die for initiative."""


def _task_dice(state: State) -> int:
    return errands.dice_for(house.SIMPLE.number(state))


def split(state: State, who: Fighter) -> str:
    """Special dice for what it means to do, movement for where it means to go, and the rest for combat."""
    going, pool = caution.errand(state, who), who.pool
    foes = [foe for foe in fighting.enemies(state, who) if has_card(foe)]
    engaged = [foe for foe in foes if contests.within_reach(state, foe, who)]
    threatened = bool(engaged) or any(foe.zone in going.way or ground.beside(state, foe, who.zone) for foe in foes)
    lent = sum(held.item.movement for held in who.items)
    movement = max(0, errands.dice_for(going.inches) + bool(errands.climb(state, who, going)) - lent)
    if (
        threatened
        and (going.hunt or any(foe.zone == going.zone for foe in foes))
        and not errands.climb(state, who, going)
    ):
        movement = min(movement, max(1, pool // 3))
    special = _task_dice(state) if (going.task and movement < pool) or any(errands.tasks(state, who, going)) else 0
    if special and not threatened:
        special += 1
    if rite := magic.rite_of(state, who):
        special = max(pool - who.most // 3, magic.SACRIFICE_DICE * magic.sacrifice_due(state, who, rite))
    elif who.powers and foes:
        special = max(special, min(pool // 2, pool - who.most // 3))
    movement = min(movement, pool)
    special = max(0, min(special, pool - movement))
    # To go first is to meet fresh dice and be left with none, unless that ends it, or the clock is running.
    finishes = 0 < sum(foe.pool for foe in engaged) <= pool - movement - special
    races = bool(going.task and summoning.rite_now(state))
    bid = int((finishes or races) and pool - movement - special >= _BIDS_FROM)
    return f"allocate {enquoted(who.name)} {movement} {pool - movement - special - bid} {special + bid} {bid}"


def bids(state: State, who: Fighter) -> Iterator[str]:
    """A fixed line's special dice, when they have no other use."""
    idle = not (who.powers or who.minion or magic.rite_of(state, who)) and who.style == "fixed"
    if idle and (free := who.available("special")) and who.initiative is None and has_card(who):
        going = caution.errand(state, who)
        near = any(ground.beside(state, who, foe.zone) for foe in fighting.enemies(state, who))
        if near and not (going.task or any(errands.tasks(state, who, going))):
            yield f"bid {enquoted(who.name)} {free}"


def _moves(state: State, who: Fighter, going: Errand) -> Iterator[str]:
    if not (going.zone and going.way and (free := who.available("movement"))):
        return
    if 6 * free < (height := errands.climb(state, who, going)):
        return
    zone = enquoted(going.zone)
    movers = [each for each in groups.group(state) if each.available("movement")]
    # Dice that could serve for something else are rolled a few at a time.
    thrifty = not height and (who.hero or who.free.loose)
    dice = min(free, errands.dice_for(going.inches)) if thrifty else free
    if movers[1:] and all(caution.errand(state, each).zone == going.zone for each in movers):
        yield f"march {zone} {dice}" if thrifty else f"march {zone}"
    yield f"move {zone} {dice}"


def deeds(state: State, who: Fighter) -> Iterator[str]:
    """The best first."""
    if who.hidden and who.side != "heroes":
        if _lurks(state, who):
            return
        yield f"reveal {who.ref}"
    going = caution.errand(state, who)
    if contests.uncontrolled(state, who):
        yield from fighting.rampage(state, who)
        yield from _moves(state, who, going)
        return
    yield from errands.items(state, who)
    if caution.rests(state, who):
        return
    yield from magic.chants(state, who)
    if free := min(who.available("special"), _task_dice(state) + 1):
        dice = str(free) if free > 1 or who.pool < 3 or not who.hero else "0 burn 1"
        yield from (f"{task} {dice}" for task in errands.tasks(state, who, going))
    if not magic.rite_of(state, who) or any(foe.zone == who.zone for foe in fighting.enemies(state, who)):
        yield from magic.casts(state, who)
    if going.way and any(foe.zone == going.zone for foe in errands.quarry(state, who)):
        yield from _moves(state, who, going)
    yield from fighting.strikes(state, who, errands.quarry(state, who))
    yield from _moves(state, who, going)


def _lurks(state: State, who: Fighter) -> bool:
    """One who is hidden waits for an enemy to come near, as long as a friend is in the open."""
    near = any(ground.beside(state, who, foe.zone) for foe in fighting.enemies(state, who))
    return not near and any(each.side == who.side and not each.hidden for each in standing(state))
