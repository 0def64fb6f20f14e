"""The lines under the panes: what is being asked, and the keys that answer."""

from collections.abc import Callable

from encounter_tui.engine.views.questions import Choice
from encounter_tui.ui.game.sight import LATER_GROUPS, Sight
from encounter_tui.ui.look.text import Line, cells, cut, flow, paragraphs
from encounter_tui.ui.pages.keys import Keymap, hint

_SELDOM = ("scene", "place", "lift", "reveal", "remove", "zone", "heal", "grant", "upkeep")
_LONGEST_DETAIL = 44
_A_COST = 16
"""A detail this short is a price, and is always shown. A longer one explains, and is shown where it takes no line."""


def title(sight: Sight) -> str:
    return sight.question.title if sight.question else ""


def story(sight: Sight, width: int, prose: Callable[[str], str]) -> list[Line]:
    """How things stand."""
    if question := sight.question:
        lines = [sight.names.line(line) for line in paragraphs(map(prose, question.lines), "plain", width, hang=2)]
        # A line is kept for odds that are on their way, or their coming would move the panes.
        awaited = ("",) * bool(sight.odds is None and question.typed)
        return [*lines, *paragraphs(map(prose, sight.odds or awaited), "note", width, hang=2)]
    status = [prose(line) for line in sight.board.status]
    lines = [*paragraphs(status[:1], "strong", width, hang=2), *paragraphs(status[1:], "plain", width, hang=2)]
    return [sight.names.line(line) for line in lines]


def _shortened(text: str) -> str:
    return cut([(text, "")], _LONGEST_DETAIL)[0][0]


def _answers(sight: Sight, keys: Keymap, prose: Callable[[str], str], *, explained: bool) -> list[Line]:
    def keyed(key: str, choice: Choice) -> Line:
        detail = prose(choice.detail) if explained or cells(choice.detail) <= _A_COST or key == "enter" else ""
        return hint(key, prose(choice.label), _shortened(detail))

    items = [keyed("enter", sight.default)] if sight.default else []
    if (question := sight.question) and question.typed:
        items.append(hint("0-9" if question.default else "0-9 enter", "Type", prose(question.hint)))
    by_key: dict[str, list[Choice]] = {}
    for choice in sight.choices:
        if choice is not sight.cancel:
            by_key.setdefault(choice.key, []).append(choice)
    keyless = by_key.pop("", [])
    for key, (first, *others) in by_key.items():
        items.append(hint(key, prose(first.label), f"or {len(others)} more") if others else keyed(key, first))
    if len(keyless) == 1:
        items.append(keyed(keys.app["more"], keyless[0]))
    elif keyless:
        labels = ", ".join(prose(choice.label) for choice in keyless)
        named = not items or (explained and cells(labels) <= _LONGEST_DETAIL)
        items.append(hint(keys.app["more"], _shortened(labels) if named else f"{len(keyless)} more"))
    return [*items, hint("esc", "Cancel")] if sight.cancel else items


def answers(sight: Sight, keys: Keymap, width: int, most: int, prose: Callable[[str], str]) -> list[Line]:
    """Enter, the dice that may be typed, and each choice with its key. Between actions, the game's own commands."""
    deeds = [] if sight.question else [hint(each.key, each.label) for each in _usable(sight) if _a_deed(each)]
    if sight.board.decided and not sight.question:
        onward = (hint(each.key, each.label) for each in _usable(sight) if each.id == "scene")
        deeds = [hint(keys.app["export"], "Export the transcript"), *onward, *deeds]
    full, terse = ([*_answers(sight, keys, prose, explained=explained), *deeds] for explained in (True, False))
    lines = len(flow(terse, width, most + 1))
    fits = lines <= most and len(flow(full, width, most + 1)) == lines
    return flow(full if fits else terse, width, most, keys.hint("more" if sight.question else "help"))


def _usable(sight: Sight) -> list[Choice]:
    return [each for each in sight.commands if each.key and not each.blocked and each.key not in sight.shadowed]


def _a_deed(command: Choice) -> bool:
    """A game gives its small letters to what is done every turn."""
    return command.group not in LATER_GROUPS and not command.key.isupper()


def tools(sight: Sight, keys: Keymap, width: int, most: int) -> list[Line]:
    """The keys for turns, then, more quietly, those for rulings and the rest."""
    rest = [each for each in _usable(sight) if not _a_deed(each)]
    rest.sort(key=lambda each: (each.id in _SELDOM, (*LATER_GROUPS, each.group).index(each.group)))
    items = [
        [(each.key, "key"), (f" {each.label}", "plain" if each.group == "Turns" and each.id not in _SELDOM else "dim")]
        for each in rest
    ]
    return flow(items, width, most, hint(keys.app["help"], "more"))
