"""Which few commands are worth a hint at this moment. The menus have the rest."""

from collections.abc import Iterable

from encounter_tui.engine import turns
from encounter_tui.engine.views.questions import Choice
from encounter_tui.ui.game.sight import LATER_GROUPS, Sight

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


def _moment(sight: Sight) -> str:
    state = sight.guide.seen
    if sight.board.decided:
        return "decided"
    if state.acting:
        return "hero" if state.acting.hero else "foe"
    return "between" if sight.board.fight else "calm"


def _foes_are_up(sight: Sight) -> bool:
    state = sight.guide.seen
    waiting = [who for who in turns.waiting(sight.guide.system, state) if who.id != state.turn]
    return any(who and who.side == "foes" for who in (state.acting, *waiting[:1]))


def hinted(sight: Sight, shown: int) -> tuple[list[Choice], list[Choice]]:
    """The game's own commands, and the others, to go with so many hints that are `shown` already."""
    offered = {choice.line for choice in (sight.default, *sight.choices) if choice}
    usable = {
        each.id: each
        for each in sight.commands
        if each.key and not each.blocked and each.key not in sight.shadowed and each.line not in offered
    }

    def taken(ids: Iterable[str], most: int) -> list[Choice]:
        return [usable.pop(id) for id in [id for id in ids if id in usable][: max(0, most)]]

    always, fillers = _MOMENTS[_moment(sight)]
    others = taken(("auto-foes", *always) if _foes_are_up(sight) else always, MOST - shown)
    # A game that names none gives its small letters to what is done every turn.
    own = sight.guide.system.foremost(sight.guide.seen) or [
        id for id, each in usable.items() if each.group not in LATER_GROUPS and not each.key.isupper()
    ]
    deeds = taken(own, min(_MOST_DEEDS, MOST - shown - len(others)))
    return deeds, [*others, *taken(fillers, _USUAL - shown - len(others) - len(deeds))]
