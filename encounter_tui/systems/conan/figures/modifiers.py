"""A modifier: one row that bears on a test or a blow, whatever it comes from."""

from encounter_tui.engine.base.records import Record


class Modifier(Record, omit_defaults=True):
    name: str = ""
    skills: tuple[str, ...] = ()
    spares_defend: bool = False
    difficulty: int = 0
    morale: int = 0
