"""Powers, and the work of a summoning."""

from collections.abc import Iterator

from encounter_tui.engine.names import quoted
from encounter_tui.engine.state import State
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions.powers import spell_stake
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import POISONED, WAITING, Fighter, standing
from encounter_tui.systems.crom.figures.gear import Power, answers_to
from encounter_tui.systems.crom.scenario import summoning
from encounter_tui.systems.crom.scenario.summoning import Rite
from encounter_tui.systems.crom.tactics.fighting import enemies
from encounter_tui.systems.crom.terrain import ground

_FIRST = ("cure", "heal", "bolt", "gaze", "shield")
_MOST_SPENT = 4
SACRIFICE_DICE = 2


def _spare(state: State, who: Fighter, *, magic: bool = True) -> int:
    """Magic takes dice out of the pool, so a caster keeps a third of their own."""
    most = stakes.most(state, spell_stake(state, who, magic=magic))
    return max(0, min(most, who.pool - who.most // 3)) if magic else most


def _aimed(state: State, who: Fighter, power: Power, dice: int) -> Iterator[tuple[Fighter, int]]:
    """Whom it is worth using on, the best first, and with how many dice."""
    foes = [each for each in enemies(state, who) if not (each.hidden or each.condition(WAITING))]
    friends = [each for each in standing(state) if each.side == who.side]
    if power.effect == "cure":
        if 3 * dice >= house.DIFFICULT.number(state):
            ailing = (each for each in friends if each.condition((power.condition or POISONED).casefold()))
            yield from ((each, dice) for each in ailing if each.zone == who.zone)
    elif power.effect == "heal":
        failing = (each for each in friends if each.missing and 3 * each.pool <= each.most and each.id != who.id)
        yield from ((each, min(dice // power.per, each.missing) * power.per) for each in failing)
    elif power.effect == "shield":
        pressed = (each for each in friends if not each.shield and any(foe.zone == each.zone for foe in foes))
        yield from ((each, dice) for each in sorted(pressed, key=lambda each: each.pool) if each.id != who.id)
    elif power.effect == "gaze":
        ready = (each for each in foes if each.free.total and not hits.proof_against(each, "gaze"))
        yield from ((each, dice) for each in sorted(ready, key=lambda each: -each.available("combat")))
    else:
        open_to = (each for each in foes if not hits.proof_against(each, "magic" if power.magic else "shots"))
        for each in sorted(open_to, key=lambda each: (not each.harmed_by, each.available("defence"), each.pool)):
            if dice > house.COVER_DICE.number(state) * ground.covered(state, each, who):
                yield each, dice


def casts(state: State, who: Fighter) -> Iterator[str]:
    for power in sorted(who.powers, key=lambda power: _FIRST.index(power.effect)):
        if (dice := min(_MOST_SPENT, _spare(state, who, magic=power.magic))) > 1:
            for target, spent in _aimed(state, who, power, dice):
                if spent and ground.in_sight(state, who, target):
                    yield f"cast {quoted(power.name)} on {target.ref} for {spent}"


def rite_of(state: State, who: Fighter) -> Rite | None:
    """The summoning under way, if this one has a part in it."""
    rite = summoning.rite_now(state)
    return rite if rite and answers_to(who, (*rite.summoners, *rite.martyrs, rite.sacrificer or "")) else None


def _short(state: State, rite: Rite) -> int:
    """The points that would still be wanting if every martyr died."""
    martyrs = sum(answers_to(each, rite.martyrs) and rite.zone in (None, each.zone) for each in standing(state))
    return rite.needs - rite.points - martyrs * rite.martyr_points


def sacrifice_due(state: State, who: Fighter, rite: Rite) -> bool:
    """The victim's fear grows, so they are kept until their death would finish it."""
    return summoning.may_sacrifice(state, who) and 0 < _short(state, rite) <= rite.victim_points + rite.fear


def chants(state: State, who: Fighter) -> Iterator[str]:
    if not (rite := rite_of(state, who)) or rite.zone not in (None, who.zone):
        return
    cost, wanting = summoning.cost_to(rite, who), rite.needs - rite.points
    if cost and stakes.most(state, spell_stake(state, who)) >= wanting * cost:
        yield f"summon {wanting}"
    if sacrifice_due(state, who, rite) and (free := who.available("special")):
        yield f"sacrifice {free}" if free > 1 or who.pool < 2 else "sacrifice 0 burn 1"
    if cost and (points := _spare(state, who) // cost):
        yield f"summon {min(points, wanting)}"
    if _short(state, rite) <= 0 and answers_to(who, rite.martyrs):
        yield "martyr"
