"""A click on the game that is not on a hint. None changes the game, unless it answers a list that is open."""

import re
from dataclasses import replace
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Where
from encounter_tui.engine.views.questions import Choice
from encounter_tui.table.offers.picking import Trail
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.game.command_line import CommandLine
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.game.sheets import Sheets
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.pointing import span_at
from encounter_tui.ui.panes.pointing import Target, name_at


def click(play: Play, x: int, y: int, line: Line) -> None:
    page, dialog = play.page, play.page.dialog
    covered = bool(dialog and dialog.place != "dialogue" and dialog.corner and x >= dialog.corner[0] - 2)
    place = None if covered else play.desk.place_at(x, y - 1)
    if dialog and not place and not isinstance(dialog, CommandLine | Sheets):
        page.click(x, y)
        return
    if isinstance(dialog, CommandLine) and not place and _completed(dialog, x, line):
        return
    page.notice = None
    names = _names(play)
    known = {name: target for target, name in names.items()}
    target = play.desk.pointed(x, y - 1) if place else name_at(line, x, known) if y else None
    if target in names:
        _named(play, target, names[target])
    elif not dialog:
        play.desk.focus = place.panel if place and place.panel in play.desk.panels else None
        if place and play.desk.focus:
            place.panel.point(y - 2 - place.y)


def _names(play: Play) -> dict[Target, str]:
    """As this seat is shown them."""
    board, state = play.sight.board, play.sight.guide.seen
    names: dict[Target, str] = {("zone", zone.name): zone.name for zone in board.zones}
    listed = {row.who for pane in board.panes for row in pane.rows}
    listed |= {token.who for zone in board.zones for group in zone.groups for token in group}
    return names | {("who", who.id): who.name for who in state.present() if who.id in listed}


def _completed(typing: CommandLine, x: int, line: Line) -> bool:
    """Takes the completion that is shown there, if one is."""
    word = span_at(line, x)[0].strip()
    wholes = [each for each in typing.completions() if word and re.search(rf'(^|[ "]){re.escape(word)}"?$', each)]
    if wholes:
        typing.editor.set(f"{min(wholes, key=len)} ")
    return bool(wholes)


def _named(play: Play, target: Target, name: str) -> None:
    page, dialog = play.page, play.page.dialog
    if isinstance(dialog, CommandLine):
        before = dialog.editor.text[: dialog.editor.at]
        dialog.editor.insert(f"{' ' * bool(before.strip() and not before.endswith(' '))}{quoted(name)} ")
    elif isinstance(dialog, Picker) and dialog.answer(name):
        return
    elif target[0] == "who":
        if isinstance(dialog, Sheets):
            dialog.back()
        page.open(Sheets(play, target[1]))
    elif items := [*_deeds_in(play, name), *_sheets_in(play, name)]:
        if isinstance(dialog, Sheets | _Zone):
            dialog.back()
        marks = next(zone.marks for zone in play.sight.board.zones if zone.name == name)
        page.open(_Zone(page, name, items, lines=[", ".join(marks)] if marks else []))
    else:
        page.tell(f"Nobody is in {name}, and there is nothing to do there now.", "dim")


class _Zone(Picker):
    """What can be done in a zone. A click on another zone takes its place."""


def _sheets_in(play: Play, name: str) -> list[Item]:
    zone = next(zone for zone in play.sight.board.zones if zone.name == name)
    first = next((token for group in zone.groups for token in group), None)
    return [Item("Sheets", lambda: play.page.open(Sheets(play, first.who)), detail="of those here")] if first else []


def _deeds_in(play: Play, zone: str) -> list[Item]:
    """Each command that takes a zone, with this one as its answer."""
    sight, picking, items = play.sight, Picking(play), list[Item]()
    for each in sorted(sight.commands, key=lambda each: not each.key):
        params = sight.guide.system.commands[each.id].params
        where = next((param for param in params if isinstance(param, Where)), None)
        if each.blocked or not where:
            continue
        if where is not params[0]:
            label = f"{each.label} {where.after or 'in'} {zone}"
            items.append(Item(label, partial(_Steered(play, zone).take, each)))
        elif choice := _first_answer(play, each, zone):
            items.append(replace(picking.item(choice), label=f"{each.label}: {zone}"))
    return sorted(items, key=lambda item: bool(item.blocked))


def _first_answer(play: Play, command: Choice, zone: str) -> Choice | None:
    try:
        prompt = play.sight.guide.prompt(command.line)
    except Refusal:
        return None
    return next((choice for choice in prompt.choices if choice.label == zone), None) if prompt else None


class _Steered(Picking):
    """A run of pick lists in which the one that asks for a zone is answered already."""

    def __init__(self, play: Play, zone: str) -> None:
        super().__init__(play)
        self._zone = zone

    def _ask(self, line: str, trail: Trail) -> None:
        before = self._page.dialog
        super()._ask(line, trail)
        opened = self._page.dialog
        if trail and opened is not before and isinstance(opened, Picker) and opened.offers(self._zone):
            opened.back()
            opened.answer(self._zone)
