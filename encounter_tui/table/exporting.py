"""A game's transcript, chosen and rendered for export."""

from encounter_tui.engine.system import System
from encounter_tui.store import markdown
from encounter_tui.store.save import Save
from encounter_tui.table.telling import ending


def exported(save: Save, system: System, *, gm: bool, brief: bool = False) -> str:
    state = save.state_of(save.plain)
    return markdown.render([*save.entries(gm=gm), *ending(system, state, gm=gm)], brief=brief)
