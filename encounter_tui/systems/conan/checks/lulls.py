"""When a test whose dice are in leaves nobody anything to decide."""

from collections.abc import Iterable

from encounter_tui.engine.state import State
from encounter_tui.engine.text import for_players
from encounter_tui.engine.views.questions import Lull
from encounter_tui.systems.conan.checks import choosing, reminders
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.figures.pools import Pools


def barring_abilities(state: State, more: Iterable[str] = ()) -> Lull | None:
    """None while a hero has one to take. Anyone else's is a secret."""
    uses = choosing.worthwhile(state)
    if any(use.bearer.hero for use in uses):
        return None
    return Lull(unless=(*(f"{use.bearer.name}: {use.name}" for use in uses), *more))


def of_test(frame: Standing, state: State) -> Lull | None:
    """It may close if there is nothing to spend, and the app may go on to roll the damage of a foe's hit."""
    if not frame.efforts or frame.tie or any(effort.complications for effort in frame.efforts):
        return None
    if not (_foes_damage(frame, state) if frame.blow else _nothing_to_spend(frame, state)) or any(frame.offers(state)):
        return None
    # A talent that is only words may allow a reroll. Words about a blow are still shown once its dice have fallen.
    if not frame.blow and any(for_players(line).strip() for line in reminders.lines(frame, state)):
        return None
    lull = barring_abilities(state)
    return lull and lull.but(telling=frame.grave())


def _foes_damage(frame: Standing, state: State) -> bool:
    """Whoever threw real d20s will throw the damage too."""
    hand, roller = frame.efforts[0].leader, frame.damage_roller(state)
    owed = frame.blow and not frame.blow.rolled
    return bool(owed and roller and roller.side == "foes" and not (hand.typed or hand.called))


def _nothing_to_spend(frame: Standing, state: State) -> bool:
    if frame.winner is None:
        return True
    winner = state.combatants[frame.efforts[frame.winner].who]
    return not (frame.momentum or (winner.hero and state.part(Pools).momentum))
