"""What a hero might do next, worked out from only what players know."""

from collections.abc import Iterator

from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.state import State
from encounter_tui.systems.crom.figures.fighters import Fighter, acting, fighters
from encounter_tui.systems.crom.figures.splits import usual_split
from encounter_tui.systems.crom.scenario.aims import Aims
from encounter_tui.systems.crom.tactics import planning


def lines(state: State) -> Iterator[str]:
    """The scene's goal is taken as known."""
    seen = veiled(state)
    goal = Aims(aims=tuple(aim for aim in state.part(Aims).aims if aim.by == "heroes"))
    seen = seen.but(combatants={**seen.combatants, **{who.id: _guessed(who) for who in fighters(seen)}})
    if (who := acting(seen)) and who.able and not who.helpless:
        yield from planning.deeds(seen.with_part(goal), who)
    yield "end"


def _guessed(who: Fighter) -> Fighter:
    """Players do not know how a foe's dice are split, or how many are still free."""
    return who if who.hero else who.but(split=usual_split(who.pool), free=usual_split(who.pool))
