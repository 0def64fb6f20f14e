"""What heroes might do next, worked out from only what players know."""

from collections.abc import Collection, Iterator

from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.state import State
from encounter_tui.procedures.triggers import Triggers
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.actions.groups import Assault
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.figures.fighters import Fighter, acting, fighters
from encounter_tui.systems.crom.figures.splits import usual_split
from encounter_tui.systems.crom.rounds.splitting import splitters
from encounter_tui.systems.crom.scenario.aims import Aims
from encounter_tui.systems.crom.scenario.markers import Markers
from encounter_tui.systems.crom.tactics import fighting, planning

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
    goal = Aims(aims=tuple(aim for aim in state.part(Aims).aims if aim.by == "heroes"))
    pairs = zip(state.part(Markers).lying, seen.part(Markers).lying, strict=True)
    markers = Markers(lying=tuple(real if real.face_up else shown for real, shown in pairs))
    seen = seen.with_part(goal).with_part(markers).with_part(state.part(Triggers))
    foes = {who.id: _guessed(who, state.get(who.id, Fighter)) for who in fighters(seen) if not who.hero}
    return seen.but(combatants={**seen.combatants, **foes})


def _guessed(seen: Fighter, real: Fighter) -> Fighter:
    usual = usual_split(seen.pool)
    thrown = min(real.used, max(0, real.split.serving("combat") - real.free.serving("combat")))
    return seen.but(split=usual, free=usual.less(thrown, ("combat",)), minion=seen.full <= _MINION, tags=real.tags)
