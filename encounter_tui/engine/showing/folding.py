"""Showing many rows as one: copies of a stat block while they are alike, and those who have yet to react."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.views.pieces import Cell, Fold, Pane, Row, row

ACTED = "✓"
_A_GROUP = 3
_MARK, _NAME = 0, 1
"""The first two cells of a row of Initiative."""


def grouped(pane: Pane, state: State) -> Pane:
    """Initiative with its folds. Give it the rows as their seat sees them, or one apart would tell of a secret."""
    folds, start = [], 0
    for stock, run in groupby(pane.rows, lambda each: _stock(state.combatants[each.who or ""])):
        rows = tuple(run)
        if stock and len(rows) >= _A_GROUP:
            id = " ".join(stock)
            closed = tuple(_closed(rows, id, stock[0]))
            if len(closed) < len(rows):
                folds.append(Fold(id=id, title=stock[0], start=start, stop=start + len(rows), rows=closed))
        start += len(rows)
    return pane.but(folds=tuple(folds)) if folds else pane


def _stock(who: Combatant) -> tuple[str, str] | None:
    """A hero, and a copy with a name of its own, is nobody's like."""
    return (who.stock, who.side) if not who.hero and who.name == f"{who.stock} {who.number}" else None


def _look(cell: Cell) -> object:
    """Those who are unhurt are alike, even if each has its own maximum."""
    gauge = cell.gauge
    return gauge.label if gauge and gauge.maximum and gauge.value == gauge.maximum else cell


def _closed(rows: Sequence[Row], id: str, stock: str) -> Iterator[Row]:
    """A row for each set who are alike, and under them whoever is acting or is like no other."""
    alike: dict[object, list[Row]] = {}
    for each in rows:
        alike.setdefault(None if each.current else tuple(map(_look, each.cells[_NAME + 1 :])), []).append(each)
    sets = sorted((kin for kin in alike.values() if len(kin) > 1), key=lambda kin: kin[0].cells[_NAME].tone == "dim")
    yield from (_together(kin, id, stock) for kin in sets)
    gathered = {each.who for kin in sets for each in kin}
    yield from (each for each in rows if each.who not in gathered)


def _together(rows: Sequence[Row], id: str, stock: str) -> Row:
    # One who has yet to act speaks for them, so the row is ticked off with the last.
    cells = list(next((each for each in rows if each.cells[_MARK].text != ACTED), rows[0]).cells)
    cells[_NAME] = cells[_NAME].but(text=f"{stock} ×{len(rows)}")
    for at, cell in enumerate(cells):
        if cell.gauge and any(each.cells[at] != cell for each in rows):
            cells[at] = cell.but(gauge=cell.gauge.but(rough=True))
    return Row(cells=tuple(cells), fold=id)


def reactions(state: State, header: tuple[str, ...], rows: tuple[Row, ...], first: str) -> Pane:
    """The Reactions pane. In view are whoever is attacked and those who have reacted. `first` tells of the others."""
    pane = Pane(title="Reactions", header=header, rows=rows or (row("Nobody can react.", tone="dim"),), aside=True)
    telling = [each for each in rows if each.current or (each.who and state.combatants[each.who].reactions)]
    if len(telling) == len(rows):
        return pane
    others = row(f"{'Others' if telling else 'None yet'}: {first}", tone="dim").but(fold=pane.title)
    return pane.but(folds=(Fold(id=pane.title, title="Everyone", start=0, stop=len(rows), rows=(*telling, others)),))
