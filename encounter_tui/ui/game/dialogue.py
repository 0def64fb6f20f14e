"""The lines under the panes: what is being asked, and the keys that answer."""

from collections.abc import Callable

from encounter_tui.engine.questions import Choice
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.keys import Keymap, hint
from encounter_tui.ui.text import Line, cut, flow, paragraphs

_BACKGROUND = ("Rulings", "Notes", "History")
_LONGEST_DETAIL = 44


def title(sight: Sight) -> str:
    return sight.question.title if sight.question else ""


def story(sight: Sight, width: int, prose: Callable[[str], str]) -> list[Line]:
    """How things stand."""
    if question := sight.question:
        lines = paragraphs(map(prose, question.lines), "plain", width, hang=2)
        return [*lines, *paragraphs(map(prose, sight.odds or ()), "note", width, hang=2)]
    status = [prose(line) for line in sight.board.status]
    return [*paragraphs(status[:1], "strong", width, hang=2), *paragraphs(status[1:], "plain", width, hang=2)]


def _keyed(key: str, choice: Choice, prose: Callable[[str], str]) -> Line:
    detail = cut([(prose(choice.detail), "dim")], _LONGEST_DETAIL)[0][0]
    return hint(key, prose(choice.label), detail)


def answers(sight: Sight, keys: Keymap, width: int, most: int, prose: Callable[[str], str]) -> list[Line]:
    """Enter, the dice that may be typed, and each choice with its key."""
    items = [_keyed("enter", sight.default, prose)] if sight.default else []
    if (question := sight.question) and question.typed:
        items.append(hint("0-9" if question.default else "0-9 enter", "type", prose(question.hint)))
    by_key: dict[str, list[Choice]] = {}
    for choice in sight.choices:
        if choice is not sight.cancel:
            by_key.setdefault(choice.key, []).append(choice)
    keyless = by_key.pop("", [])
    for key, (first, *others) in by_key.items():
        items.append(hint(key, prose(first.label), f"or {len(others)} more") if others else _keyed(key, first, prose))
    more = keys.app["more"]
    if keyless:
        items.append(hint(more, cut([(", ".join(prose(each.label) for each in keyless), "")], _LONGEST_DETAIL)[0][0]))
    if sight.cancel:
        items.append(hint("esc", "Cancel"))
    return flow(items, width, most, keys.hint("more"))


def commands(sight: Sight, keys: Keymap, width: int, most: int) -> list[Line]:
    """The keys of the commands that make sense now. A row is kept for turns and rulings, if there are two."""
    shadowed = {choice.key for choice in sight.choices}
    usable = [each for each in sight.commands if each.key and not each.blocked and each.key not in shadowed]
    turns = [each for each in usable if each.group == "Turns"]
    deeds = [each for each in usable if each.group not in (*_BACKGROUND, "Turns", "Dice")]
    rest = [each for each in usable if each not in turns and each not in deeds]
    more = hint(keys.app["help"], "more")

    def rows(choices: list[Choice], count: int) -> list[Line]:
        return flow([hint(choice.key, choice.label) for choice in choices], width, count, more)

    if most < 2 or not deeds:
        return rows([*turns, *deeds, *rest], most)
    lines = rows(deeds, most - 1)
    return [*lines, *rows([*turns, *rest], most - len(lines))]
