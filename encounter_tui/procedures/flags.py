"""Flags: words that remember what has happened, from one scene to the next."""

from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Happened
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Pick
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()


class Flags(Part, tag="flags"):
    raised: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    """Those that the file asks about, for the pick list."""

    def up(self, name: str) -> bool:
        return fold(name) in map(fold, self.raised)


@RULES.command(
    "flag",
    Pick("name", open=True, offers=lambda context: context.state.part(Flags).known),
    label="Raise a flag",
    group="Rulings",
    aside=True,
)
def flag(step: Step, name: str) -> None:
    """Remember that something has happened. Triggers and later scenes can depend on it."""
    flags = step.state.part(Flags)
    if flags.up(name):
        raise Refusal("no-change", f'The flag "{name}" is already raised.')
    step.put(flags.but(raised=(*flags.raised, name.casefold())))
    step.say(f"Flag raised: {name}.", "secret")
    step.emit(Happened(what="flag-raised", subject=name))


@RULES.command(
    "unflag",
    Pick("name", open=True, offers=lambda context: context.state.part(Flags).raised),
    label="Lower a flag",
    group="Rulings",
    aside=True,
    when=lambda state: None if state.part(Flags).raised else "No flag is raised.",
)
def unflag(step: Step, name: str) -> None:
    """Lower a flag."""
    flags = step.state.part(Flags)
    if not flags.up(name):
        raise Refusal("no-change", f'The flag "{name}" is not raised.')
    step.put(flags.but(raised=tuple(each for each in flags.raised if fold(each) != fold(name))))
    step.say(f"Flag lowered: {name}.", "secret")
    step.emit(Happened(what="flag-lowered", subject=name))


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    return {"flags": list(state.part(Flags).raised)}
