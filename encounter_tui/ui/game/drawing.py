"""The whole game screen: header, panes, dialogue and footer."""

from collections.abc import Sequence

from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look.text import Line, beside, block, cells, cut, fit, gap, paragraphs
from encounter_tui.ui.pages.keys import Hinted, footer, hint
from encounter_tui.ui.panes.header import header, players_header
from encounter_tui.ui.panes.pane import MARGIN, framed
from encounter_tui.ui.panes.tiling import left_width

_ROOMY = 30
_SIDE_BY_SIDE = 110
_LEAST_PANES = 9
"""The lines that a long question leaves to the header, the panes and the footer."""


def draw(play: Play, seat_name: str, company: Sequence[str], width: int, height: int) -> list[Line]:
    if play.table.seat.role == "player" and not play.table.seat.host:
        play.desk.company = company
        top = players_header(play.sight.board, seat_name, width)
    else:
        top = header(play.sight.board, seat_name, company, width)
    hints, reading = _hints(play), play.page.dialog and play.page.dialog.place == "side"
    bottom = footer(hints, width, last=hints[-1] if reading else None)
    talk = _dialogue(play, width, height)[: max(1, height - 2)]
    room = max(0, height - 2 - len(talk))
    play.desk.settle(width, max(1, height - 3 - _usual(height) - (height >= _ROOMY)))
    return [top, *_body(play, width, room), *talk, bottom]


def _hints(play: Play) -> list[Line]:
    keys, desk = play.page.host.settings.keys, play.desk
    if play.page.dialog:
        return play.page.dialog.hints()
    if not desk.focus:
        return dialogue.footer_hints(play)
    hints = [hint("↑↓", "move")]
    if desk.focus is desk.transcript:
        hints += [hint("enter", "correct this")] * play.table.viewer.gm + [keys.hint("search")]
    elif folding := desk.focus.folding():
        hints.append(hint("enter", folding))
    elif desk.focus.selected():
        hints.append(hint("enter", "sheet"))
    return [*hints, hint(keys.app["panes"], "next pane"), hint("esc", "back to play")]


def _body(play: Play, width: int, height: int) -> list[Line]:
    dialog = play.page.dialog
    if not height:
        return []
    if not dialog or dialog.place == "dialogue":
        return play.desk.draw(width, height)
    left = left_width(width) if dialog.place == "side" and width >= _SIDE_BY_SIDE else 0
    inside = dialog.draw(max(1, width - left - MARGIN), max(1, height - 2))
    dialog.corner = left + MARGIN // 2, 2
    box = framed(dialog.title, inside, width - left, height, focused=True)
    return beside(block(play.desk.draw(width, height, left), left, height), box) if left else box


def _usual(height: int) -> int:
    """The dialogue's lines."""
    return 7 if height >= 40 else 6 if height >= _ROOMY else 5 if height >= 20 else 2


def _dialogue(play: Play, width: int, height: int) -> list[Line]:
    """It keeps one height, so that the panes stay still, and grows only for what would not fit."""
    boxed = height >= _ROOMY
    inner = max(1, width - (MARGIN if boxed else 2))
    usual = _usual(height)
    most = max(usual, min(height - 3, max(10, height // 2 if play.page.dialog else height * 2 // 5)))
    dialog, prose = play.page.dialog, play.page.host.settings.prose
    notice = play.page.notice_lines(inner)
    title = prose(dialog.title if dialog and dialog.place == "dialogue" else dialogue.title(play.sight))
    lines: list[Line] = []
    if cells(title) > width - 6:
        title, lines = "", paragraphs([title], "title", inner)[:2]
    if dialog and dialog.place == "dialogue":
        own = [*dialog.draw(inner, max(2, most - len(notice) - len(lines))), *notice]
        dialog.corner = 1 + boxed, height - 1 - boxed - max(usual - len(lines), len(own))
        lines += own
    elif dialog:
        usual = usual if boxed else 1
        lines = notice or _opening(dialogue.story(play.sight, inner, prose), usual)
    else:
        most = max(most, height - _LEAST_PANES - 2 * boxed) if play.sight.question else most
        lines += _playing(play, notice, inner, usual - len(lines), most - len(lines))
    lines = lines[-max(1, height - 3 - boxed) :]
    size = max(usual, len(lines))
    if boxed:
        return framed(
            title, lines, width, size + 2, focused=not play.desk.focus and not (dialog and dialog.place != "dialogue")
        )
    name = cut([(f" {title} ", "focus")], width - 2) if title else []
    return [fit([("─", "key"), *name], width, ("─", "key")), *([gap(1), *line] for line in block(lines, inner, size))]


def _opening(story: list[Line], least: int) -> list[Line]:
    """Its first lines, and as many more as finish the first paragraph, whose later lines are indented."""
    first = next((at for at, line in enumerate(story) if at and not (line and line[0][0].startswith(" "))), len(story))
    return story[: max(least, first)]


def _playing(play: Play, notice: list[Line], width: int, usual: int, most: int) -> list[Line]:
    sight, keys, prose = play.sight, play.page.host.settings.keys, play.page.host.settings.prose
    story = dialogue.story(sight, width, prose)
    answers = dialogue.answers(
        sight, keys, width, max(1, min(4, most // 4), min(4, most - len(story) - len(notice))), prose
    )
    room = max(1, most - len(answers) - len(notice))
    play.overflows = bool(sight.question) and len(story) > room
    if play.overflows and room > 1:
        story[room - 1 :] = [[(Hinted(f"↓ {len(story) - room + 1} more lines: pgdn shows it all.", "pgdn"), "warn")]]
    story = story[:room]
    story = [*dialogue.lately(play, width, most - len(story) - len(answers) - len(notice) - 1), *story]
    spare = usual - len(story) - len(answers) - len(notice)
    tools = [] if sight.question else dialogue.tools(sight, keys, width, max(1, min(spare - (spare > 2), 3)))
    # The keys keep to the bottom, where the eye has learnt to find them.
    return [*story, *notice, *([[]] * (spare - len(tools))), *answers, *tools]
