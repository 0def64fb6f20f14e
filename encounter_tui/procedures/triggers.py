"""Commands that a file asks to have run when something happens."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import takewhile
from typing import Annotated

from msgspec import field, json

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import find, parse
from encounter_tui.engine.conform import Refers, among
from encounter_tui.engine.edges import events
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, fold, quoted
from encounter_tui.engine.params import Context
from encounter_tui.engine.play import run_line
from encounter_tui.engine.specs import Positive
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures import facts
from encounter_tui.procedures.each import around_name
from encounter_tui.procedures.facts import FactText
from encounter_tui.procedures.flags import Flags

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
    events.Afflicted: "afflicted",
}
HAPPENINGS = (
    "timer-ends",
    "trial-done",
    "trial-failed",
    "clue-found",
    "clue-understood",
    "flag-raised",
    "flag-lowered",
)
"""What a `Happened` event may say."""
DEEDS = ("marker-taken", "item-gained", "item-given", "slain", "captured", "freed", "alerted", "unlocked", "summoned")
"""What a `Deed` may say."""
KNOWN_NAMES = "known names"
"""The collection under which a campaign's shelf lists those whom earlier scenes may send on."""
_BLANK = re.compile(r"\{([A-Za-z]+)\}")
_BLANKS = ("who", "by", "zone")


class Deed(events.Personal):
    """Something that one game has a word for, such as `captured`."""

    what: str
    subject: str = ""
    """The marker, item or place that it concerns."""
    by: Combatant | None = None


class Trigger(Record):
    when: Annotated[str, among((*MOMENTS.values(), *HAPPENINGS, *DEEDS), "moment")] | None = None
    """The moment at which it fires. Without one, it fires as soon as its `if` holds. Only Conan has the moments of
    trials and clues. Only CROM has marker-taken, item-gained, item-given, unlocked, slain, captured, freed, alerted and
    summoned."""
    who: Annotated[str, Refers("combatant")] | None = None
    """Whom it must happen to: a name, the name that copies share, a side, a tag or a condition. For a timer, a trial, a
    clue or a flag, it is that thing's name."""
    what: str | None = None
    """The condition, marker, item or zone concerned. With "afflicted", it is the condition gained."""
    zone: Annotated[str, Refers("zone")] | None = None
    """It fires only if the one concerned is in this zone."""
    round: Positive | None = None
    """It fires only in this round."""
    facts: tuple[FactText, ...] = field(default=(), name="if")
    """Facts that must all hold at that moment, such as "no foes are standing"."""
    once: bool = True
    """It fires only once. With false, it fires every time."""
    do: tuple[str, ...]
    """The commands to run. {who} stands for the one concerned, {by} for the one who did it, and {zone} for where."""


class TriggerKeys(Record):
    triggers: tuple[Trigger, ...] = ()
    """Commands that run when something happens."""


class Triggers(Part, tag="triggers"):
    triggers: tuple[Trigger, ...] = ()
    fired: tuple[int, ...] = ()


class Borrowed(Part, tag="borrowed"):
    """The library's entries that the file's commands draw on, so that its save needs no library."""

    entries: dict[str, tuple[str, ...]] = {}
    """By collection, each as JSON."""

    def adding(self, read: Mapping[str, Iterable[stock.Raw]]) -> "Borrowed":
        more = {key: (*self.entries.get(key, ()), *(json.encode(each).decode() for each in read[key])) for key in read}
        return self.but(entries={**self.entries, **more})

    def over(self, shelf: Shelf) -> Shelf:
        tables = {key: [json.decode(each) for each in kept] for key, kept in self.entries.items()}
        return stock.Stacked(shelf, tables) if tables else shelf


def check_line(layout: Layout, line: str) -> None:
    """Refuses a command that a file may not give. Whoever it would `add` from the library is kept in the scene."""
    command, words, _ = find(layout.system, line)
    if command.rule is None or command.files or command.looks:
        raise Refusal("no-files", f"A file cannot give `{command.name}`: only commands that change the scene.")
    if command.name in ("note", "secret"):
        return
    for blank in _BLANK.findall(line):
        exactly(blank, _BLANKS, "blank")
    context = Context(layout.system, layout.state, layout.shelf)
    if command.name in ("each", "one-of"):
        around_name(layout.system, parse(line, context).args["command"])
    elif command.name == "add" and words:
        named = [words[0], *takewhile(lambda word: word.raw.strip().casefold() != "in", words[1:])]
        stocked(layout, command.params[0].read(named, context, last=False)[0])


def stocked(layout: Layout, name: str) -> str:
    """The exact name of a stat block that the scene now holds, so that its save needs no library."""
    state, casts = layout.state, layout.system.casts
    shelved = {entry: cast for cast in casts for entry in layout.shelf.entries(cast)}
    name = exactly(name, (*state.roster, *shelved), "stat block")
    if name not in state.roster:
        fresh = stock.from_library(name, shelved[name], casts[shelved[name]], layout.shelf)
        layout.state = state.but(roster={**state.roster, name: fresh})
    return name


def check_lines(layout: Layout, lines: Iterable[str], *path: str | int) -> None:
    for place, line in enumerate(lines):
        with layout.at(*path, place):
            check_line(layout, line)


def run_lines(step: Step, lines: tuple[str, ...], blanks: Mapping[str, str] | None = None) -> None:
    """Runs a file's commands. One that is refused is told to the GM, and holds nothing up."""
    shelf, step.shelf = step.shelf, step.state.part(Borrowed).over(step.shelf)
    for written in lines:
        line = _filled(written, blanks or {})
        refusal = step.attempt(partial(run_line, line=line))
        if refusal and refusal.code != "no-change":
            step.say(f"The file's `{line}` could not be run: {refusal.message}", "secret")
    step.shelf = shelf


def _filled(line: str, blanks: Mapping[str, str]) -> str:
    word = str if line.casefold().startswith(("note ", "secret ")) else quoted
    return _BLANK.sub(lambda found: word(blanks[found[1].lower()]) if found[1].lower() in blanks else found[0], line)


def blanks_of(who: Combatant, by: Combatant | None = None) -> dict[str, str]:
    return {"who": who.name, "by": (by or who).name, "zone": who.zone or ""}


def group_names(layout: Layout) -> list[str]:
    """The words by which this file may pick people out."""
    people = (*layout.state.present(), *layout.state.roster.values())
    shelved = (name for cast in (*layout.system.casts, KNOWN_NAMES) for name in layout.shelf.entries(cast))
    return [*facts.SIDES, *(word for who in people for word in facts.labels(who)), *layout.system.conditions, *shelved]


def check_fact(layout: Layout, fact: facts.Fact) -> None:
    flags = layout.state.part(Flags)
    if fact.flag and fact.flag not in flags.known:
        layout.put(flags.but(known=(*flags.known, fact.flag)))
    if fact.group:
        exactly(fact.group, group_names(layout), "combatant, side or tag")
    if fact.zone:
        layout.zone(fact.zone)
    if fact.figure and "." not in fact.figure:
        exactly(fact.figure, facts.figures(layout.system, layout.state), "figure")


@RULES.reads(TriggerKeys)
def _read(layout: Layout, keys: TriggerKeys) -> None:
    for at, trigger in enumerate(keys.triggers):
        check_lines(layout, trigger.do, "triggers", at, "do")
    for at, trigger in enumerate(keys.triggers):
        sound = not any(problem.path[:2] == ("triggers", at) for problem in layout.problems)
        if sound and trigger.when is None and not (trigger.facts and trigger.once):
            mend = 'fires once, as soon as its `if` holds. Add when = "..."'
            layout.problem(("triggers", at), f'A trigger with no "when" needs an "if", and {mend}')
        with layout.at("triggers", at, "who"):
            if trigger.who and trigger.when not in HAPPENINGS:
                exactly(trigger.who, group_names(layout), "combatant or side")
        with layout.at("triggers", at, "zone"):
            if trigger.zone:
                layout.zone(trigger.zone)
        for place, text in enumerate(trigger.facts):
            with layout.at("triggers", at, "if", place):
                check_fact(layout, facts.read_fact(text))
    if keys.triggers:
        layout.put(Triggers(triggers=keys.triggers))


def _moment_of(event: events.Event) -> str | None:
    """A deed, and whatever has merely happened, name their own."""
    return getattr(event, "what", None) or MOMENTS.get(type(event))


def _fits(trigger: Trigger, event: events.Event, state: State) -> bool:
    subject = event.condition if isinstance(event, events.Afflicted) else getattr(event, "subject", "")
    who = event.who if isinstance(event, events.Personal) else None
    return (
        trigger.round in (None, state.round)
        and (trigger.who is None or (facts.goes_by(who, trigger.who) if who else fold(trigger.who) == fold(subject)))
        and (trigger.what is None or fold(trigger.what) == fold(subject))
        and (trigger.zone is None or fold(trigger.zone) == fold((who and who.zone) or ""))
    )


@RULES.on(events.Event, given=Triggers)
def _fire(step: Step, event: events.Event) -> None:
    part = step.state.part(Triggers)
    moment = _moment_of(event)
    for at, trigger in enumerate(part.triggers):
        if (trigger.when is not None and trigger.when != moment) or at in part.fired:
            continue
        if not (_fits(trigger, event, step.state) and facts.all_hold(step.system, step.state, trigger.facts)):
            continue
        if trigger.once:
            step.put(part := part.but(fired=(*part.fired, at)))
        blanks = blanks_of(event.who, getattr(event, "by", None)) if isinstance(event, events.Personal) else {}
        step.later(partial(run_lines, lines=trigger.do, blanks=blanks))
