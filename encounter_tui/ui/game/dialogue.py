"""The lines under the panes: what is being asked, and the keys that answer."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from encounter_tui.engine.core.no_gm.chair import CHAIR, no_gm
from encounter_tui.engine.views.questions import Choice
from encounter_tui.table.no_gm.meanwhile import Passage, meanwhile
from encounter_tui.table.offers.foremost import MOST, foremost
from encounter_tui.table.table import Table
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.look.text import Line, cells, cut, flow, paragraphs
from encounter_tui.ui.pages.keys import MENUS, Keymap, hint

DIGITS = "0-9"
_MOST_OFFERS = 7
"""Between actions, so that the keys for turns have room."""
_RULINGS = ("adjust", "modifiers")
"""Of too many answers the last lose their hints, but never these, by which the GM changes a roll."""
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


@lru_cache(maxsize=1)
def _meanwhile(table: Table, sight: Sight) -> list[Passage]:
    return meanwhile(table) if no_gm(sight.guide.state) else []


def lately(play: Play, width: int, most: int) -> list[Line]:
    """With no GM, what the latest key set off. If it does not fit, what touches no hero is cut short first."""
    sight, prose = play.sight, play.page.host.settings.prose
    passages = _meanwhile(play.table, sight)

    def laid_out(texts: Iterable[str]) -> list[Line]:
        marked = (f"» {prose(text)}" for text in texts if text)
        return [sight.names.line(line) for line in paragraphs(marked, "plain", width, hang=2)]

    if not passages or most < 1:
        return []
    if len(whole := laid_out(each.text for each in passages)) <= most:
        return whole
    if len(brief := laid_out(each.gist or each.text for each in passages)) <= most:
        return brief
    weighty = laid_out(each.text for each in passages if not each.gist)
    slight = laid_out([" ".join(each.gist for each in passages if each.gist)])
    if len(slight) + len(weighty) <= most:
        return [*slight, *weighty]
    more, room = cut([("» The transcript has more: pgup.", "dim")], width), most - 1
    return [*slight[: max(0, room - len(weighty))], more, *weighty[max(0, len(weighty) - room) :]]


def _shortened(text: str) -> str:
    return cut([(text, "")], _LONGEST_DETAIL)[0][0]


def _answers(sight: Sight, keys: Keymap, prose: Callable[[str], str], *, explained: bool) -> list[Line]:
    def keyed(key: str, choice: Choice) -> Line:
        detail = prose(choice.detail) if explained or cells(choice.detail) <= _A_COST or key == "enter" else ""
        return hint(key, prose(choice.label), _shortened(detail))

    items = [keyed("enter", sight.default)] if sight.default else []
    if (question := sight.question) and question.typed:
        items.append(hint(DIGITS if question.default else f"{DIGITS} enter", "Type", prose(question.hint)))
    elif sight.offering.ended:
        items += hint(keys.app["export"], "Export the recap"), hint(keys.app["quit"], "Leave the game")
    elif not question and sight.board.decided:
        items.append(hint(keys.app["export"], "Export the transcript"))
    by_key: dict[str, list[Choice]] = {}
    for choice in sight.choices:
        if choice is not sight.cancel and not sight.offering.repeats(choice):
            by_key.setdefault(choice.key, []).append(choice)
    keyless = by_key.pop("", [])
    room = (MOST if question else _MOST_OFFERS) - len(items) - bool(sight.cancel)
    if len(by_key) + bool(keyless) > room:
        last = [key for key, (first, *_) in reversed(by_key.items()) if first.id not in _RULINGS]
        keyless = [*(each for key in last[: len(by_key) + 1 - room][::-1] for each in by_key.pop(key)), *keyless]
    for key, (first, *others) in by_key.items():
        items.append(hint(key, prose(first.label), f"or {len(others)} more") if others else keyed(key, first))
    if len(keyless) == 1:
        items.append(keyed(keys.app["more"], keyless[0]))
    elif keyless:
        labels = ", ".join(prose(choice.label) for choice in keyless)
        named = not items or (explained and cells(labels) <= _LONGEST_DETAIL)
        items.append(hint(keys.app["more"], _shortened(labels) if named else f"{len(keyless)} more"))
    return [*items, hint("esc", "Cancel")] if sight.cancel else items


def commands(sight: Sight, keys: Keymap) -> tuple[list[Choice], list[Choice]]:
    """Those that are hinted: the game's own, and the others."""
    if sight.question:
        return [], []
    keyed = [each for each in sight.commands if each.key and each.key not in sight.shadowed]
    shown = len(_answers(sight, keys, str, explained=False))
    return foremost(sight.guide, keyed, (sight.default, *sight.choices), shown, decided=sight.board.decided)


def answers(sight: Sight, keys: Keymap, width: int, most: int, prose: Callable[[str], str]) -> list[Line]:
    """Enter, the dice that may be typed, and each choice with its key. Between actions, the game's own commands."""
    deeds = [hint(each.key, each.label) for each in commands(sight, keys)[0]]
    full, terse = ([*_answers(sight, keys, prose, explained=explained), *deeds] for explained in (True, False))
    lines = len(flow(terse, width, most + 1))
    fits = lines <= most and len(flow(full, width, most + 1)) == lines
    return flow(full if fits else terse, width, most, hint(keys.app["more"], "more"))


def tools(sight: Sight, keys: Keymap, width: int, most: int) -> list[Line]:
    """The keys for turns, and the likeliest rulings."""
    return flow([hint(each.key, each.label) for each in commands(sight, keys)[1]], width, most)


def footer_hints(play: Play) -> list[Line]:
    """The menus, and the few of the app's keys that are wanted most."""
    keys = play.page.host.settings.keys
    menus = [id for id in MENUS if keys.app[id] and not (id == "more" and play.sight.question)]
    if not play.table.viewer.gm:
        menus = [id for id in menus if id in ("more", "table-menu")]
    *hints, last = (keys.hint(id) for id in ("help", *menus, "undo", "sheet", "quit") if play.may(id))
    chair = (each for each in play.sight.commands if each.id == CHAIR and each.key) if play.table.seat.host else ()
    return [*hints, *(hint(each.key, "GM's chair") for each in chair), last]
