"""What heroes might do next, worked out from only what players know."""

from collections.abc import Collection, Iterator

from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.state import State
from encounter_tui.procedures.triggers import Triggers
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.actions.groups import Assault
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.figures.fighters import Fighter, acting, fighters, standing
from encounter_tui.systems.crom.figures.splits import usual_split
from encounter_tui.systems.crom.rounds.splitting import has_card, splitters
from encounter_tui.systems.crom.scenario.aims import Aim, Aims
from encounter_tui.systems.crom.scenario.markers import Markers
from encounter_tui.systems.crom.tactics import caution, fighting, planning

_MINION = 4
"""A foe of so few dice is taken for one."""


def lines(state: State, heroes: Collection[str]) -> Iterator[str]:
    seen = _as_known(state)
    if seen.stack:
        yield from _defence(seen, heroes)
    elif (who := acting(seen)) and who.id in heroes:
        yield from planning.deeds(seen, who) if who.able and not who.helpless else ()
        yield "end"
    elif not seen.acted and (own := [who for who in splitters(seen) if who.id in heroes]):
        yield " ".join(("split", *(planning.split(seen, who).removeprefix("allocate ") for who in own)))


def rest_gives(state: State) -> int:
    """The dice that the heroes lack, unless they ail, or a foe whom they can see is upon them."""
    missing = sum(who.missing for who in standing(state) if who.hero and has_card(who))
    if not (missing and house.REST_DICE.number(state)) or caution.ailing(state):
        return 0
    return 0 if caution.beset(_as_known(state)) else missing


def would_rest(state: State) -> bool:
    seen = _as_known(state)
    return bool((who := acting(seen)) and caution.rests(seen, who))


def _defence(seen: State, heroes: Collection[str]) -> Iterator[str]:
    frame = seen.frame
    if isinstance(frame, Contest | Assault) and (at := frame.asked) and frame.stakes[at].who in heroes:
        contest = frame.contest_at(at) if isinstance(frame, Assault) else frame
        wager = fighting.defence(seen, contest, more=isinstance(frame, Assault))
        # An Enter that is pressed in haste burns no die.
        yield f"defend {min(wager.dice + 2 * wager.burn, stakes.most(seen, frame.stakes[at]))}"


def _as_known(state: State) -> State:
    """Beyond their view, players know the goal and who stands in its way, and each die that was thrown.

    Where no way leads on, the triggers say which zones are yet to be explored.
    """
    seen = veiled(state)
    # A foe who is not seen to be on the way is taken to be on guard, or the heroes would wait for them in vain.
    still = (who for who in standing(seen) if state.round > 1 and not (who.hero or who.heading))
    posts = (Aim(to="hold", zone=who.zone, by=_tag(who)) for who in still)
    goal = Aims(aims=(*(aim for aim in state.part(Aims).aims if aim.by == "heroes"), *posts))
    pairs = zip(state.part(Markers).lying, seen.part(Markers).lying, strict=True)
    markers = Markers(lying=tuple(real if real.face_up else shown for real, shown in pairs))
    seen = seen.with_part(goal).with_part(markers).with_part(state.part(Triggers))
    foes = {who.id: _guessed(who, state.get(who.id, Fighter)) for who in fighters(seen) if not who.hero}
    return seen.but(combatants={**seen.combatants, **foes})


def _tag(who: Fighter) -> str:
    return f"figure {who.id}"


def _guessed(seen: Fighter, real: Fighter) -> Fighter:
    usual = usual_split(seen.pool)
    thrown = min(real.used, max(0, real.split.serving("combat") - real.free.serving("combat")))
    free, tags = usual.less(thrown, ("combat",)), (*real.tags, _tag(seen))
    return seen.but(split=usual, free=free, minion=seen.full <= _MINION, tags=tags)
