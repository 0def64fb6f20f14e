"""The builder's list: a row for each stat block and each zone."""

from collections import Counter
from dataclasses import dataclass

from encounter_tui.engine.files.stock import given
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import State
from encounter_tui.engine.text import for_gm, printable
from encounter_tui.prep.catalogue import figures
from encounter_tui.prep.draft import Draft, Entry
from encounter_tui.ui.look.text import Line, cells, cut, fit, gap, marked, paragraphs

_GROUPS = {"Heroes": "hero", "Foes": "foe", "Neutral": "plain", "Zones": "plain"}
_EMPTY = "Nobody is here yet. h brings the heroes, z lays out zones, and a adds foes from the library."


@dataclass(frozen=True)
class Row:
    group: str
    name: str
    where: str
    detail: str
    entry: Entry | None = None
    zone: int | None = None

    @property
    def identity(self) -> tuple[object, ...]:
        entry = self.entry
        return (entry.cast, entry.name if entry.in_party else entry.at) if entry else ("zones", self.zone)


def rows_of(draft: Draft, scene: State) -> list[Row]:
    stocks = {fold(name): who for name, who in scene.roster.items()}
    # The scene knows better where someone is who follows another, as a station's leader does the ship.
    blocks = Counter(fold(entry.name) for entry in draft.entries)
    placed = {fold(who.name): who.zone for who in scene.present() if blocks[fold(who.name)] == 1 and not draft.problems}
    rows = []
    for entry in draft.entries:
        who, zone = stocks.get(fold(entry.name)), placed.get(fold(entry.name)) or given(entry.whole, "zone")
        side = str(given(entry.whole, "side") or (who.side if who else "foes")).title()
        marks = (
            "hidden" * (str(given(entry.whole, "hidden")).casefold() in ("true", "yes", "on")),
            "kept in reserve" * (entry.count == 0),
            for_gm(figures(who)) if who else "",
            "of the party" * entry.in_party,
        )
        name = entry.name if entry.count == 1 else f"{entry.count} × {entry.name}"
        where = printable(str(zone or next(iter(draft.zones), "")))
        rows.append(Row(side if side in _GROUPS else "Foes", name, where, " · ".join(filter(None, marks)), entry))
    for at, name in enumerate(draft.zones):
        near = ", ".join(draft.neighbours(name))
        terrain = scene.zones[name].marks() if name in scene.zones else ()
        alone = "joined to no other" * (len(draft.zones) > 1)
        rows.append(Row("Zones", name, "", " · ".join((f"beside {near}" if near else alone, *terrain)), zone=at))
    return sorted(rows, key=lambda row: list(_GROUPS).index(row.group))


def lines_of(rows: list[Row], cursor: int, width: int) -> tuple[list[Line], int]:
    """The lines, and which of them has the cursor."""
    if not rows:
        return paragraphs([_EMPTY], "dim", width), 0
    names = min(max(cells(row.name) for row in rows), width // 3)
    places = min(max(cells(row.where) for row in rows), width // 5)
    lines: list[Line] = []
    for at, row in enumerate(rows):
        first = not at or rows[at - 1].group != row.group
        line = [*fit([(row.group * first, "title")], 8), ("▶ " if at == cursor else "  ", "key")]
        line += [*fit([(row.name, _GROUPS[row.group])], names), gap(2)]
        line += [*fit([(row.where, "plain")], places), gap(2)] if row.entry and places else []
        line.append((row.detail, "dim"))
        lines.append(marked(fit(line, width), "selected") if at == cursor else cut(line, width))
    return lines, cursor
