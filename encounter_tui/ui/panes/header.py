"""The top line. The meters, and in a fight the round, are always in view; all else gives way to them."""

from collections.abc import Sequence

from encounter_tui.engine.views.pieces import Board, Meter
from encounter_tui.ui.look.text import Line, apart, cells, cut, gap, joined, marked, width_of, wrap

_MOST_PIPS = 12
_LEAST_TITLE = 12


def _meter(meter: Meter, pips: bool) -> Line:
    line = [(f"{meter.label} ", "plain")]
    if pips and meter.maximum and meter.maximum <= _MOST_PIPS:
        full = max(0, min(meter.value, meter.maximum))
        line += [("●" * full, meter.tone), ("○" * (meter.maximum - full) + " ", "dim")]
        return [*line, (str(meter.value), f"strong {meter.tone}".removesuffix(" plain"))]
    figure = f"{meter.value}/{meter.maximum}" if meter.maximum else str(meter.value)
    return [*line, (figure, f"strong {meter.tone}".removesuffix(" plain"))]


def header(board: Board, seat: str, company: Sequence[str], width: int) -> Line:
    counted = [[(f"Round {board.round}", "strong")]] * board.fight
    for pips, space in ((True, 3), (True, 2), (False, 2), (False, 1)):
        figures = joined([*counted, *(_meter(m, pips) for m in board.meters)], gap(space))
        room = width - 2 - width_of(figures) - space
        if room >= min(_LEAST_TITLE, cells(board.title)):
            break
    present = [f"with {', '.join(company)}", f"{len(company)} connected"] if company else [""]
    asides = [" · ".join(filter(None, (seat, each))) or "saved" for each in present]
    least = min(cells(board.title), 2 * _LEAST_TITLE) if company or seat else cells(board.title)
    aside = next((each for each in (*asides, seat) if cells(each) + 2 + least <= room), "")
    title = cut([(board.title, "title")], room - (cells(aside) + 2 if aside else 0))
    left = [gap(1), *title, gap(space if title else 0), *figures]
    return marked(apart(left, [(f"{aside} ", "dim")], width), "bar")


def players_header(board: Board, seat: str, width: int) -> Line:
    """The title is there whole, or not at all."""
    line = header(board, seat, (), width)
    return line if any(text == board.title for text, _ in line) else header(board.but(title=""), seat, (), width)


def company_lines(company: Sequence[str], width: int) -> list[Line]:
    """For a player, under the top line."""
    said = f"Connected: {', '.join(company)}" if company else "Nobody else is connected."
    return [[gap(1), *line] for line in wrap([(said, "dim")], width - 2, hang=2)]


def goal_lines(goal: str, width: int, most: int) -> list[Line]:
    """The scene's goal, under the top line. Its first sentence may take one line more than the `most`."""

    def laid_out(text: str) -> list[Line]:
        return wrap([("Goal: ", "title"), (text, "note")], width - 2, hang=6)

    if not goal:
        return []
    lines = laid_out(" ".join(goal.split()))
    most += len(laid_out(goal.partition(". ")[0])) > most
    if len(lines) > most:
        lines[most - 1 :] = [cut([*lines[most - 1], ("…", "dim")], width - 1)]
    return [[gap(1), *line] for line in lines]
