"""Which few commands a screen puts forward at this moment, and the order of the rest."""

from collections.abc import Iterable, Sequence

from encounter_tui.engine import turns
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.campaigns import Conclusion

LATER_GROUPS = ("Turns", "Dice", "Rulings", "Notes", "History")
"""The groups of commands that follow a game's own, in order."""
MOST = 10
"""Hints in the dialogue at once."""
_USUAL = 8
"""As many as there are, unless the rules put more forward."""
_MOST_DEEDS = 5
_MOMENTS = {
    "hero": (("next",), ("hurt", "condition", "turn", "note", "dice")),
    "foe": (("next", "auto"), ("hurt", "condition", "turn", "note", "dice")),
    "between": (("next", "turn"), ("interrupt", "add", "hurt", "condition", "note", "dice")),
    "calm": (("note", "add", "create"), ("next", "scene", "dice", "reaction", "table", "secret")),
    "decided": (("scene", "upkeep"), ("heal", "next", "note", "add", "dice", "secret")),
}
"""Of the commands that every game may have: those that are always hinted, and those that fill what room is left."""


def in_order(commands: Sequence[Choice]) -> tuple[Choice, ...]:
    """The most useful first: the game's own, then turns, dice and rulings."""
    groups = [*dict.fromkeys(each.group for each in commands if each.group not in LATER_GROUPS), *LATER_GROUPS]
    return tuple(sorted(commands, key=lambda choice: groups.index(choice.group)))


def _moment(guide: Guide, decided: bool) -> str:
    state = guide.seen
    if decided:
        return "decided"
    if state.acting:
        return "hero" if state.acting.hero else "foe"
    return "between" if any(who.side == "foes" and not who.hidden for who in state.able()) else "calm"


def _foes_are_up(guide: Guide) -> bool:
    state = guide.seen
    waiting = [who for who in turns.waiting(guide.system, state) if who.id != state.turn]
    return any(who and who.side == "foes" for who in (state.acting, *waiting[:1]))


def foremost(
    guide: Guide, commands: Iterable[Choice], offers: Iterable[Choice | None], shown: int, *, decided: bool
) -> tuple[list[Choice], list[Choice]]:
    """The game's own commands, and the others, to go with the `offers`, of which so many are `shown`."""
    offered = {choice.line for choice in offers if choice}
    usable = {each.id: each for each in commands if each.key and not each.blocked and each.line not in offered}

    def taken(ids: Iterable[str], most: int) -> list[Choice]:
        return [usable.pop(id) for id in [id for id in ids if id in usable][: max(0, most)]]

    if guide.state.part(Conclusion).closed:
        return [], taken(("upkeep", "note"), MOST - shown)
    always, fillers = _MOMENTS[_moment(guide, decided)]
    others = taken(("auto-foes", *always) if _foes_are_up(guide) else always, MOST - shown)
    # A game that names none gives its small letters to what is done every turn.
    own = guide.system.foremost(guide.seen) or [
        id for id, each in usable.items() if each.group not in LATER_GROUPS and not each.key.isupper()
    ]
    deeds = taken(own, min(_MOST_DEEDS, MOST - shown - len(others)))
    return deeds, [*others, *taken(fillers, _USUAL - shown - len(others) - len(deeds))]
