"""What a scene is about: whether it is a fight, its goal and its notes."""

import re
from collections.abc import Iterable, Iterator

from encounter_tui.engine.files.layout import Prologue
from encounter_tui.engine.state import State
from encounter_tui.engine.views.pieces import Pane, Row, row

_GOAL = re.compile(r"(?:goal|objective)s?: *(?=\S)", re.IGNORECASE)


def is_fight(state: State, panes: Iterable[Pane], *, gm: bool) -> bool:
    """Whether turns are being taken, or a foe is in sight. To players a hidden foe makes no difference."""
    if state.round > 1 or any(gm or not state.combatants[id].hidden for id in state.acted):
        return True
    foes = any(who.side == "foes" and not who.hidden for who in state.combatants.values())
    return foes and not any(pane.turnless for pane in panes)


def goal(state: State, *, gm: bool) -> str:
    """The first paragraph of the opening text that begins `Goal:`."""
    prologue = state.part(Prologue)
    for text in (*prologue.intro, *(prologue.secrets if gm else ())):
        if found := _GOAL.match(text):
            return text[found.end() :]
    return ""


def notes(state: State, *, gm: bool) -> Pane | None:
    rows = tuple(_notes(state, gm=gm))
    return Pane(title="Notes", rows=rows, aside=True) if rows else None


def _notes(state: State, *, gm: bool) -> Iterator[Row]:
    prologue = state.part(Prologue)
    yield from (row(text) for text in prologue.intro if not _GOAL.match(text))
    if gm:
        yield from (row(f"GM only: {text}", tone="secret") for text in prologue.secrets if not _GOAL.match(text))
        noted = (who for who in state.present() if who.notes and not who.hero)
        for name, notes in dict.fromkeys((who.stock if who.number else who.name, who.notes) for who in noted):
            yield row(f"{name}: {' '.join(notes)}", tone="secret")
        yield from (row(f"{name}: {text}", tone="secret") for name, zone in state.zones.items() for text in zone.notes)
