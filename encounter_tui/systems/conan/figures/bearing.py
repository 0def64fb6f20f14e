"""Which modifiers bear on someone just now. Tests and blows both start from here."""

from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.systems.conan.figures.conditions import rule_of
from encounter_tui.systems.conan.figures.modifiers import Modifier
from encounter_tui.systems.conan.figures.people import Fighter

Rows = tuple[Modifier, ...]


def of_conditions(who: Fighter, skill: str = "", *, defending: bool = False) -> Rows:
    rows = []
    for condition in who.conditions:
        row = rule_of(condition.name).modifier
        if row and (not row.skills or skill in row.skills) and not (row.spares_defend and defending):
            rows.append(row.but(morale=row.morale * (condition.rating or 1)))
    return tuple(rows)


def shares(rows: Rows, key: str) -> Reasons:
    """What each of these adds to one figure."""
    return tuple([(row.name, number) for row in rows if (number := getattr(row, key))]) if rows else ()
