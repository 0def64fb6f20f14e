"""With miniatures the tactics cannot see the table, so they say which figures the GM should move."""

from collections.abc import Iterator

from encounter_tui.engine.state import State
from encounter_tui.engine.text import count
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.actions.groups import Assault, group
from encounter_tui.systems.crom.dice.together import named
from encounter_tui.systems.crom.figures.fighters import Fighter
from encounter_tui.systems.crom.tactics import errands

IN_DOUBT = "If this is out of reach or sight, `cancel` it and `move`."


def _ways(state: State) -> Iterator[tuple[Fighter, str]]:
    """Of the one acting and the rest of the card. A place that they are bound for comes before their target."""
    frame = state.frame
    contests = frame.contests() if isinstance(frame, Assault) else [frame] if isinstance(frame, Contest) else []
    attacks = {contest.stakes[0].who: contest for contest in contests}
    for who in (who for who in group(state) if who.available("movement") and not who.helpless):
        if zone := errands.bound_for(state, who):
            yield who, f"towards {zone}"
        elif contest := attacks.get(who.id):
            yield who, f"{'up to' if contest.source == 'blows' else 'into sight of'} {contest.sides(state)[1]}"


def moves(state: State) -> Iterator[str]:
    """A sentence for each group that goes the same way."""
    by_way: dict[str, list[Fighter]] = {}
    for who, way in _ways(state):
        by_way.setdefault(way, []).append(who)
    for way, movers in by_way.items():
        dice = count(min(who.available("movement") for who in movers), "die", "dice")
        yield f"Move {named(movers)} {way} ({dice}{' each' * (len(movers) > 1)})."
