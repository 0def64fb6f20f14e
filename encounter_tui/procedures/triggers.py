"""Commands that a file asks to have run when something happens."""

from functools import partial
from typing import Annotated

from encounter_tui.engine import events
from encounter_tui.engine.commands import find
from encounter_tui.engine.conform import Check
from encounter_tui.engine.layout import Layout
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.play import run_line
from encounter_tui.engine.records import Record
from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.specs import Positive
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()
MOMENTS: dict[type[events.Event], str] = {
    events.SceneOpened: "scene-start",
    events.SceneEnded: "scene-end",
    events.RoundStarted: "round-start",
    events.RoundEnded: "round-end",
    events.TurnStarted: "turn-start",
    events.TurnEnded: "turn-end",
    events.Arrived: "arrives",
    events.Revealed: "revealed",
    events.Entered: "enters",
    events.Hurt: "hurt",
    events.Fell: "falls",
}
HAPPENINGS = ("timer-ends", "trial-done", "trial-failed", "clue-found", "clue-understood")
"""What a `Happened` event may say."""


class Trigger(Record):
    when: Annotated[str, Check(lambda text: exactly(text, (*MOMENTS.values(), *HAPPENINGS), "moment"))]
    who: str | None = None
    zone: str | None = None
    round: Positive | None = None
    once: bool = True
    do: tuple[str, ...]


class TriggerKeys(Record):
    triggers: tuple[Trigger, ...] = ()


class Triggers(Part, tag="triggers"):
    triggers: tuple[Trigger, ...] = ()
    fired: tuple[int, ...] = ()


def check_line(layout: Layout, line: str) -> None:
    """Refuses a command that a file may not give."""
    command = find(layout.system, line)[0]
    if command.rule is None or command.files or command.looks:
        raise Refusal("no-files", f"A file cannot give `{command.name}`: only commands that change the scene.")


def run_lines(step: Step, lines: tuple[str, ...]) -> None:
    """Runs a file's commands. One that is refused is told to the GM, and holds nothing up."""
    for line in lines:
        if refusal := step.attempt(partial(run_line, line=line)):
            step.say(f"The file's `{line}` could not be run: {refusal.message}", "secret")


@RULES.reads(TriggerKeys)
def _read(layout: Layout, keys: TriggerKeys) -> None:
    state = layout.state
    names = (
        (
            "heroes",
            "foes",
            *state.roster,
            *(who.name for who in state.present()),
            *layout.shelf.entries("combatants"),
        )
        if keys.triggers
        else ()
    )
    for at, trigger in enumerate(keys.triggers):
        with layout.at("triggers", at, "who"):
            if trigger.who and trigger.when not in HAPPENINGS:
                exactly(trigger.who, names, "combatant or side")
        with layout.at("triggers", at, "zone"):
            if trigger.zone:
                layout.zone(trigger.zone)
        for place, line in enumerate(trigger.do):
            with layout.at("triggers", at, "do", place):
                check_line(layout, line)
    layout.put(Triggers(triggers=keys.triggers))


def _fits(trigger: Trigger, event: events.Event, state: State) -> bool:
    subjects: tuple[str, ...] = ()
    zone = None
    if isinstance(event, events.Personal):
        subjects, zone = (event.who.name, event.who.stock, event.who.side), event.who.zone
    elif isinstance(event, events.Happened):
        subjects = (event.subject,)
    return (
        trigger.when == (event.what if isinstance(event, events.Happened) else MOMENTS.get(type(event)))
        and trigger.round in (None, state.round)
        and (trigger.who is None or fold(trigger.who) in map(fold, subjects))
        and (trigger.zone is None or fold(trigger.zone) == fold(zone or ""))
    )


@RULES.on(events.Event)
def _fire(step: Step, event: events.Event) -> None:
    for at, trigger in enumerate(step.state.part(Triggers).triggers):
        part = step.state.part(Triggers)
        if at not in part.fired and _fits(trigger, event, step.state):
            if trigger.once:
                step.put(part.but(fired=(*part.fired, at)))
            step.later(partial(run_lines, lines=trigger.do))
