"""What keeps simulated heroes alive: they stand together, gather before a charge, fall back, and rest."""

from encounter_tui.engine.state import State
from encounter_tui.systems.crom.actions import contests
from encounter_tui.systems.crom.figures.fighters import BURNING, POISONED, Fighter, standing
from encounter_tui.systems.crom.rounds.splitting import has_card
from encounter_tui.systems.crom.scenario import summoning
from encounter_tui.systems.crom.tactics import errands, fighting
from encounter_tui.systems.crom.tactics.errands import Errand
from encounter_tui.systems.crom.terrain import ground

_WAITS_UNTIL = 18
"""From this round on they take their chances, so that a fight comes to an end."""


def errand(state: State, who: Fighter) -> Errand:
    """Where this one goes now. A foe makes straight for what it wants."""
    going = errands.first_wish(state, who)
    if not who.hero or who.harmless or state.round >= _WAITS_UNTIL:
        return going
    fit = [each for each in standing(state) if each.hero and not (each.helpless or each.harmless)]
    fit = [each for each in fit if not _failing(each)]
    if going.hunt and fit and _failing(who):
        return errands.choice(state, who, errands.refuges(state, who)) or going
    if not going.way:
        return going
    foes = [foe for foe in fighting.enemies(state, who) if has_card(foe) and not foe.hidden]
    if going.hunt and fit and _leisure(state):
        beset = {each.zone for each in fit}
        if helping := errands.hunting(state, who, (foe for foe in foes if foe.zone in beset)):
            return errands.choice(state, who, helping) or going
        if any(_coming(state, foe) for foe in foes):
            return errands.choice(state, who, [Errand(fit[0].zone, hunt=True)]) or going
    if sum(foe.pool for foe in foes if foe.zone == going.zone) > who.pool:
        return _gathering(state, who, going, fit)
    return going


def _gathering(state: State, who: Fighter, going: Errand, fit: list[Fighter]) -> Errand:
    """Against odds, nobody goes in alone or with their dice spent on the way."""
    if len(going.way) > 1:
        return errands.choice(state, who, [Errand(going.way[-2])]) or going
    if any(each.zone == going.zone for each in fit):
        return going
    ready = all(ground.beside(state, each, going.zone) for each in fit)
    return going if ready and (not state.acted or 3 * who.available("combat") >= who.pool) else Errand(who.zone)


def _failing(who: Fighter) -> bool:
    return 5 * who.pool <= 2 * who.most


def _coming(state: State, foe: Fighter) -> bool:
    return bool(foe.offered().serving("movement") and errands.first_wish(state, foe).way)


def _menaces(state: State, foe: Fighter, who: Fighter) -> bool:
    afar = (foe.powers or fighting.shoots(foe)) and ground.in_sight(state, foe, who)
    return bool(afar) or contests.within_reach(state, foe, who)


def ailing(state: State) -> bool:
    return any(each.condition(POISONED) or each.condition(BURNING) for each in standing(state) if each.hero)


def _leisure(state: State) -> bool:
    return state.round < _WAITS_UNTIL and not (ailing(state) or summoning.rite_now(state))


def beset(state: State) -> bool:
    heroes = [each for each in standing(state) if each.hero and has_card(each)]
    return any(_menaces(state, foe, who) for who in heroes for foe in fighting.enemies(state, who) if has_card(foe))


def rests(state: State, who: Fighter) -> bool:
    """Heroes wait for a hurt one's dice to come back, while nothing presses."""
    heroes = [each for each in standing(state) if each.hero]
    if not (who.hero and any(5 * each.missing > each.most for each in heroes) and _leisure(state)):
        return False
    foes = filter(has_card, fighting.enemies(state, who))
    return not any(_coming(state, foe) or any(_menaces(state, foe, each) for each in heroes) for foe in foes)
